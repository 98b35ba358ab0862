import { NAMED_TYPES, postgresType, type SqlType, TEXT, typeName, typeOfOid, type Value } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { integerLiteral, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { elementOf } from '../types/categories.ts';
import { lookUp } from './look-up.ts';

const TYPES: readonly SqlType[] = NAMED_TYPES.flatMap(({ oid, arrayOid }) => [oid, arrayOid]).flatMap(
  (oid) => typeOfOid(oid) ?? [],
);

const byOid = (text: (type: SqlType) => string): ReadonlyMap<number, string> =>
  new Map(TYPES.map((type) => [postgresType(type).oid, text(type)]));

const nameOf = (type: SqlType): string => typeName(type).replace('bpchar', 'character');

export const TYPE_NAMES = byOid(nameOf);

/** For a modifier of -1. `character` would then mean a length of 1. */
const UNMODIFIED_NAMES = byOid(typeName);

/** With a mark where the modifier goes, which tells how it is encoded: as a length, a precision, or with a scale. */
const MARKED_NAMES = byOid((type) => {
  const { kind } = elementOf(type);
  const mark = kind === 'numeric' ? '<scale>' : kind === 'char' || kind === 'varchar' ? '<length>' : '<precision>';
  return nameOf(type).replace(/( with.*|\[\])?$/, `${mark}$1`);
});

/** About the types of the catalog, by their OIDs. */
export function definedTypeFacts(
  { environment }: Builder,
  fact: 'type name' | 'type visible',
): ReadonlyMap<number, Value> {
  return environment.catalog?.facts(fact) ?? new Map();
}

export function formatType(build: Builder, oid: Expression, modifier: Expression): Expression {
  const { call } = build;
  const named = (names: ReadonlyMap<number, string>): Expression =>
    lookUp(build, new Map([[0, '-'], ...names, ...definedTypeFacts(build, 'type name')]), oid, TEXT);
  const size = call('-', modifier, integerLiteral(4));
  const parts = {
    '<precision>': [modifier],
    '<length>': [size],
    '<scale>': [call('/', size, integerLiteral(2 ** 16)), textLiteral(','), call('%', size, integerLiteral(2 ** 16))],
  };
  const modified = Object.entries(parts).reduce(
    (name, [mark, values]) =>
      call('replace', name, textLiteral(mark), call('concat', textLiteral('('), ...values, textLiteral(')'))),
    named(MARKED_NAMES),
  );
  const zero = integerLiteral(0);
  const [given, absent] = [call('>=', modifier, zero), call('<', modifier, zero)];
  const name = call('case', given, modified, absent, named(UNMODIFIED_NAMES), named(TYPE_NAMES));
  return call('coalesce', name, call('case', call('=', oid, oid), textLiteral('???'), name));
}
