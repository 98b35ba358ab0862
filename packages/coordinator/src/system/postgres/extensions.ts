// The extensions that a database has: those that were created, and those that it uses without that.
import { type DefinedType, fieldsOf, oidOf, rowIn, type SqlType, serversIn } from '@colonnade/catalog';
import { elementOf, quoteIfNeeded } from '@colonnade/sql';
import { EXTENSIONS, TYPES_OF } from '../../definitions/extensions.ts';
import { schemasOf, visibleTables } from '../../names/list-objects.ts';
import { remembering } from '../../names/remembered.ts';
import { CATALOG_SCHEMA, lookupPath } from '../../names/search-path.ts';
import type { NameContext } from '../../session/contexts.ts';
import { oidDeriver, PG_CATALOG_OID } from './oids.ts';

export interface Extension {
  readonly oid: number;
  readonly name: string;
  readonly namespace: { readonly oid: number; readonly name: string };
}

export const extensionOfType = ({ name, type, domain }: DefinedType): string | undefined =>
  type.kind === 'opaque' && !domain ? [...TYPES_OF].find(([, types]) => types.includes(name))?.[0] : undefined;

function hasCitext(type: SqlType): boolean {
  const row = rowIn(type);
  return row?.parts ? fieldsOf(row).some((field) => hasCitext(field.type)) : elementOf(type).kind === 'citext';
}

export const extensionsOf = remembering((context: NameContext): Extension[] => {
  const { state, database } = context;
  const schemas = schemasOf(context);
  const types = [...state.types.values()].filter(({ schema }) => state.schemas.get(schema)?.database === database.id);
  const typed = [...types, ...visibleTables(context).flatMap(({ columns }) => columns)];
  const used = serversIn(state, database.id).map(({ wrapper }) => wrapper);
  if (typed.some(({ type }) => hasCitext(type))) used.push('citext');
  const oidNamed = oidDeriver();
  return EXTENSIONS.flatMap((name) => {
    const ofType = types.find((type) => extensionOfType(type) === name)?.schema;
    const home = schemas.find(({ id, extensions }) =>
      TYPES_OF.has(name) ? id === ofType : extensions?.includes(name),
    );
    const namespace = home ? { oid: oidOf(home.id), name: home.name } : { oid: PG_CATALOG_OID, name: CATALOG_SCHEMA };
    return home || used.includes(name) ? [{ oid: oidNamed(name), name, namespace }] : [];
  });
});

export const extensionNamed = (context: NameContext, name: string | undefined): Extension | undefined =>
  extensionsOf(context).find((extension) => extension.name === name);

/** With its schema where PostgreSQL would need that. */
export function citextName(context: NameContext): string {
  const home = extensionNamed(context, 'citext')?.namespace.name ?? CATALOG_SCHEMA;
  return lookupPath(context).some(({ name }) => name === home) ? 'citext' : `${quoteIfNeeded(home)}.citext`;
}
