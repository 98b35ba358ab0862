import { BIGINT, DOUBLE, descriptionOf, type SqlType, sameType, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { orderSql, stackedSql } from '../array-sql.ts';
import { call, constantOf, literal, TRUE } from '../constructors.ts';
import { argumentType } from '../definition.ts';
import { FLOAT_TYPES, INTEGER_TYPES } from '../library/arithmetic.ts';
import { dependsOnZone } from '../library/casts.ts';
import { jsonSql, onOwnLines, toKey } from '../library/json.ts';
import { jsonbSql } from '../library/jsonb.ts';
import { pushed } from '../pushdown.ts';
import { arrayOf, checkComparable, elementOf, lacksLength } from '../types/categories.ts';
import { sizeOf } from '../types/decimal-size.ts';
import { type AggregateDefinition, type AggregateParts, aggregate, mergedBy, type Splitter } from './definition.ts';

const ZERO = literal(BIGINT, 0n);

export function splitCount(name: string): (splitter: Splitter, ...args: Expression[]) => Expression {
  return (splitter, ...args) => splitter.call('coalesce', mergedBy(name, 'total')(splitter, ...args), ZERO);
}

function totalType({ type }: Expression): SqlType {
  return type.kind === 'numeric' ? type : { kind: 'decimal', precision: 38, scale: sizeOf(type).scale };
}

function sumSql({ call, args, over }: AggregateParts): string {
  const kind = call.args[0]?.type.kind;
  if (kind === 'numeric' || kind === 'interval') return over(`pg_${kind}_sum`, ...args);
  return kind === 'smallint' || kind === 'integer' || kind === 'bigint'
    ? `${over('sum', ...args)}::DECIMAL(38,0)`
    : over('sum', ...args);
}

/** DuckDB's own sum overflows to Infinity. */
const floatSumSql = ({ args, over }: AggregateParts): string => over('pg_float_sum', `${args[0]}::DOUBLE`);

const sums = [
  ...['smallint', 'integer'].map((type) => aggregate(`sum(${type}): bigint`, { split: mergedBy('sum', 'total') })),
  ...['bigint', 'numeric'].map((type) =>
    aggregate(`sum(${type}): numeric`, { type: totalType, kernel: sumSql, split: mergedBy('sum') }),
  ),
  aggregate('sum(real): real', {
    kernel: (parts) => `pg_float_to_real(${floatSumSql(parts)})`,
    split: mergedBy('sum'),
  }),
  aggregate('sum(double): double', { kernel: floatSumSql, split: mergedBy('sum') }),
  aggregate('sum(interval): interval', { kernel: sumSql, split: mergedBy('sum') }),
  aggregate('sum(money): money', {
    kernel: ({ args, over }) => `pg_money_of_cents(${over('sum', `pg_money_cents(${args[0]})`)}::DECIMAL(38,0))`,
    split: mergedBy('sum'),
  }),
];

/** With no row the sum is NULL, so nothing is divided by zero. An average of floats starts from 0, and so is never -0. */
function splitAverage(splitter: Splitter, value: Expression): Expression {
  const summed = value.type.kind === 'real' ? splitter.cast(value, DOUBLE) : value;
  const partial = splitter.partial('sum', summed);
  const sum = splitter.merge(partial.type.kind === 'bigint' ? 'total' : 'sum', partial);
  const count = mergedBy('count', 'total')(splitter, value);
  if (sum.type.kind === 'double') return splitter.call('/', splitter.call('+', sum, literal(DOUBLE, 0)), count);
  return splitter.call('/', sum.type.kind === 'bigint' ? splitter.cast(sum, totalType(sum)) : sum, count);
}

const averages = [
  ...[...INTEGER_TYPES, 'numeric'].map((type) =>
    aggregate(`avg(${type}): numeric`, {
      kernel: (parts) => `pg_numeric_divide(${sumSql(parts)}, ${parts.over('count', ...parts.args)})`,
      split: splitAverage,
    }),
  ),
  ...FLOAT_TYPES.map((type) =>
    aggregate(`avg(${type}): double`, {
      kernel: (parts) =>
        `pg_divide(pg_add(${floatSumSql(parts)}, 0::DOUBLE), ${parts.over('count', ...parts.args)}::DOUBLE)`,
      split: splitAverage,
    }),
  ),
  aggregate('avg(interval): interval', {
    kernel: (parts) => `pg_divide(${sumSql(parts)}, ${parts.over('count', ...parts.args)}::DOUBLE)`,
    split: splitAverage,
  }),
];

function extremeType({ type }: Expression): SqlType {
  checkComparable(type, 'ordering');
  return type.kind === 'varchar' ? TEXT : (descriptionOf(type).comparedAs ?? type);
}

function extremeSql({ call, args: [value = ''], type, over }: AggregateParts): string {
  if (call.type.kind !== 'array') return `${over(call.name, value)}::${type}`;
  return `${over(`arg_${call.name}`, value, orderSql(value, call.type))}::${type}`;
}

const bitwise = (name: string): AggregateDefinition[] =>
  INTEGER_TYPES.map((type) => aggregate(`${name}(${type}): ${type}`, { split: mergedBy(name) }));

const reductions = [
  ...(['min', 'max'] as const).map((name) =>
    aggregate(`${name}(anyelement): anyelement`, {
      type: extremeType,
      kernel: extremeSql,
      split: mergedBy(name),
      clickhouse: name,
    }),
  ),
  aggregate('any_value(anyelement): anyelement', { split: mergedBy('any_value'), ordered: true, postgres: undefined }),
  aggregate('bool_and(boolean): boolean', { split: mergedBy('bool_and'), clickhouse: 'min' }),
  aggregate('bool_or(boolean): boolean', { split: mergedBy('bool_or'), clickhouse: 'max' }),
  aggregate('every(boolean): boolean', {
    kernel: ({ args, over }) => over('bool_and', ...args),
    split: mergedBy('bool_and'),
    clickhouse: 'min',
  }),
  ...['bit_and', 'bit_or'].flatMap(bitwise),
];

/** DuckDB's own takes only a constant separator. */
function stringAggregate({ call, args: [text = '', separator = ''], over }: AggregateParts): string {
  if (typeof constantOf(call.args[1]) === 'string') return over('string_agg', text, separator);
  return joinedPairs(call, over('list', `list_value(${text}, ${separator})`));
}

/** The kernel orders distinct pairs only by the whole pair. */
function joinedPairs({ distinct }: AggregateParts['call'], pairs: string): string {
  if (distinct)
    throw unsupported('string_agg with DISTINCT, of bytea or with a separator that is not a constant text,');
  return `pg_join_pairs(${pairs})`;
}

/** Other values are converted once they are collected, so that DISTINCT compares them as they were given. */
const isConvertedFirst = ({ type }: Expression): boolean =>
  dependsOnZone(type, TEXT) || lacksLength(type) || elementOf(type).domain !== undefined;

function converted({ call, args, over }: AggregateParts, convert: (sql: string, type: SqlType) => string): string {
  return `list_transform(${over('list', ...args)}, lambda item: ${convert('item', argumentType(call, 0))})`;
}

const isArray = (type: SqlType): boolean => type.kind === 'array' && !type.domain;

const JSON_OF_ROW: SqlType = { kind: 'json', domain: 'record' };

const startsLine = (type: SqlType): boolean => isArray(type) || type.kind === 'row' || sameType(type, JSON_OF_ROW);

const collections = [
  aggregate('string_agg(text, text): text', { ordered: true, kernel: stringAggregate, postgres: 'same' }),
  aggregate('string_agg(bytea, bytea): bytea', {
    ordered: true,
    kernel: ({ call, args: [bytes, separator], over }) =>
      `unhex(${joinedPairs(call, over('list', `list_value(hex(${bytes}), hex(${separator}))`))})`,
    postgres: 'same',
  }),
  aggregate('array_agg(anynonarray): anyarray', {
    ordered: true,
    type: ({ type }) => arrayOf(type),
    postgres: { retyped: 'array_agg' },
  }),
  aggregate('array_agg(anyarray): anyarray', {
    ordered: true,
    kernel: ({ call, args, over }) => stackedSql(over('list', ...args), call.type, true),
  }),
  aggregate('json_agg(any): json', {
    ordered: true,
    prepare: (build, value) => [
      value.type.kind === 'row' && isConvertedFirst(value)
        ? call('only if', [TRUE, build.call('to_json', value)], JSON_OF_ROW)
        : isConvertedFirst(value)
          ? build.call(isArray(value.type) ? 'element documents' : 'to_json', value)
          : value,
    ],
    kernel: (parts) => {
      const documents = converted(parts, jsonSql);
      return `pg_json_array(${startsLine(argumentType(parts.call, 0)) ? onOwnLines(documents) : documents}, ', ')`;
    },
  }),
  aggregate('json_object_agg(any, any): json', {
    ordered: true,
    local: true,
    prepare: (build, key, value) => [toKey(build, key), build.call('to_json', value)],
    kernel: ({ args, over }) => `pg_json_pairs(${over('list', `list_value(${args.join(', ')})`)})`,
  }),
  aggregate('jsonb_agg(any): jsonb', {
    ordered: true,
    prepare: (build, value) => [isConvertedFirst(value) ? build.call('to_jsonb', value) : value],
    kernel: (parts) => `pg_jsonb_array(${converted(parts, jsonbSql)})`,
  }),
  aggregate('jsonb_object_agg(any, any): jsonb', {
    ordered: true,
    local: true,
    prepare: (build, key, value) => [toKey(build, key), build.call('to_jsonb', value)],
    kernel: ({ args: [key, value], over }) => `pg_jsonb_pairs(${over('list', `list_value(encode(${key}), ${value})`)})`,
  }),
];

export const GENERAL_AGGREGATES: readonly AggregateDefinition[] = [
  aggregate('count(): bigint', {
    kernel: ({ over }) => over('count', '*'),
    split: splitCount('count'),
    postgres: 'same',
    clickhouse: 'count',
  }),
  aggregate('count(any): bigint', { split: splitCount('count'), postgres: 'same', clickhouse: 'count' }),
  ...pushed({ postgres: 'same', clickhouse: 'sum' }, sums),
  ...pushed({ postgres: 'same' }, [...averages, ...reductions]),
  ...bitwise('bit_xor'),
  aggregate('range_intersect_agg(anyrange): anyrange', {
    kernel: ({ args, over }) => over('pg_range_intersect_agg', ...args),
    split: mergedBy('range_intersect_agg'),
  }),
  ...collections,
  aggregate('grouping(any...): integer', { postgres: 'same' }),
];
