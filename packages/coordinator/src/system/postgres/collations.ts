// Collations, as PostgreSQL's catalogs show them.
import {
  BUILTIN_COLLATIONS,
  builtinOf,
  type Collation,
  FIRST_ADMIN,
  localeOfCollation,
  oidOf,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import { collationMarked, collationsIn, lookUpCollation } from '../../names/collations.ts';
import type { NameContext } from '../../session/contexts.ts';
import type { SystemRow } from '../../statements/system-table.ts';
import { C_COLLATION_OID, DEFAULT_COLLATION_OID, FIRST_LOCALE_OID, PG_CATALOG_OID } from './oids.ts';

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

function behaviourOf(mark: Collation): SystemRow {
  const colliculocale = localeOfCollation(mark) ?? null;
  const own = colliculocale || mark === 'default' ? null : builtinOf(mark).replace('ucs_basic', 'C');
  return {
    collprovider: colliculocale ? 'i' : own ? 'c' : 'd',
    collcollate: own,
    collctype: own,
    colliculocale,
    collisdeterministic: true,
    collencoding: -1,
  };
}

export function collationRows(
  context: NameContext,
): (SystemRow & { oid: number; collname: string; collnamespace: number })[] {
  const own = collationsIn(context).map(({ id, name, schema, owner, mark }) => ({
    ...{ oid: oidOf(id), collname: name, collnamespace: oidOf(schema), collowner: oidOf(owner) },
    ...behaviourOf(mark),
  }));
  const home = { collnamespace: PG_CATALOG_OID, collowner: oidOf(FIRST_ADMIN) };
  return [...[...OIDS].map(([collname, oid]) => ({ oid, collname, ...home, ...behaviourOf(collname) })), ...own];
}

export function visibleCollations(context: NameContext): [number, boolean][] {
  return [
    ...[...OIDS.values()].map((oid): [number, boolean] => [oid, true]),
    ...collationsIn(context).map((own): [number, boolean] => [
      oidOf(own.id),
      lookUpCollation(context, { name: own.name }) === own,
    ]),
  ];
}
