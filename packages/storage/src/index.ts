export { Files, makeDirectory } from './files.ts';
export { rowTestsOf } from './row-tests.ts';
export type { StoredColumn } from './segment.ts';
export * from './sqlite-files.ts';
export { SegmentStore } from './store.ts';
