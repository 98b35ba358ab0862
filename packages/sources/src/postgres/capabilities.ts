// What PostgreSQL computes as we do, whatever its locale. A function that is not listed is never sent to it.
import { descriptionOf, type SqlType } from '@colonnade/catalog';
import {
  type AggregateCall,
  type Call,
  COLONNADE_SYNTAX,
  columnsOf,
  type Expression,
  elementOf,
  expressionsOf,
  inputsOf,
  isString,
  type Join,
  type Plan,
  someTerm,
  subqueriesIn,
} from '@colonnade/sql';
import type { Engine } from './describe.ts';

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s*,\s*/));

const AS_WRITTEN = words(`and, or, not, is null, case, coalesce, nullif, =, <>, in, is not distinct from, = any, <> all,
  exact =, exact <>, exact <, exact <=, exact >, exact >=,
  array, cast, cast in zone, +, -, *, /, %, &, |, #, abs, round, trunc, ceil, floor, sign, sqrt,
  ||, concat texts, length, strpos, starts_with, substr, left, right, btrim, ltrim, rtrim, lpad, rpad, replace, reverse,
  translate, md5, ~~, ->, ->>, #>, #>>, json_typeof, json_array_length, cardinality,
  date_trunc, date_part, timezone, isfinite, make_date, to_timestamp`);
const SINCE_VERSION_14 = words('extract, date_bin, split_part');
const UNDER_COLLATION = words('<, <=, >, >=, greatest, least, lower, upper, initcap, regexp_like');
const REGEXP_OPERATORS = new Map([
  ['', '($1 ~ $2)'],
  ['i', '($1 ~* $2)'],
]);

const AGGREGATES = words(`count, sum, total, avg, min, max, bool_and, bool_or, every, bit_and, bit_or, string_agg,
  array_agg, grouping, var_pop, var_samp, variance, stddev_pop, stddev_samp, stddev, corr, covar_pop, covar_samp,
  regr_count, regr_avgx, regr_avgy, regr_sxx, regr_syy, regr_sxy, regr_slope, regr_intercept, regr_r2,
  percentile_cont, percentile_disc, mode, row_number, rank, dense_rank, percent_rank, cume_dist, ntile, lag, lead,
  first_value, last_value, nth_value`);

export const isText = (type: SqlType): boolean => isString(elementOf(type));
const isNumeric = ({ type }: { readonly type: SqlType }): boolean => elementOf(type).kind === 'numeric';
/** The OIDs in our catalogs mean nothing there. */
export const isPortable = (type: SqlType): boolean => !type.domain && !elementOf(type).domain;

export function callTemplate(call: Call, engine: Engine): string | undefined {
  const [name = ''] = call.name.split('(');
  const types = [call.type, ...call.args.map(({ type }) => type)];
  if (!types.every(isPortable) || (!engine.utf8 && types.some(isText) && name !== 'is null')) return undefined;
  // Its `numeric` remembers trailing zeros, and ours does not.
  if (isText(call.type) && call.args.some(isNumeric)) return undefined;
  const last = call.args.at(-1);
  const constant = last?.kind === 'literal' ? last.value : undefined;
  if (call.name.startsWith('+(timestamptz')) return constant === 'UTC' ? '($1 + $2)' : undefined;
  const template = name === 'regexp_like' ? REGEXP_OPERATORS.get(String(constant)) : COLONNADE_SYNTAX.call(call);
  if (AS_WRITTEN.has(name) || (SINCE_VERSION_14.has(name) && engine.version >= 140_000)) return template;
  if (!UNDER_COLLATION.has(name) || !template) return undefined;
  if (engine.sortsByCode || !call.args.some(({ type }) => isText(type))) return template;
  const collated = call.args.map((_, at) => `($${at + 1} COLLATE "C")`);
  return template.includes('$1*')
    ? template.split('$1*').join(collated.join(', '))
    : template.split('$1').join(collated[0]);
}

function hasAggregate({ name, args, order }: AggregateCall, engine: Engine): boolean {
  const types = [...args, ...order.map((key) => key.column)].map(({ type }) => type);
  if (name === 'min' || name === 'max') if (types.some((type) => descriptionOf(type).lacksExtremes)) return false;
  return AGGREGATES.has(name) && (engine.utf8 || name === 'count' || !types.some(isText));
}

export function runs(operator: Plan, engine: Engine): boolean {
  const canOrder = (keys: readonly { readonly column: Expression }[]): boolean =>
    engine.utf8 || !keys.some(({ column }) => isText(column.type));
  switch (operator.kind) {
    case 'aggregate':
      return columnsOf(operator).length > 0 && operator.aggregates.every(({ call }) => hasAggregate(call, engine));
    case 'window':
      // The server's session is in UTC, and would count a frame's days there.
      if (operator.functions.some(({ frame }) => (frame?.timeZone ?? 'UTC') !== 'UTC')) return false;
      return canOrder(operator.order) && operator.functions.every(({ call }) => hasAggregate(call, engine));
    case 'sort':
      return canOrder(operator.keys);
    case 'join':
      return canJoin(operator);
    case 'recursion':
    case 'generate':
      return false;
    default:
      return true;
  }
}

/** It hashes only on `=`. Without that it refuses a full join, and compares every pair for IS NOT DISTINCT FROM. */
function canJoin({ type, condition, left }: Join): boolean {
  const own = new Set(columnsOf(left).map(({ id }) => id));
  const tests = condition.kind === 'call' && condition.name === 'and' ? condition.args : [condition];
  const across = (name: string): boolean =>
    tests.some((test) => {
      if (test.kind !== 'call' || test.name !== name) return false;
      const reads = (arg: Expression, isLeft: boolean): boolean =>
        someTerm(arg, (term) => term.kind === 'column' && own.has(term.id) === isLeft);
      return [true, false].every((isLeft) => test.args.some((arg) => reads(arg, isLeft) && !reads(arg, !isLeft)));
    });
  return across('=') || (type !== 'full' && !across('is not distinct from'));
}

/** Whether some `numeric` is the result of arithmetic, whose last digits may be rounded away. */
export function computesNumeric(plan: Plan): boolean {
  const items = plan.kind === 'aggregate' ? plan.aggregates : plan.kind === 'window' ? plan.functions : [];
  const below = [
    ...inputsOf(plan),
    ...expressionsOf(plan)
      .flatMap(subqueriesIn)
      .map((subquery) => subquery.plan),
  ];
  return (
    items.some(({ call }) => isNumeric(call)) ||
    expressionsOf(plan).some((expression) => someTerm(expression, (term) => term.kind === 'call' && isNumeric(term))) ||
    below.some(computesNumeric)
  );
}
