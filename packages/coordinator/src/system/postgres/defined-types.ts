// The database's own types, as PostgreSQL's catalogs have them.

import {
  ARRAY_OID_DISTANCE,
  type DefinedType,
  domainOf,
  oidOf,
  postgresType,
  type Routine,
  schemasIn,
  type TableColumn,
  type Value,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { bindDomainCheck, isBuiltinType, quoteIfNeeded } from '@colonnade/sql';
import { visibleTables } from '../../names/list-objects.ts';
import { isDumping, remembering } from '../../names/remembered.ts';
import { currentRoutine } from '../../names/routines.ts';
import { rowTypeOf } from '../../names/row-types.ts';
import { typeCatalog } from '../../names/types.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { standaloneText } from '../written-text.ts';
import { objectsOf } from './objects.ts';
import { FIRST_DOMAIN_CHECK_OID } from './oids.ts';

export const typesOf = remembering((context: NameContext): DefinedType[] => {
  const schemas = new Set(
    // pg_dump stops at a type whose schema is not listed.
    isDumping(context)
      ? objectsOf(context).namespaces.map(({ schema }) => schema?.id)
      : schemasIn(context.state, context.database.id).map(({ id }) => id),
  );
  return [...context.state.types.values()].filter(({ schema }) => schemas.has(schema));
});

/** And the row types of the tables that the user may see. */
export const typesWithRowsOf = remembering((context: NameContext): DefinedType[] => [
  ...typesOf(context),
  ...visibleTables(context).map((table) => rowTypeOf(context, table)),
]);

export const schemaNameOf = ({ state }: NameContext, type: DefinedType): string =>
  present(state.schemas.get(type.schema)).name;

/** There is no array of a domain over an array. */
export const arrayOidOf = ({ id, type }: DefinedType): number =>
  type.kind === 'array' ? 0 : oidOf(id) + ARRAY_OID_DISTANCE;

/** Of a type as it was written, which may be a domain or an array of one. */
export function declaredOid({ state }: NameContext, declared: Pick<TableColumn, 'type' | 'domain'>): number {
  if (declared.domain === undefined) return postgresType(declared.type).oid;
  return oidOf(declared.domain) + (domainOf(declared, state.types) ? 0 : ARRAY_OID_DISTANCE);
}

export const isTypeFound = (context: NameContext, type: DefinedType): boolean =>
  !isBuiltinType(type.name) && typeCatalog(context).find({ name: type.name })?.id === type.id;

/** With a schema only if the search path does not find it. */
export function shortTypeName(context: NameContext, type: DefinedType): string {
  return [...(isTypeFound(context, type) ? [] : [schemaNameOf(context, type)]), type.name].map(quoteIfNeeded).join('.');
}

/** For each type and its array. */
export function typeFacts(context: NameContext, fact: (type: DefinedType, suffix: string) => Value): [number, Value][] {
  return typesWithRowsOf(context).flatMap((type) =>
    [oidOf(type.id), arrayOidOf(type)]
      .filter(Boolean)
      .map((oid, isArray): [number, Value] => [oid, fact(type, isArray ? '[]' : '')]),
  );
}

export function domainChecksOf(context: BindingContext): { oid: number; of: DefinedType; name: string; sql: string }[] {
  return typesOf(context)
    .flatMap((of) =>
      (of.domain?.checks ?? []).map((check) => ({
        of,
        name: check.name,
        sql: standaloneText(context, check, (binding) => bindDomainCheck(check, of.type, binding)),
      })),
    )
    .map((check, at) => ({ ...check, oid: FIRST_DOMAIN_CHECK_OID + at }));
}

/** Those in the schemas that the user may use. */
export const routinesOf = remembering((context: NameContext): Routine[] => {
  const schemas = new Set(objectsOf(context).namespaces.map(({ schema }) => schema?.id));
  return [...context.state.routines.values()]
    .filter(({ schema }) => schemas.has(schema))
    .map((routine) => currentRoutine(context, routine));
});
