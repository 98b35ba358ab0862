export { Files, makeDirectory, syncPath } from './files.ts';
export { decodeInline, encodeInline, fileOfInline, scanInline } from './inline.ts';
export { type BatchStatistics, constantStatistics, mayMatch } from './pruning.ts';
export { rowTestsOf } from './row-tests.ts';
export type { StoredColumn } from './segment.ts';
export * from './sqlite-files.ts';
export { SegmentStore } from './store.ts';
