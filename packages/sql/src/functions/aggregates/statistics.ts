import { BIGINT, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { textLiteral } from '../constructors.ts';
import { argumentType } from '../definition.ts';
import { FLOAT_TYPES, INTEGER_TYPES } from '../library/arithmetic.ts';
import { checkComparable, isInteger } from '../types/categories.ts';
import { NARROW_PRECISION } from '../types/kernel-type.ts';
import { keyed } from '../types/keys.ts';
import { type AggregateDefinition, type AggregateParts, aggregate, mergedBy, type Splitter } from './definition.ts';
import { splitCount } from './general.ts';

/** A native aggregate that gives its state as bytes, and the one that merges such states. */
function stateful(name: string, parameters: string, input = (args: readonly string[]) => args): AggregateDefinition[] {
  const merge = `merge_${name}`;
  return [
    aggregate(`${name}(${parameters}): bytea`, {
      kernel: ({ args, over }) => over(`pg_${name}`, ...input(args)),
      split: mergedBy(name, merge),
    }),
    aggregate(`${merge}(bytea): bytea`, {
      kernel: ({ args, over }) => over(`pg_${merge}`, ...args),
      split: mergedBy(merge),
    }),
  ];
}

const MOMENTS = ['regr_count', 'regr_avgx', 'regr_avgy', 'regr_sxx', 'regr_syy', 'regr_sxy'];

/** The sites give counts, means and sums of squared deviations, which merge without cancellation. */
function floatStatistic(signature: string, statistic: string): AggregateDefinition {
  return aggregate(signature, {
    kernel: ({ args: [y = '', x = y], over }) =>
      `pg_float_statistic(${over('pg_moments', `${y}::DOUBLE`, `${x}::DOUBLE`)}, '${statistic}')`,
    split: (splitter: Splitter, y: Expression, x: Expression = y) => {
      const moments = splitter.merge('pooled_moments', ...MOMENTS.map((name) => splitter.partial(name, y, x)));
      return splitter.call('float_statistic', moments, textLiteral(statistic));
    },
    postgres: 'same',
  });
}

/** Whether the square of any value has 64 bits, so that plain sums will do. */
function hasNarrowSquare(type: SqlType): boolean {
  return (
    type.kind === 'smallint' ||
    type.kind === 'integer' ||
    (type.kind === 'decimal' && 2 * type.precision <= NARROW_PRECISION)
  );
}

/** The sum of squares of other exact numbers outgrows every SQL type, so it travels as bytes. */
function exactStatistic(signature: string, statistic: string): AggregateDefinition {
  return aggregate(signature, {
    kernel: ({ call, args: [value = ''], over }) => {
      const type = argumentType(call, 0);
      if (call.distinct || !hasNarrowSquare(type))
        return `pg_exact_statistic(${over('pg_power_sums', value)}, '${statistic}')`;
      const [wide, cast] = isInteger(type) ? [`${value}::BIGINT`, '::DECIMAL(38,0)'] : [value, ''];
      const sums = [value, `(${wide} * ${wide})`].map((term) => over('sum', term) + cast);
      return `pg_statistic_of_sums(${over('count', value)}, ${sums.join(', ')}, '${statistic}')`;
    },
    split: (splitter, value) => {
      const name = textLiteral(statistic);
      if (!hasNarrowSquare(value.type))
        return splitter.call('exact_statistic', mergedBy('power_sums', 'merge_power_sums')(splitter, value), name);
      const wide = isInteger(value.type) ? splitter.cast(value, BIGINT) : value;
      const sums = [wide, splitter.call('*', wide, wide)].map((term) => mergedBy('sum')(splitter, term));
      return splitter.call('statistic_of_sums', mergedBy('count', 'total')(splitter, value), ...sums, name);
    },
    postgres: 'same',
  });
}

const SPREADS = {
  var_pop: 'var_pop',
  var_samp: 'var_samp',
  variance: 'var_samp',
  stddev_pop: 'stddev_pop',
  stddev_samp: 'stddev_samp',
  stddev: 'stddev_samp',
};
const RELATIONS = ['corr', 'covar_pop', 'covar_samp', 'regr_slope', 'regr_intercept', 'regr_r2', ...MOMENTS.slice(1)];

const hashed = ([value]: AggregateParts['args']): string[] => [
  `CASE WHEN ${value} IS NOT NULL THEN hash(${value}) END`,
];

export const STATISTICS: readonly AggregateDefinition[] = [
  ...Object.entries(SPREADS).flatMap(([name, statistic]) => [
    ...[...INTEGER_TYPES, 'numeric'].map((type) => exactStatistic(`${name}(${type}): numeric`, statistic)),
    ...FLOAT_TYPES.map((type) => floatStatistic(`${name}(${type}): double`, statistic)),
  ]),
  ...RELATIONS.map((name) => floatStatistic(`${name}(double, double): double`, name)),
  aggregate('regr_count(double, double): bigint', { split: splitCount('regr_count'), postgres: 'same' }),
  aggregate('approx_count_distinct(any): bigint', {
    prepare: (_, value) => {
      checkComparable(value.type, 'equality');
      return [keyed(value, 'equality')];
    },
    kernel: ({ args, over }) => `pg_sketch_count(${over('pg_sketch', ...hashed(args))})`,
    split: (splitter, value) => splitter.call('sketch_count', mergedBy('sketch', 'merge_sketch')(splitter, value)),
  }),
];

/** Public, so that a remote cluster can be asked for them. */
export const PARTIAL_AGGREGATES: readonly AggregateDefinition[] = [
  aggregate('total(bigint): bigint', {
    kernel: ({ args, over }) => `${over('sum', ...args)}::BIGINT`,
    split: mergedBy('total'),
    postgres: { retyped: 'sum' },
    clickhouse: 'sum',
  }),
  ...stateful('pooled_moments', 'bigint, double, double, double, double, double'),
  ...stateful('power_sums', 'numeric'),
  ...stateful('sketch', 'any', hashed),
];
