// No index is stored, so an operator class is only shown: the one that was named, or that PostgreSQL would choose.
import {
  descriptionOf,
  type KeyPart,
  oidOf,
  postgresType,
  type SqlType,
  type Table,
  valueOfPart,
} from '@colonnade/catalog';
import { builtinRows, builtinTypeName, parseTableName } from '@colonnade/sql';
import { lookUpCollation } from '../../names/collations.ts';
import type { NameContext } from '../../session/contexts.ts';
import { collationOid } from './collations.ts';
import { collationOf } from './type-traits.ts';

export const methodOid = (name = 'btree'): number =>
  builtinRows('pg_am').find(({ amname }) => amname === name)?.oid ?? 0;

/** By a type's category: the type whose class it takes, if it has none of its own. */
const SHARED: Readonly<Record<string, string>> = {
  A: 'anyarray',
  E: 'anyenum',
  R: 'anyrange',
  C: 'record',
  S: 'text',
  I: 'inet',
  N: 'oid',
};

function classOf(type: SqlType, method: number, written: string | undefined): number {
  const classes = builtinRows('pg_opclass').filter(({ opcmethod }) => opcmethod === method);
  const name = written && parseTableName(written.replace(/\s*\(.*/s, '')).name;
  if (name) return classes.find(({ opcname }) => opcname === name)?.oid ?? 0;
  const { oid } = postgresType(type);
  const defaults = classes.filter(({ opcdefault }) => opcdefault);
  const shared = SHARED[descriptionOf(type).category];
  return (
    (
      defaults.find(({ opcintype }) => opcintype === oid) ??
      defaults.find(({ opcintype }) => builtinTypeName(opcintype) === shared)
    )?.oid ?? 0
  );
}

function collationOfPart(context: NameContext, type: SqlType, written: string | undefined): number {
  if (written === undefined) return collationOf(type, context);
  const name = parseTableName(written);
  const defined = name.schema === 'pg_catalog' ? undefined : lookUpCollation(context, name);
  return defined ? oidOf(defined.id) : collationOid(context, name.name);
}

export function partClasses(
  context: NameContext,
  table: Pick<Table, 'columns'>,
  parts: readonly KeyPart[],
  method: string | undefined,
): { classes: number[]; collations: number[] } {
  return {
    classes: parts.map((part) => classOf(valueOfPart(table, part).type, methodOid(method), part.operatorClass)),
    collations: parts.map((part) => collationOfPart(context, valueOfPart(table, part).type, part.collation)),
  };
}
