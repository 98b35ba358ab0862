import { type ClusterState, childrenOf, hasSegments, type Listed, usersOf } from '@colonnade/catalog';
import { labelOf } from '../names/lookup.ts';

/** Notices of what other tables had to do with these before they were dropped, and will not have again. */
export function notBroughtBack(now: ClusterState, then: ClusterState, objects: readonly Listed[]): string[] {
  const back = new Set(objects.flatMap(({ collection, object }) => (collection === 'tables' ? [object.id] : [])));
  const others = [...then.tables.values()].filter(({ id }) => !back.has(id));
  const keys = others
    .filter(hasSegments)
    .flatMap((other) =>
      other.references
        .filter(({ table }) => back.has(table))
        .map(({ name }) => `foreign key "${name}" of table "${other.name}" is left out`),
    );
  const related = [...back].flatMap((id) => [
    ...childrenOf(then, id)
      .filter((child) => !back.has(child.id))
      .map((child) => `${labelOf(child)} is left out of table "${then.tables.get(id)?.name}", with its rows`),
    ...usersOf(then, id)
      .filter((user) => !back.has(user.id) && !now.tables.has(user.id))
      .map((user) => `${labelOf(user)} is left out`),
  ]);
  return [...new Set([...keys, ...related])];
}
