// CREATE SUBSCRIPTION makes the tables, so that it fails if they cannot be made. They are filled when it first runs.
import { dataOf, familyOf, isSubscribed, isWritable, type Mirror, type MirroredTable } from '@colonnade/catalog';
import type { Definer } from './definer.ts';
import { reshape } from './reshape.ts';
import type { Shapes, TableShape } from './shapes.ts';
import { stepsTo } from './steps.ts';

export async function makeFirstTables(definer: Definer, shapes: Shapes): Promise<Mirror> {
  const own = { tables: shapes.tables.flatMap((table) => adopted(definer, table)), types: [] };
  const { tables, types } = await reshape(
    definer,
    own,
    shapes,
    stepsTo(definer.context.state, own, shapes),
    async () => {},
  );
  // With no stamp, each is copied.
  return { tables: tables.map((table) => ({ ...table, stamp: '' })), types };
}

/** An empty table of that name is taken as it is, with its types and its placement. */
function adopted(definer: Definer, now: TableShape): MirroredTable[] {
  const { state } = definer.context;
  const table = state.tables.get(definer.holderOf(now) ?? -1);
  if (!isWritable(table) || familyOf(state, table).some(({ id }) => dataOf(state, id).segments.length > 0)) return [];
  const isTaken = [...state.progress.values()].some(({ mirror }) =>
    mirror?.tables.some(({ target, left }) => target === table.id && !left),
  );
  if (isTaken || isSubscribed(state, table)) return [];
  const columns = now.columns.flatMap((column) =>
    table.columns.filter(({ name }) => name === column.name).map(({ id }) => ({ ...column, local: id })),
  );
  return [{ ...now, target: table.id, stamp: '', columns, keys: [], large: true }];
}

export function noticesOf({ tables }: Mirror, shapes: Shapes): string[] {
  const partition = shapes.tables.find(({ isPartition }) => isPartition);
  const notes = tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name, note }) => (note ? [`column "${name}" of table "${table}" ${note}`] : [])),
  );
  if (!partition) return notes;
  return [
    ...notes,
    `partitions such as "${partition.name}" are tables of their own here: for one table, publish them with publish_via_partition_root`,
  ];
}
