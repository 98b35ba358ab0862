// What one attempt at a query has used, for the query history.
import { type ClusterState, hasSegments, MIRROR_SHARD } from '@colonnade/catalog';
import type { LoweredPlan, Measurements } from '@colonnade/planner';
import type { Scan } from '@colonnade/sql';
import { segmentsIn } from './tasks.ts';

export interface ScanReport {
  readonly scan: Scan;
  /** Of its fragment's batches, those that were read. */
  readonly share: number;
  /** Of the stored bytes, the part that its columns and those batches come to. */
  readonly bytes: number;
}

export interface Run {
  readonly state: ClusterState;
  readonly plan: LoweredPlan;
  readonly measurements: Measurements;
  readonly scans: readonly ScanReport[];
  readonly lookup: boolean;
  /** The most bytes on any one node. */
  readonly memory: number;
}

export function scansOf(state: ClusterState, plan: LoweredPlan, { tasks }: Measurements): ScanReport[] {
  const reports: ScanReport[] = [];
  for (const [{ id, sites }, { inputs }] of plan.printed) {
    const own = tasks.filter(({ fragment }) => fragment === id);
    const read = own.reduce((sum, task) => sum + task.batchesRead, 0);
    const share = read && read / own.reduce((sum, task) => sum + task.batchesPruned, read);
    for (const scan of inputs) {
      if (scan.kind !== 'scan' || !hasSegments(scan.table)) continue;
      const copies = (shard: number): number =>
        shard === MIRROR_SHARD ? sites.length : Number(scan.shards?.includes(shard) ?? true);
      const stored = segmentsIn(state, scan.table).reduce((sum, { bytes, shard }) => sum + bytes * copies(shard), 0);
      const columns = Math.min(1, scan.columns.length / Math.max(1, scan.table.columns.length));
      reports.push({ scan, share, bytes: Math.ceil(stored * columns * share) });
    }
  }
  return reports;
}
