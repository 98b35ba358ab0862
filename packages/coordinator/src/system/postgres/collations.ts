// Collations, as PostgreSQL's catalogs show them.
import {
  BUILTIN_COLLATIONS,
  builtinOf,
  type Collation,
  FIRST_ADMIN,
  INTEGER,
  localeOfCollation,
  NAME,
  OID,
  ONE_CHAR,
  oidOf,
  TEXT,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import { collationMarked, collationsIn, lookUpCollation } from '../../names/collations.ts';
import type { NameContext } from '../../session/contexts.ts';
import { always, systemTable } from '../../statements/system-table.ts';
import { C_COLLATION_OID, DEFAULT_COLLATION_OID, FIRST_LOCALE_OID, PG_CATALOG_OID } from './oids.ts';
import { NO_TEXT, YES } from './tables/columns.ts';

const OIDS: ReadonlyMap<Collation, number> = new Map([
  ...[...BUILTIN_COLLATIONS.keys()].map((name, at) => [name, FIRST_LOCALE_OID + at] as const),
  ['default', DEFAULT_COLLATION_OID],
  ['C', C_COLLATION_OID],
  ['POSIX', C_COLLATION_OID + 1],
]);

export function collationOid(context: NameContext | undefined, mark: Collation): number {
  const defined = context && collationMarked(context, mark);
  return defined ? oidOf(defined.id) : (OIDS.get(builtinOf(mark)) ?? DEFAULT_COLLATION_OID);
}

export function collationName(context: NameContext, mark: Collation): string | undefined {
  const defined = collationMarked(context, mark);
  if (!defined) return undefined;
  const isFound = lookUpCollation(context, { name: defined.name }) === defined;
  const schema = isFound ? [] : [present(context.state.schemas.get(defined.schema)).name];
  return [...schema, defined.name].map(quoteIfNeeded).join('.');
}

function behaviourOf(
  mark: Collation,
): Record<'collprovider' | 'collcollate' | 'collctype' | 'colliculocale', string | null> {
  const colliculocale = localeOfCollation(mark) ?? null;
  const own = colliculocale || mark === 'default' ? null : builtinOf(mark).replace('ucs_basic', 'C');
  return { collprovider: colliculocale ? 'i' : own ? 'c' : 'd', collcollate: own, collctype: own, colliculocale };
}

export const PG_COLLATION = systemTable(
  'pg_collation',
  {
    oid: OID,
    collname: NAME,
    collnamespace: OID,
    collowner: OID,
    collprovider: ONE_CHAR,
    collisdeterministic: YES,
    collencoding: always(INTEGER, -1),
    collcollate: TEXT,
    collctype: TEXT,
    colliculocale: TEXT,
    collversion: NO_TEXT,
  },
  (context) => [
    ...[...OIDS].map(([collname, oid]) => ({
      oid,
      collname,
      collnamespace: PG_CATALOG_OID,
      collowner: oidOf(FIRST_ADMIN),
      ...behaviourOf(collname),
    })),
    ...collationsIn(context).map(({ id, name, schema, owner, mark }) => ({
      oid: oidOf(id),
      collname: name,
      collnamespace: oidOf(schema),
      collowner: oidOf(owner),
      ...behaviourOf(mark),
    })),
  ],
);
