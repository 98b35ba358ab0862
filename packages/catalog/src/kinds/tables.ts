import { present } from '@colonnade/protocol';
import { type ClusterState, currentLayout } from '../cluster.ts';
import { typesUsedBy, withCurrentTypes } from '../defined-types.ts';
import { usesOf } from '../dependencies.ts';
import { forgetTable } from '../replay/rows.ts';
import { hasSegments, tableKindOf } from '../table-kinds.ts';
import { type Placement, relationNamesOf, type Table, tableRecord } from '../tables.ts';
import { type ObjectKind, relationName, rowTypeName } from './kind.ts';

export const tables: ObjectKind<Table> = {
  record: tableRecord,
  label: (table) => `${tableKindOf(table).name} "${table.name}"`,
  key: ({ schema, name }) => `${schema}.${name}`,
  sharedNames: (table) => [
    ...relationNamesOf(table).map((name) => relationName(table.schema, name)),
    rowTypeName(table.schema, table.name),
  ],
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  needs: (table) => [
    ...usesOf(table),
    ...('server' in table ? [table.server] : []),
    ...typesUsedBy(table),
    ...table.columns.flatMap(({ identity }) => identity?.sequence ?? []),
  ],
  afterPut: (draft, { id }) => draft.update(id, { definedAt: draft.state.version }),
  afterDrop: forgetTable,
  adapt(restored, state, notice) {
    const table = withCurrentTypes(restored, state.types);
    if (!hasSegments(table)) return table;
    const moved = (shard: number): void => notice(`table "${table.name}" is now on shard ${shard}`);
    const { clonedFrom: _, ...own } = table;
    return { ...own, placement: placementIn(state, table.placement, moved) };
  },
};

function placementIn(state: ClusterState, placement: Placement, moved: (shard: number) => void): Placement {
  if (placement.kind === 'sharded') return { kind: 'sharded', key: placement.key, layout: currentLayout(state).id };
  if (placement.kind === 'mirror' || state.shards.has(placement.shard)) return placement;
  const shard = present([...state.shards.keys()][(placement.shard - 1) % state.shards.size]);
  moved(shard);
  return { kind: 'single', shard };
}
