// From a function's name to its definitions.

import { currentType, PUBLIC_ROLE, type Rights, type Routine, type RoutineType } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import type { FunctionCatalog, TableName } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { schemasToSearch } from './lookup.ts';
import { typeWithId } from './row-types.ts';
import { CATALOG_SCHEMA, lookupPath, SYSTEM_SCHEMAS } from './search-path.ts';

const indexes = new WeakMap<object, ReadonlyMap<string, readonly Routine[]>>();

/** In the order of the search path. */
export function routinesNamed(context: NameContext, name: TableName): ReturnType<FunctionCatalog['named']> {
  const { routines } = context.state;
  const index = indexes.get(routines) ?? groupBy([...routines.values()], (routine) => routine.name);
  indexes.set(routines, index);
  const namesakes = index.get(name.name);
  if (!namesakes || SYSTEM_SCHEMAS.includes(name.schema ?? '')) return [];
  const path =
    name.schema === undefined
      ? lookupPath(context)
      : schemasToSearch(context, name).map((schema) => ({ name: schema.name, schema }));
  const closed = path.find(
    ({ schema }) => name.schema !== undefined && schema && !context.rights.onSchema(schema, 'usage'),
  );
  if (closed) throw new ColonnadeError('42501', `permission denied for schema ${closed.name}`);
  const catalog = path.findIndex((entry) => entry.name === CATALOG_SCHEMA);
  return path.flatMap(({ schema }, at) =>
    namesakes
      .filter((routine) => routine.schema === schema?.id)
      .map((routine) => ({ routine: currentRoutine(context, routine), rank: at - catalog })),
  );
}

/** A parameter holds a copy of its type, which may have changed since. */
export function currentRoutine(context: NameContext, routine: Routine): Routine {
  const types = { get: (id: number) => typeWithId(context, id) };
  const current = <T extends RoutineType>(own: T): T => ({ ...own, type: currentType(own.type, types) });
  return { ...routine, parameters: routine.parameters.map(current), returns: current(routine.returns) };
}

export function functionCatalog(context: NameContext): FunctionCatalog {
  return {
    named: (name) => routinesNamed(context, name),
    get: (id) => currentRoutine(context, present(context.state.routines.get(id), 'a function')),
  };
}

export function mayExecute(rights: Rights, { owner, grants }: Routine): boolean {
  return (
    !grants || rights.actsAs(owner) || grants.some(({ grantee }) => grantee === PUBLIC_ROLE || rights.actsAs(grantee))
  );
}

export function requireExecute({ authority, rights }: NameContext, seen: Routine): void {
  if (!mayExecute(rights, authority.routines.get(seen.id) ?? seen))
    throw new ColonnadeError('42501', `permission denied for function ${seen.name}`);
}
