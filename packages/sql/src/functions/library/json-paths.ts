import { UNKNOWN } from '@colonnade/catalog';
import { FALSE, literal } from '../constructors.ts';
import { alias, type Definition, define } from '../definition.ts';

export const NO_VARIABLES = literal(UNKNOWN, '{}');

/** The functions, with their results. */
export const PATH_FUNCTIONS = {
  jsonb_path_exists: 'boolean',
  jsonb_path_match: 'boolean',
  jsonb_path_query: 'setof jsonb',
  jsonb_path_query_array: 'jsonb',
  jsonb_path_query_first: 'jsonb',
};

const PATH = "pg_codec_write($2, 'jsonpath')";

const operators = Object.entries({ '@?': 'exists', '@@': 'match' }).map(([operator, name]) =>
  define(`${operator}(jsonb, jsonpath): boolean`, {
    kernel: `pg_jsonb_path_${name}($1, ${PATH}, pg_codec_read('{}', 'jsonb'), true)`,
    slow: true,
  }),
);

/** A name with `_tz` differs only in how it compares the results of `.datetime()`, which is refused. */
const functions = Object.entries(PATH_FUNCTIONS).flatMap(([name, result]) => [
  ...[name, `${name}_tz`].flatMap((written) => [
    alias(`${written}(jsonb, jsonpath): ${result}`, name, NO_VARIABLES, FALSE),
    alias(`${written}(jsonb, jsonpath, jsonb): ${result}`, name, FALSE),
  ]),
  define(`${name}(jsonb, jsonpath, jsonb, boolean): ${result}`, {
    kernel: `pg_${name}($1, ${PATH}, $3, $4)`,
    slow: true,
  }),
  alias(`${name}_tz(jsonb, jsonpath, jsonb, boolean): ${result}`, name),
]);

export const JSON_PATHS: readonly Definition[] = [...operators, ...functions];
