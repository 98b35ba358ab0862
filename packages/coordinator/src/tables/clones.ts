// A clone has the row ids of its source, and a write through a parent tells rows apart by their ids.
import {
  type Action,
  type ClusterState,
  hasSegments,
  parentsOf,
  type Table,
  unitesMembers,
  usersOf,
} from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';

/** After a statement, with its actions: no table may have both a clone and its source, or two clones, under it. */
export function checkClonesApart(state: ClusterState, actions: readonly Action[]): void {
  const joins = (action: Action): boolean =>
    action.kind === 'put' &&
    action.into === 'tables' &&
    (action.object.parents !== undefined || unitesMembers(action.object));
  if (!actions.some(joins)) return;
  const stored = [...state.tables.values()].filter(hasSegments);
  const sources = new Set(stored.flatMap(({ clonedFrom }) => clonedFrom ?? []));
  const seen = new Map<string, Table>();
  for (const table of stored) {
    const source = table.clonedFrom ?? table.id;
    for (const { id } of sources.has(source) ? withAllAbove(state, table) : []) {
      const twin = seen.get(`${source} ${id}`);
      if (twin)
        throw unsupported(`having both "${twin.name}" and "${table.name}", of which one is a clone, under one table`, {
          hint: 'Detach the one first, or copy its rows with CREATE TABLE … AS.',
        });
      seen.set(`${source} ${id}`, table);
    }
  }
}

function withAllAbove(state: ClusterState, table: Table): Set<Table> {
  const found = new Set([table]);
  for (const reached of found)
    for (const above of [...parentsOf(state, reached), ...usersOf(state, reached.id).filter(unitesMembers)])
      found.add(above);
  return found;
}
