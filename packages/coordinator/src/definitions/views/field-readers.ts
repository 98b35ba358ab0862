// A stored query reads the fields of a row by their names, and the catalog does not record which. So the queries that can
// reach a row type are bound before and after a change to it.
import {
  type Catalog,
  dependentsOf,
  findObject,
  labelOfObject,
  policyQueries,
  queryOf,
  routineQuery,
  type StoredQuery,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { bindRoutineBody, type Column, writtenIn } from '@colonnade/sql';
import { bindContext, outlineResolver } from '../../names/relations.ts';
import { functionCatalog } from '../../names/routines.ts';
import type { BindingContext } from '../../session/contexts.ts';
import { bindText } from './describe-query.ts';

/** `rowTypes` are the ids of tables or composite types. Call the result once they have changed. */
export function watchFieldReaders(context: BindingContext, rowTypes: readonly number[], renames: boolean): () => void {
  const before = readersOf(context.state, rowTypes).map((id) => ({ id, outputs: outputsOf(context, id, renames) }));
  return () => {
    for (const { id, outputs } of before) {
      const reader = findObject(context.state, id);
      if (!reader || !outputs) continue;
      const now = outputsOf(context, id, renames);
      if (!now || outputs.some((output, at) => output !== now[at]))
        throw unsupported(`this change to a row type, whose fields ${labelOfObject(reader)} reads,`, {
          hint: 'Drop it first, and create it again afterwards.',
        });
    }
  };
}

function readersOf(catalog: Catalog, rowTypes: readonly number[]): number[] {
  const reached = new Set(rowTypes);
  for (let known = 0; known < reached.size; ) {
    known = reached.size;
    for (const { object } of dependentsOf(catalog, [...reached], ['types', 'routines'])) reached.add(object.id);
  }
  const views = [...catalog.tables.values()].filter((table) =>
    queryOf(table)?.types?.some(({ type }) => reached.has(type)),
  );
  const policies = [...catalog.rowPolicies.values()].filter((policy) =>
    policyQueries(policy).some(({ types }) => types?.some(({ type }) => reached.has(type))),
  );
  return [...[...views, ...policies].map(({ id }) => id), ...[...reached].filter((id) => catalog.routines.has(id))];
}

/** Undefined if it has no stored query, or one that does not bind. */
function outputsOf(context: BindingContext, id: number, renames: boolean): string[] | undefined {
  const routine = context.state.routines.has(id) ? functionCatalog(context).get(id) : undefined;
  const policy = context.state.rowPolicies.get(id);
  const queries = policy
    ? policyQueries(policy)
    : [routine ? routineQuery(routine) : present(queryOf(context.state.tables.get(id)))];
  if (!queries.every((query) => query !== undefined)) return undefined;
  const columnsOf = (query: StoredQuery): readonly Column[] => {
    const own = bindContext(context, outlineResolver(context, query));
    const binding = { ...writtenIn(query, own), parameters: [], defining: true };
    return (routine ? bindRoutineBody(routine, query.sql, binding) : bindText(query.sql, binding)).columns;
  };
  try {
    return queries.flatMap(columnsOf).map(({ name, type }) => `${renames ? '' : name} ${typeName(type)}`);
  } catch (error) {
    if (error instanceof ColonnadeError) return undefined;
    throw error;
  }
}
