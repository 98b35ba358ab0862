// The functions with which `information_schema` tells a type's sizes from its OID and its modifier. Tools call them too.
import { INTEGER, postgresType, type SqlType, TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { integerLiteral, isNull, literal, or } from '../constructors.ts';
import type { Builder, Definition } from '../definition.ts';
import { expanding } from './arguments.ts';

type Size = number | ((build: Builder, modifier: Expression) => Expression);
type Kind = Exclude<SqlType['kind'], 'array' | 'decimal'>;

const NONE = literal(INTEGER, null);

/** The operators, each with its second operand, apply in turn to a modifier that is given. */
const fromModifier =
  (absent: number | null, ...steps: [string, number][]): Size =>
  (build, modifier) => {
    const size = steps.reduce((value, [operator, by]) => build.call(operator, value, integerLiteral(by)), modifier);
    const otherwise = absent === null ? NONE : integerLiteral(absent);
    return build.call('case', build.call('<', modifier, integerLiteral(0)), otherwise, size);
  };

const each = (size: Size, ...kinds: Kind[]): Partial<Record<Kind, Size>> =>
  Object.fromEntries(kinds.map((kind) => [kind, size]));

const SIZES: Readonly<Record<string, Partial<Record<Kind, Size>>>> = {
  char_max_length: each(fromModifier(null, ['-', 4]), 'char', 'varchar'),
  char_octet_length: each(fromModifier(2 ** 30, ['-', 4], ['*', 4]), 'text', 'char', 'varchar'),
  numeric_precision: {
    smallint: 16,
    integer: 32,
    bigint: 64,
    real: 24,
    double: 53,
    numeric: fromModifier(null, ['-', 4], ['>>', 16]),
  },
  numeric_precision_radix: { ...each(2, 'smallint', 'integer', 'bigint', 'real', 'double'), numeric: 10 },
  numeric_scale: { ...each(0, 'smallint', 'integer', 'bigint'), numeric: fromModifier(null, ['-', 4], ['&', 0xffff]) },
  datetime_precision: { date: 0, ...each(fromModifier(6), 'time', 'timetz', 'timestamp', 'timestamptz', 'interval') },
};

export const STANDARD_SIZES: readonly Definition[] = [
  ...Object.entries(SIZES).map(([name, sizes]) =>
    expanding(`information_schema._pg_${name}(bigint, integer): integer`, (build, oid, modifier) => {
      const arms = Object.entries(sizes).flatMap(([kind, size]) => [
        build.call('=', oid, integerLiteral(postgresType({ kind } as SqlType).oid)),
        typeof size === 'number' ? integerLiteral(size) : size(build, modifier),
      ]);
      return build.call('case', or([isNull(oid), isNull(modifier)]), NONE, ...arms, NONE);
    }),
  ),
  expanding('information_schema._pg_interval_type(bigint, integer): text', () => literal(TEXT, null)),
];
