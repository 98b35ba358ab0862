import { BIGINT, DOUBLE, NUMERIC, type SqlType, TIMESTAMP, TIMESTAMPTZ } from '@colonnade/catalog';
import type { Call, Expression } from '../../plan/expression.ts';
import { constantOf, integerLiteral, literal } from '../constructors.ts';
import { alias, type Definition, define, type Template } from '../definition.ts';
import { pushed } from '../pushdown.ts';
import { decimalFunction } from '../types/kernel-type.ts';
import { construct } from './logic.ts';

const decimal = (precision: number, scale: number): SqlType => ({ kind: 'decimal', precision, scale });

/** A constant field fixes the scale of what `extract` gives. */
function extractedType(field: Expression, source: Expression): SqlType {
  const name = constantOf(field);
  if (typeof name !== 'string') return NUMERIC;
  const isDate = source.type.kind === 'date';
  if (/^(j|jd|julian)$/i.test(name) && !isDate) return NUMERIC;
  if (/^epoch$/i.test(name) && !isDate) return decimal(38, 6);
  if (/^(s|secs?|seconds?)$/i.test(name)) return decimal(18, 6);
  return /^(ms|msecs?|mseconds?|millisecon.*)$/i.test(name) ? decimal(18, 3) : decimal(18, 0);
}

function extraction({ type }: Call): Template {
  return type.kind === 'decimal' ? `${decimalFunction('pg_extract', type)}($1*)` : 'pg_extract($1*)';
}

/** DuckDB has these fields as PostgreSQL does, also before Christ, and as NULL for an infinity. Its years differ. */
const DAY_FIELDS = ['day', 'month', 'quarter', 'dow', 'isodow', 'doy'];
const SHARED_FIELDS: Readonly<Record<string, readonly string[]>> = {
  date: DAY_FIELDS,
  timestamp: [...DAY_FIELDS, 'hour', 'minute'],
};

function sharedFieldOf({ args, type }: Call): string | undefined {
  const given = constantOf(args[0]);
  return type.kind === 'decimal' ? SHARED_FIELDS[args[1]?.type.kind ?? '']?.find((name) => name === given) : undefined;
}

function quickExtraction(call: Call): Template {
  const field = sharedFieldOf(call);
  return field ? `date_part('${field}', $2)::$T` : extraction(call);
}

/** For the kernel: the value of a call of `extract` as a `bigint`, if it has such a form. */
export function wholeField(call: Call): Call | undefined {
  return call.name.startsWith('extract(') && sharedFieldOf(call)
    ? { ...call, name: 'whole field', type: BIGINT }
    : undefined;
}

/** A remote cluster has its own time zone, so it is asked about the local time, where that is the same question. */
function inLocalTime(name: string): (call: Call) => Template | undefined {
  return ({ args }) => {
    const field = constantOf(args[0]);
    if (typeof field !== 'string' || /^timezone/i.test(field)) return undefined;
    return /^epoch$/i.test(field) ? `${name}($1, $2)` : `${name}($1, "timezone"($3, $2))`;
  };
}

const FIELD = {
  type: extractedType,
  kernel: quickExtraction,
  formula: extraction,
  postgres: 'since 14',
  clickhouse: 'field',
} as const;

const fields = [
  construct('whole field', 'date_part($1, $2)', { colonnade: undefined }),
  ...['date', 'time', 'timetz', 'timestamp', 'interval'].map((type) =>
    define(`extract(text, ${type}): numeric`, FIELD),
  ),
  define('extract(text, timestamptz): numeric', { zoned: true, ...FIELD, colonnade: inLocalTime('"extract"') }),
  ...['time', 'timetz', 'timestamp', 'interval'].map((type) =>
    define(`date_part(text, ${type}): double`, { clickhouse: 'field' }),
  ),
  define('date_part(text, timestamptz): double', {
    zoned: true,
    colonnade: inLocalTime('"date_part"'),
    clickhouse: 'field',
  }),
  define('date_part(text, date): double', {
    expand: (build, field, date) => build.call('date_part', field, build.cast(date, TIMESTAMP)),
  }),
  define('date_trunc(text, timestamp): timestamp', { clickhouse: 'truncation' }),
  define('date_trunc(text, timestamptz): timestamptz', {
    zoned: true,
    colonnade: '"date_trunc"($1*)',
    clickhouse: 'truncation',
  }),
  define('date_trunc(text, timestamptz, text): timestamptz', { clickhouse: 'truncation' }),
  define('date_trunc(text, interval): interval'),
  ...['date', 'timestamp', 'timestamptz'].map((type) =>
    define(`isfinite(${type}): boolean`, { kernel: 'isfinite($1)', safe: true }),
  ),
];

const timestamps = ['timestamp', 'timestamptz'].flatMap((type) => [
  define(`date_bin(interval, ${type}, ${type}): ${type}`, { postgres: 'since 14' }),
  define(`age(${type}): interval`, {
    expand: (build, since) => build.call('age', build.cast(build.call('current_date'), since.type), since),
  }),
]);

const RANKED = 'pg_overlaps(pg_timetz_rank($1), pg_timetz_rank($2), pg_timetz_rank($3), pg_timetz_rank($4))';

const overlaps = [
  define('overlaps(timetz, timetz, timetz, timetz): boolean', { takesNull: true, safe: true, kernel: RANKED }),
  ...['time', 'timestamp', 'timestamptz'].flatMap((type) => [
    define(`overlaps(${type}, ${type}, ${type}, ${type}): boolean`, { takesNull: true, safe: true }),
    define(`overlaps(${type}, interval, ${type}, interval): boolean`, {
      expand: (build, a, length, b, other) =>
        build.call('overlaps', a, build.call('+', a, length), b, build.call('+', b, other)),
    }),
  ]),
];

const zones = [
  define('timezone(text, timestamp): timestamptz'),
  define('timezone(text, timestamptz): timestamp'),
  define('timezone(interval, timestamp): timestamptz'),
  define('timezone(interval, timestamptz): timestamp'),
  define('timezone(text, timetz): timetz', {
    expand: (build, ...args) => build.call('timezone', ...args, literal(TIMESTAMPTZ, build.environment.now)),
  }),
  define('timezone(text, timetz, timestamptz): timetz', { internal: true, kernel: 'pg_timetz_in_zone($1*)' }),
  define('timezone(interval, timetz): timetz', { kernel: 'pg_timetz_at_interval($1*)' }),
];

const WALL_CLOCK = 'integer, integer, integer, integer, integer, double';
const INTERVAL_DEFAULTS = [...Array.from({ length: 6 }, () => integerLiteral(0)), literal(DOUBLE, 0)];

const constructors = [
  define('make_date(integer, integer, integer): date', { postgres: 'same' }),
  define('make_time(integer, integer, double): time'),
  define(`make_timestamp(${WALL_CLOCK}): timestamp`),
  define(`make_timestamptz(${WALL_CLOCK}): timestamptz`, { zoned: true, colonnade: '"make_timestamptz"($1*)' }),
  define(`make_timestamptz(${WALL_CLOCK}, text): timestamptz`),
  ...INTERVAL_DEFAULTS.map((_, given) =>
    alias(
      `make_interval(${Array(given).fill('integer').join(', ')}): interval`,
      'make_interval',
      ...INTERVAL_DEFAULTS.slice(given),
    ),
  ),
  define(`make_interval(integer, ${WALL_CLOCK}): interval`),
  define('to_timestamp(double): timestamptz', { postgres: 'same' }),
];

export const DATETIME_FUNCTIONS: readonly Definition[] = [
  ...pushed({ postgres: 'same' }, fields),
  ...timestamps,
  ...overlaps,
  ...pushed({ postgres: 'same' }, zones),
  ...constructors,
  define('age(timestamp, timestamp): interval'),
  define('age(timestamptz, timestamptz): interval', { zoned: true }),
  ...['justify_days', 'justify_hours', 'justify_interval'].map((name) => define(`${name}(interval): interval`)),
];
