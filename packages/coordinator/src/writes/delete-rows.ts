import { type ClusterState, RowSetBuilder, type SegmentRows, type Table } from '@colonnade/catalog';
import { numberedSegments } from '@colonnade/executor';
import { integersOf } from '@colonnade/kernel';
import { present, takingTurns } from '@colonnade/protocol';
import { isAlike } from '@colonnade/sql';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { checkReplicaKey } from './replica-keys.ts';
import { lockChanged } from './write-locks.ts';

/** Staged rows that say which stored rows they came from. */
export interface Sources {
  readonly rows: Stage;
  /** The position of the row id. The segment follows it, and then, if there are several tables, the table. */
  readonly at: number;
  readonly tables: readonly Table[];
  /** The state that was read, in which segments were numbered. */
  readonly state: ClusterState;
}

/** Waits for the rows' locks. `assigned` has the only columns that an update changes. */
export async function deleteRows(
  context: ReadContext,
  sources: Sources,
  cause: 'delete' | 'update',
  assigned?: readonly number[],
): Promise<void> {
  const { tables, state } = sources;
  for (const scanned of tables) if (tables.length === 1 && !isAlike(scanned)) checkReplicaKey(state, scanned, cause);
  const deleted = await storedRowsOf(context, sources);
  for (const table of deleted.keys()) checkReplicaKey(state, present(state.tables.get(table)), cause);
  await lockChanged(context, deleted, assigned);
  context.transaction.add([...deleted].map(([table, list]) => ({ kind: 'deleteRows', table, cause, rows: list })));
}

/** By their tables' ids. */
export async function storedRowsOf(
  context: ReadContext,
  { rows, at, tables, state }: Sources,
): Promise<Map<number, SegmentRows[]>> {
  const pause = takingTurns(context.signal);
  const found = tables.map(() => new Map<number, RowSetBuilder>());
  for (const batch of rows.batches) {
    await pause();
    const [ids, segments] = [integersOf(batch, rows.types, at), integersOf(batch, rows.types, at + 1)];
    const owners = tables.length > 1 ? integersOf(batch, rows.types, at + 2) : undefined;
    ids.forEach((id, row) => {
      const bySegment = present(found[owners?.[row] ?? 0]);
      const segment = segments[row] as number;
      if (!bySegment.has(segment)) bySegment.set(segment, new RowSetBuilder());
      bySegment.get(segment)?.add(id);
    });
  }
  const deleted = new Map<number, SegmentRows[]>();
  for (const [index, scanned] of tables.entries()) {
    const numbered = numberedSegments(state, scanned);
    for (const [ordinal, ids] of present(found[index])) {
      const { table, segment } = present(numbered[ordinal]);
      const list = deleted.get(table) ?? [];
      list.push({ segment, ids: ids.build() });
      await pause();
      deleted.set(table, list);
    }
  }
  return deleted;
}
