import type { AggregateCall, Expression } from '../../plan/expression.ts';
import { mappedSql } from '../array-sql.ts';
import { textLiteral } from '../constructors.ts';
import { refusingShapes } from '../library/array-parts.ts';
import { arrayOf } from '../types/categories.ts';
import { type AggregateDefinition, type AggregateParts, aggregate } from './definition.ts';

const UNSORTED = textLiteral(
  'WITHIN GROUP over arrays of several dimensions, or that do not start at 1, is not supported',
);
const sortable = (value: Expression): Expression => refusingShapes(value, UNSORTED);

/** The values that are not NULL, in the order of WITHIN GROUP. */
function sortedValues({ call, args, over }: AggregateParts): string {
  const values = `list_filter(${over('list', ...args.slice(-1))}, lambda e: e IS NOT NULL)`;
  return `list_sort(${values}, '${call.order[0]?.descending ? 'DESC' : 'ASC'}')`;
}

const PLAIN_NUMBERS = new Set(['smallint', 'integer', 'bigint', 'real', 'double']);

/** One of some plain numbers is found with no need to sort them. */
function selected(name: string, { call, args, over }: AggregateParts): string | undefined {
  if (!PLAIN_NUMBERS.has(call.type.kind)) return undefined;
  const descending = call.order[0]?.descending === true;
  return `pg_${name}_${call.type.kind}(${over('list', ...args.slice(-1))}, ${args[0]}, ${descending})`;
}

/** `pick` reads the sorted values `v` at the fraction `#`. */
function percentile(name: string, type: string, pick: string): AggregateDefinition[] {
  const kernel = (body: string) => (parts: AggregateParts) =>
    `invoke(lambda v, p: ${body}, ${sortedValues(parts)}, ${parts.args[0]})`;
  const valueType = (_: Expression, value: Expression): Expression['type'] => value.type;
  return [
    aggregate(`${name}(double, ${type}): ${type}`, {
      withinGroup: true,
      type: valueType,
      prepare: (_, fraction, value) => [fraction, sortable(value)],
      kernel: (parts) => selected(name, parts) ?? kernel(pick.replaceAll('#', 'p'))(parts),
      postgres: 'same',
    }),
    aggregate(`${name}(double[], ${type}): ${type === 'anyelement' ? 'anyarray' : `${type}[]`}`, {
      withinGroup: true,
      type: (fractions, value) => arrayOf(valueType(fractions, value)),
      kernel: (parts) =>
        kernel(`CASE WHEN len(v) > 0 THEN ${mappedSql('p', pick.replaceAll('#', 'e'), parts.call.type)} END`)(parts),
      postgres: 'same',
    }),
  ];
}

const INTERPOLATED =
  'pg_interpolate(v[floor(pg_percentile_place(#, len(v)))::BIGINT + 1], ' +
  'v[ceil(pg_percentile_place(#, len(v)))::BIGINT + 1], pg_percentile_place(#, len(v)))';

export const ORDERED_SET_AGGREGATES: readonly AggregateDefinition[] = [
  ...percentile('percentile_cont', 'double', INTERPOLATED),
  ...percentile('percentile_cont', 'interval', INTERPOLATED),
  ...percentile('percentile_disc', 'anyelement', 'v[pg_percentile_row(#, len(v))]'),
  // Of values that tie, DuckDB gives the one that it saw first.
  aggregate('mode(anyelement): anyelement', {
    withinGroup: true,
    type: (value) => value.type,
    prepare: (_, value) => [sortable(value)],
    kernel: (parts) => `list_aggregate(${sortedValues(parts)}, 'mode')::${parts.type}`,
    postgres: 'same',
  }),
];

/** Each row stands for as many as its second argument says. */
export const COUNTED_PERCENTILES: readonly AggregateDefinition[] = [
  ['percentile_cont', 'double'],
  ...[...PLAIN_NUMBERS].map((type) => ['percentile_disc', type]),
].map(([name, type]) =>
  aggregate(`counted_${name}(double, bigint, ${type}): ${type}`, {
    withinGroup: true,
    local: true,
    kernel: ({ call, args: [fraction, times, value], over }) => {
      const lists = 'list_transform(p, lambda e: e.v), list_transform(p, lambda e: e.n)';
      const picked = `pg_counted_${name}_${type}(${lists}, f, ${call.order[0]?.descending === true})`;
      return `invoke(lambda p, f: ${picked}, ${over('list', `{'v': ${value}, 'n': ${times}}`)}, ${fraction})`;
    },
  }),
);

/** The same call over rows that each stand for `times` rows, if it has such a form. */
export function byCounts(call: AggregateCall): ((times: Expression) => AggregateCall) | undefined {
  const isPercentile = call.name === 'percentile_cont' || call.name === 'percentile_disc';
  if (!isPercentile || !PLAIN_NUMBERS.has(call.type.kind) || call.args[0]?.kind !== 'literal') return undefined;
  return (times) => ({ ...call, name: `counted_${call.name}`, args: [...call.args, times] });
}
