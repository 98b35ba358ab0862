// The database's own types, as PostgreSQL's catalogs have them.
import {
  ARRAY_OID_DISTANCE,
  type DefinedType,
  domainOf,
  oidOf,
  postgresType,
  type TableColumn,
  type Value,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { bindDomainCheck, isBuiltinType, quoteIfNeeded } from '@colonnade/sql';
import { visibleTables } from '../../names/list-objects.ts';
import { rowTypeOf } from '../../names/row-types.ts';
import { typeCatalog } from '../../names/types.ts';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { standaloneText } from '../written-text.ts';
import { FIRST_DOMAIN_CHECK_OID } from './oids.ts';

export function typesOf({ state, database }: NameContext): DefinedType[] {
  return [...state.types.values()].filter(({ schema }) => state.schemas.get(schema)?.database === database.id);
}

/** And the row types of the tables that the user may see. */
export const typesWithRowsOf = (context: NameContext): DefinedType[] => [
  ...typesOf(context),
  ...visibleTables(context).map((table) => rowTypeOf(context, table)),
];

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

const isFound = (context: NameContext, type: DefinedType): boolean =>
  !isBuiltinType(type.name) && typeCatalog(context).find({ name: type.name })?.id === type.id;

/** With a schema only if the search path does not find it. */
export function shortTypeName(context: NameContext, type: DefinedType): string {
  return [...(isFound(context, type) ? [] : [schemaNameOf(context, type)]), type.name].map(quoteIfNeeded).join('.');
}

export function typeFacts(context: NameContext, fact: 'name' | 'visible'): [number, Value][] {
  return typesWithRowsOf(context).flatMap((type) =>
    [oidOf(type.id), arrayOidOf(type)]
      .filter(Boolean)
      .map((oid, isArray): [number, Value] => [
        oid,
        fact === 'visible' ? isFound(context, type) : shortTypeName(context, type) + (isArray ? '[]' : ''),
      ]),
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
