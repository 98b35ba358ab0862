// The functions with which `information_schema` tells a type's sizes from its OID and its modifier. Tools call them too.
import { INTEGER, postgresType, type RowType, type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { integerLiteral, isNull, literal, or, textLiteral } from '../constructors.ts';
import type { Builder, Definition } from '../definition.ts';
import { fieldAt, positionOfField } from '../rows/values.ts';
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

function trueOfColumn(
  own: string,
  ofDomain: string,
): (build: Builder, column: Expression, type: Expression) => Expression {
  const field = (row: Expression, name: string): Expression => fieldAt(row, positionOfField(row.type as RowType, name));
  return (build, column, type) => {
    if (column.type.kind !== 'row' || type.type.kind !== 'row')
      throw new ColonnadeError('42883', 'the arguments must be rows of pg_attribute and pg_type');
    const isDomain = build.call('=', field(type, 'typtype'), textLiteral('d'));
    return build.call('case', isDomain, field(type, ofDomain), field(column, own));
  };
}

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
  expanding('information_schema._pg_truetypid(any, any): bigint', trueOfColumn('atttypid', 'typbasetype')),
  expanding('information_schema._pg_truetypmod(any, any): integer', trueOfColumn('atttypmod', 'typtypmod')),
];
