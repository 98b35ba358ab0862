// Index names are unique in a schema, and a table that was renamed to make way for a restore has kept its own.

import { groupBy } from '@colonnade/protocol';
import type { ClusterState } from './cluster.ts';
import { type Action, put } from './entries.ts';
import { freeName } from './free-name.ts';
import { relationNamesIn } from './lookup.ts';
import { hasSegments, indexesOf } from './table-kinds.ts';
import { isConstraint } from './tables.ts';

/** The actions of a restore or a clone, with another name for each index whose own is taken. Its comments go with it. */
export function withFreeIndexNames(
  state: ClusterState,
  actions: readonly Action[],
  notice: (text: string) => void,
  wanted = (name: string): string => name,
): Action[] {
  const tables = actions.flatMap((action) => (action.kind === 'put' && action.into === 'tables' ? action.object : []));
  const keys = new Set(
    tables.flatMap((table) =>
      indexesOf(table)
        .filter(isConstraint)
        .map(({ name }) => `${table.id}.${name}`),
    ),
  );
  const renamed = new Map<string, string>();
  for (const [schema, together] of groupBy(tables, (table) => table.schema)) {
    const taken = new Set([...relationNamesIn(state, schema), ...together.map(({ name }) => name)]);
    const indexes = together.flatMap((table) => indexesOf(table).map(({ name }) => ({ table, name })));
    for (const { table, name } of indexes) {
      const first = wanted(name);
      const free = taken.has(first) ? freeName(first, 'restored', taken) : first;
      taken.add(free);
      renamed.set(`${table.id}.${name}`, free);
      if (free !== first) notice(`index "${name}" of table "${table.name}" is now "${free}", since its name is taken`);
    }
  }
  const nameOf = (table: number | undefined, name: string): string => renamed.get(`${table}.${name}`) ?? name;
  return actions.map((action) => {
    if (action.kind !== 'put') return action;
    if (action.into === 'comments') {
      const { on, index, constraint } = action.object;
      // A check may have the name of an index that is no constraint.
      const isKey = keys.has(`${on}.${constraint}`);
      const names = {
        index: index && nameOf(on, index),
        constraint: constraint && isKey ? nameOf(on, constraint) : constraint,
      };
      return put('comments', { ...action.object, ...names });
    }
    if (action.into !== 'tables' || !hasSegments(action.object)) return action;
    const table = action.object;
    const indexes = table.indexes.map((index) => ({
      ...index,
      name: nameOf(table.id, index.name),
      partOf: index.partOf && nameOf(table.parents?.[0], index.partOf),
    }));
    return put('tables', { ...table, indexes });
  });
}
