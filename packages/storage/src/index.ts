export type { SegmentScan, StoredColumn } from './segment.ts';
export { SegmentStore } from './store.ts';
