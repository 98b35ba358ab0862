// The operators of rows, and what functions/rows/ makes its calls of.

import { BYTEA, fieldsOf, type RowType, shapeOf, typeName, type Value } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Call } from '../../plan/expression.ts';
import { call, constantOf } from '../constructors.ts';
import { argumentType, type Behaviour, type Definition, define, type Template } from '../definition.ts';
import { noSuchOverload } from '../overloads.ts';
import { fieldSql, isHeldAsItIs, partSql, rowCastSql, rowSql } from '../rows/row-sql.ts';
import { checkComparableRows } from '../types/common-row.ts';
import { kernelFunction } from '../values/formula.ts';
import { formatValue } from '../values/text.ts';
import { COMPARISON_OPERATORS } from './comparisons.ts';

const internal = (key: string, behaviour: Behaviour): Definition =>
  define(`${key}(any...): any`, { key, internal: true, ...behaviour });

const positionIn = (call: Call): number => Number(constantOf(call.args[1]));

const withPart = kernelFunction<string>('pg_row_with($1, $2, $3)', 'BLOB', 'INTEGER', 'BLOB');

function rowOfConstants(call: Call, ...values: Value[]): Value {
  return values.reduce<string>((row, value, at) => {
    const type = argumentType(call, at);
    const isPart = value === null || isHeldAsItIs(type);
    return withPart(row, BigInt(at), isPart ? value : Buffer.from(formatValue(value, type, 'UTC')).toString('hex'));
  }, '');
}

const UNTYPED = `error('[0A000] the type of the rows is not known: pass a typed row, or give a column definition list')`;

const populating =
  (name: string, type: string) =>
  (call: Call): Template =>
    (call.type as RowType).parts ? `${name}($1, $2, '${shapeOf(call.type)}', $3)` : `${UNTYPED}::${type}`;

/** PostgreSQL compares the bytes that it has in memory, and only for these types do they order as the binary form does. */
const PLAIN_IMAGE =
  /^(boolean|smallint|integer|bigint|real|double|text|varchar|char|bytea|uuid|date|time(stamp(tz)?)?)$/;

const byImage = COMPARISON_OPERATORS.map((operator) =>
  define(`*${operator}(any, any): boolean`, {
    expand: (build, ...rows) => {
      const [left, right] = rows.map(({ type }) => type);
      if (left?.kind !== 'row' || right?.kind !== 'row')
        throw noSuchOverload(
          `*${operator}`,
          rows.map(({ type }) => type),
        );
      checkComparableRows(left, right);
      const other = [left, right].flatMap(fieldsOf).find(({ type }) => !PLAIN_IMAGE.test(type.kind));
      if (other) throw unsupported(`operator *${operator} over a field of type ${typeName(other.type)}`);
      return build.call(operator, ...rows.map((row) => call('row image', [row], BYTEA)));
    },
  }),
);

export const ROWS: readonly Definition[] = [
  ...byImage,
  internal('row image', { safe: true, kernel: (image) => `pg_row_image($1, '${shapeOf(argumentType(image, 0))}')` }),
  internal('row', {
    takesNull: true,
    safe: true,
    fold: rowOfConstants,
    kernel: ({ args }) => rowSql(args.map(({ type }, at) => partSql(`$${at + 1}`, type))),
  }),
  internal('row field', { kernel: (call) => fieldSql('$1', positionIn(call), call.type) }),
  internal('row with', {
    takesNull: true,
    kernel: (call) => `pg_row_with($1, $2, ${partSql('$3', argumentType(call, 2))})`,
  }),
  internal('row cast', { kernel: (call) => rowCastSql('$1', argumentType(call, 0), call.type) }),
  internal('row is null', { takesNull: true, safe: true, kernel: 'coalesce(pg_row_values($1) = $2, true)' }),
  internal('row is not null', { takesNull: true, safe: true, kernel: 'coalesce(pg_row_values($1) = $2, false)' }),
  internal('only if', { safe: true, kernel: '(CASE WHEN $1 THEN $2 END)' }),
  internal('populate row', { takesNull: true, kernel: populating('pg_row_populate', 'BLOB') }),
  define('populate rows(any...): setof any', {
    key: 'populate rows',
    internal: true,
    takesNull: true,
    kernel: populating('pg_row_populate_each', 'BLOB[]'),
  }),
];
