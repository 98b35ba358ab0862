import { TIMESTAMP } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { constantOf } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { pushed } from '../pushdown.ts';

const ADD = 'pg_add($1*)';
const SUBTRACT = 'pg_subtract($1*)';

function commuted(name: string, left: string, right: string, returns: string): Definition {
  return define(`${name}(${left}, ${right}): ${returns}`, { expand: (build, a, b) => build.call(name, b, a) });
}

const addNegated = {
  expand: (build: Builder, value: Expression, interval: Expression) =>
    build.call('+', value, build.call('-', interval)),
};

const operators = [
  define('+(date, integer): date', { kernel: ADD }),
  define('-(date, integer): date', { kernel: SUBTRACT }),
  define('-(date, date): integer', { kernel: SUBTRACT }),
  define('+(date, time): timestamp', { kernel: ADD }),
  define('+(date, interval): timestamp', {
    expand: (build, date, interval) => build.call('+', build.cast(date, TIMESTAMP), interval),
  }),
  define('+(timestamp, interval): timestamp', { kernel: ADD }),
  define('+(timestamptz, interval): timestamptz', {
    zoned: true,
    kernel: ADD,
    colonnade: '"date_add"($1*)',
    // The server's session is in UTC, and it has `date_add` only since version 16.
    postgresSql: ({ args }) => (constantOf(args[2]) === 'UTC' ? '($1 + $2)' : undefined),
  }),
  define('date_add(timestamptz, interval): timestamptz', { expand: (build, ...args) => build.call('+', ...args) }),
  define('date_add(timestamptz, interval, text): timestamptz', { kernel: ADD, postgres: undefined }),
  define('date_subtract(timestamptz, interval): timestamptz', addNegated),
  define('date_subtract(timestamptz, interval, text): timestamptz', {
    expand: (build, instant, interval, zone) => build.call('date_add', instant, build.call('-', interval), zone),
  }),
  define('+(time, interval): time', { kernel: ADD, safe: true }),
  define('+(timetz, interval): timetz', { kernel: 'pg_timetz_add($1, $2)', safe: true }),
  define('-(timetz, interval): timetz', { kernel: 'pg_timetz_subtract($1, $2)', safe: true }),
  define('+(date, timetz): timestamptz', { kernel: 'pg_timetz_on_date($1, $2)' }),
  define('+(interval, interval): interval', { kernel: ADD }),
  define('-(interval, interval): interval', { kernel: SUBTRACT }),
  define('-(interval): interval', { kernel: 'pg_negate($1)' }),
  define('*(interval, double): interval', { kernel: 'pg_multiply($1, $2)' }),
  define('/(interval, double): interval', { kernel: 'pg_divide($1, $2)' }),
  ...['time', 'timestamp', 'timestamptz'].flatMap((type) => [
    define(`-(${type}, ${type}): interval`, { kernel: SUBTRACT }),
    define(`-(${type}, interval): ${type}`, addNegated),
    commuted('+', 'interval', type, type),
  ]),
  define('-(date, interval): timestamp', addNegated),
  commuted('+', 'integer', 'date', 'date'),
  commuted('+', 'time', 'date', 'timestamp'),
  commuted('+', 'timetz', 'date', 'timestamptz'),
  commuted('+', 'interval', 'timetz', 'timetz'),
  commuted('+', 'interval', 'date', 'timestamp'),
  commuted('*', 'double', 'interval', 'interval'),
];

export const DATETIME_OPERATORS: readonly Definition[] = pushed({ postgres: 'same' }, operators);
