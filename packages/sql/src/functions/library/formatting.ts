import { type Definition, define } from '../definition.ts';

export const FORMATTING: readonly Definition[] = [
  define('to_char(timestamp, text): text'),
  define('to_char(timestamptz, text): text', { zoned: true }),
  define('to_char(interval, text): text'),
  ...['integer', 'bigint', 'numeric'].map((type) =>
    define(`to_char(${type}, text): text`, { kernel: 'pg_number_to_char($1, $2)' }),
  ),
  define('to_char(real, text): text'),
  define('to_char(double, text): text'),
  define('to_date(text, text): date'),
  define('to_timestamp(text, text): timestamptz', { zoned: true }),
  define('to_number(text, text): numeric'),
  ...['bigint', 'numeric'].map((type) => define(`pg_size_pretty(${type}): text`, { kernel: 'pg_size_text($1)' })),
];
