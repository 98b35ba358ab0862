import { elementsSql } from '../array-sql.ts';
import { constantOf, FALSE, integerLiteral } from '../constructors.ts';
import { alias, type Definition, define } from '../definition.ts';
import { typeOfSize, widestSize } from '../types/decimal-size.ts';
import { fromNumeric } from '../types/kernel-type.ts';
import { eachElement } from './casts.ts';

/** In the kernel's dialect a set is written as the list of its rows. */
export const SERIES: readonly Definition[] = [
  ...['integer', 'bigint'].map((type) =>
    define(`generate_series(${type}, ${type}, ${type}): setof ${type}`, {
      kernel: 'generate_series($1, $2, pg_series_step($3))::$T[]',
      stream: 'generate_series($1, $2, pg_series_step($3))',
    }),
  ),
  define('generate_series(numeric, numeric, numeric): setof numeric', {
    type: (start, stop, step) =>
      typeOfSize({
        whole: widestSize([start.type, stop.type]).whole,
        scale: widestSize([start.type, step.type]).scale,
      }),
    kernel: ({ type }) =>
      eachElement(
        'pg_numeric_series($1*)',
        { kind: 'array', element: { kind: 'numeric' } },
        (item) => fromNumeric(item, type),
        type,
      ),
  }),
  ...['integer', 'bigint', 'numeric'].map((type) =>
    alias(`generate_series(${type}, ${type}): setof ${type}`, 'generate_series', integerLiteral(1)),
  ),
  define('generate_series(timestamp, timestamp, interval): setof timestamp'),
  define('generate_series(timestamptz, timestamptz, interval): setof timestamptz', {
    zoned: true,
    colonnade: '"generate_series"($1*)',
  }),
  define('generate_series(timestamptz, timestamptz, interval, text): setof timestamptz'),
  define('unnest(anyarray): setof anyelement', { kernel: elementsSql('$1'), safe: true }),
  alias('generate_subscripts(anyarray, integer): setof integer', 'generate_subscripts', FALSE),
  define('generate_subscripts(anyarray, integer, boolean): setof integer', {
    colonnade: ({ args }) => (constantOf(args[2]) === false ? '"generate_subscripts"($1, $2)' : undefined),
  }),
];
