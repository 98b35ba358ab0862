import {
  type ClusterState,
  freeName,
  type Listed,
  relationNamesIn,
  type Sequence,
  type Table,
} from '@colonnade/catalog';

const NAME_BYTES = 63;

/** What is named after a table, as its partitions, indexes and sequences are, is named after its new name. */
export function following(old: string, name: string): (part: string) => string {
  return (part) => {
    const wanted = part.startsWith(`${old}_`) || part === old ? name + part.slice(old.length) : part;
    return Buffer.byteLength(wanted) > NAME_BYTES ? part : wanted;
  };
}

/** The table takes the name, and the other relations take free ones that follow it. */
export function renamedFamily(state: ClusterState, objects: readonly Listed[], root: Table, name: string): Listed[] {
  const follow = following(root.name, name);
  const names = new Map<number, Set<string>>();
  return objects.map(({ collection, object }) => {
    if (collection !== 'tables' && collection !== 'sequences') return { collection, object };
    const relation = object as Table | Sequence;
    if (relation.id === root.id) return { collection, object: { ...relation, name } };
    const taken = names.get(relation.schema) ?? new Set([name, ...relationNamesIn(state, relation.schema)]);
    const wanted = follow(relation.name);
    const free = taken.has(wanted) ? freeName(wanted, 'restored', taken) : wanted;
    names.set(relation.schema, taken.add(free));
    return { collection, object: { ...relation, name: free } };
  });
}
