// What the functions of row-functions.ts are made from.
import { type Definition, define } from '../definition.ts';

export const JSON_ROWS: readonly Definition[] = [
  ...['json', 'jsonb'].flatMap((type) => [
    define(`${type}_each(${type}): setof ${type}`, { internal: true }),
    define(`${type}_to_record(${type}): ${type}`, { internal: true, kernel: `pg_${type}_record($1)` }),
    define(`${type}_to_recordset(${type}): setof ${type}`, { internal: true }),
  ]),
  define('scalar field(json): text', { internal: true, kernel: 'pg_json_field($1, false)' }),
  define('scalar field of JSON(json): text', { internal: true, kernel: 'pg_json_field($1, true)' }),
];
