// `format_type`, and the names of types by their OIDs.
import {
  CATALOG_TYPES,
  NAMED_TYPES,
  postgresType,
  type SqlType,
  TEXT,
  typeName,
  typeOfOid,
  type Value,
} from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { builtinRows } from '../../postgres/builtin-rows.ts';
import { lazily } from '../../postgres/lacking.ts';
import { integerLiteral, literal, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { elementOf } from '../types/categories.ts';
import { lookUp } from './look-up.ts';

const TYPES: readonly SqlType[] = [
  ...NAMED_TYPES.flatMap(({ oid, arrayOid }) => [oid, arrayOid]).flatMap((oid) => typeOfOid(oid) ?? []),
  ...CATALOG_TYPES.flatMap(({ type, arrayOid }): SqlType[] =>
    arrayOid === 0 ? [type] : [type, { kind: 'array', element: elementOf(type) }],
  ),
];

const byOid = (text: (type: SqlType) => string): ReadonlyMap<number, string> =>
  new Map(TYPES.map((type) => [postgresType(type).oid, text(type)]));

const nameOf = (type: SqlType): string => typeName(type).replace('bpchar', 'character');

export const pseudoTypeNames = lazily(
  (): ReadonlyMap<number, string> =>
    new Map(
      builtinRows('pg_type')
        .filter(({ typtype }) => typtype === 'p')
        .map(({ oid, typname }) => [oid, typname.replace(/^any$/, '"any"').replace(/^_(.*)/, '$1[]')]),
    ),
);

export const typeNames = lazily(
  (): ReadonlyMap<number, string> => new Map([[0, '-'], ...pseudoTypeNames(), ...byOid(nameOf)]),
);

export const builtinTypeName = (oid: number): string | undefined => typeNames().get(oid);

/** For a modifier of -1. `character` would then mean a length of 1. */
const UNMODIFIED_NAMES = new Map([...byOid(typeName)].filter(([, name]) => name.startsWith('bpchar')));

/** With a mark where the modifier goes, which tells how it is encoded: as a length, a precision, or with a scale. */
const MARKED_NAMES = byOid((type) => {
  const { kind } = elementOf(type);
  const mark = kind === 'numeric' ? '<scale>' : kind === 'char' || kind === 'varchar' ? '<length>' : '<precision>';
  return nameOf(type).replace(/( with.*|\[\])?$/, `${mark}$1`);
});

const NONE: ReadonlyMap<number, Value> = new Map();

/** About the types of the catalog, by their OIDs. */
export function definedTypeFacts(
  { environment }: Builder,
  fact: 'type name' | 'type visible',
): ReadonlyMap<number, Value> {
  return environment.catalog?.facts(fact) ?? NONE;
}

/** The catalog's come first, since it says in which schema an extension's type is. */
export function nameOfType(build: Builder, oid: Expression): Expression {
  return build.call(
    'coalesce',
    lookUp(definedTypeFacts(build, 'type name'), oid, TEXT),
    lookUp(typeNames(), oid, TEXT),
  );
}

export function formatType(build: Builder, oid: Expression, modifier: Expression): Expression {
  const { call } = build;
  const size = call('-', modifier, integerLiteral(4));
  const parts = {
    '<precision>': [modifier],
    '<length>': [size],
    '<scale>': [call('/', size, integerLiteral(2 ** 16)), textLiteral(','), call('%', size, integerLiteral(2 ** 16))],
  };
  const modified = Object.entries(parts).reduce(
    (name, [mark, values]) =>
      call('replace', name, textLiteral(mark), call('concat', textLiteral('('), ...values, textLiteral(')'))),
    lookUp(MARKED_NAMES, oid, TEXT),
  );
  const zero = integerLiteral(0);
  const [given, absent, none] = [call('>=', modifier, zero), call('<', modifier, zero), literal(TEXT, null)];
  const special = call('case', given, modified, absent, lookUp(UNMODIFIED_NAMES, oid, TEXT), none);
  return call('coalesce', special, nameOfType(build, oid), call('case', call('=', oid, oid), textLiteral('???'), none));
}
