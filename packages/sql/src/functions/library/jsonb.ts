import { JSONB, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { call, FALSE, TRUE, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition, define, type Template } from '../definition.ts';
import { pushed } from '../pushdown.ts';
import { isString } from '../types/categories.ts';
import { jsonSql, keysAndValues } from './json.ts';
import { outputText } from './output.ts';
import { outputTexts } from './text.ts';

/** `to_jsonb`, for a type whose JSON does not depend on the session. */
export function jsonbSql(sql: string, type: SqlType): Template {
  return type.kind === 'jsonb' ? sql : `pg_codec_read(${jsonSql(sql, type)}, 'jsonb')`;
}

function toJsonb(build: Builder, value: Expression): Expression {
  if (value.type.kind === 'jsonb') return value;
  if (isString(value.type)) return build.call('jsonb string', outputText(build, value));
  return build.cast(build.call('to_json', value), JSONB);
}

function jsonbValues(build: Builder, values: readonly Expression[]): Expression {
  const converted = values.map((value) => toJsonb(build, value));
  return call('array', converted, { kind: 'array', element: JSONB });
}

const buildArray = (build: Builder, ...args: Expression[]): Expression =>
  build.call('jsonb array', jsonbValues(build, args));

function buildObject(build: Builder, ...args: Expression[]): Expression {
  const [keys, values] = keysAndValues(build, args);
  return build.call('jsonb object', keys, jsonbValues(build, values));
}

const steps = Object.entries({ text: '->', integer: '->', 'text[]': '#>' }).flatMap(([type, operator]) => [
  define(`${operator}(jsonb, ${type}): jsonb`, { kernel: 'pg_jsonb_get($1, $2)' }),
  define(`${operator}>(jsonb, ${type}): text`, { kernel: 'pg_jsonb_get_text($1, $2)' }),
]);

const paths = Object.entries({ jsonb_extract_path: '#>', jsonb_extract_path_text: '#>>' }).map(([name, operator]) =>
  define(`${name}(jsonb, text...): ${operator === '#>' ? 'jsonb' : 'text'}`, {
    expand: (build, json, ...path) => build.call(operator, json, outputTexts(build, path)),
  }),
);

const tests = [
  define('@>(jsonb, jsonb): boolean', { kernel: 'pg_jsonb_contains($1, $2)', slow: true }),
  define('<@(jsonb, jsonb): boolean', { kernel: 'pg_jsonb_contains($2, $1)', slow: true }),
  define('?(jsonb, text): boolean', { kernel: 'pg_jsonb_exists($1, $2)' }),
  define('?|(jsonb, text[]): boolean', { kernel: 'pg_jsonb_exists_any($1, $2)' }),
  define('?&(jsonb, text[]): boolean', { kernel: 'pg_jsonb_exists_all($1, $2)' }),
];

/** Clients that take `?` for a parameter call these. */
const operatorNames = [
  alias('jsonb_contains(jsonb, jsonb): boolean', '@>'),
  alias('jsonb_contained(jsonb, jsonb): boolean', '<@'),
  alias('jsonb_exists(jsonb, text): boolean', '?'),
  alias('jsonb_exists_any(jsonb, text[]): boolean', '?|'),
  alias('jsonb_exists_all(jsonb, text[]): boolean', '?&'),
  alias('jsonb_concat(jsonb, jsonb): jsonb', '||'),
  alias('jsonb_delete(jsonb, text): jsonb', '-'),
  alias('jsonb_delete(jsonb, integer): jsonb', '-'),
  alias('jsonb_delete_path(jsonb, text[]): jsonb', '#-'),
];

const changes = [
  define('||(jsonb, jsonb): jsonb', { kernel: 'pg_jsonb_concat($1, $2)' }),
  ...['text', 'integer', 'text[]'].map((type) =>
    define(`-(jsonb, ${type}): jsonb`, { kernel: 'pg_jsonb_delete($1, $2)' }),
  ),
  define('#-(jsonb, text[]): jsonb', { kernel: 'pg_jsonb_delete_path($1, $2)' }),
  alias('jsonb_set(jsonb, text[], jsonb): jsonb', 'jsonb_set', TRUE),
  define('jsonb_set(jsonb, text[], jsonb, boolean): jsonb'),
  alias('jsonb_set_lax(jsonb, text[], jsonb): jsonb', 'jsonb_set_lax', TRUE),
  alias('jsonb_set_lax(jsonb, text[], jsonb, boolean): jsonb', 'jsonb_set_lax', textLiteral('use_json_null')),
  define('jsonb_set_lax(jsonb, text[], jsonb, boolean, text): jsonb', { takesNull: true }),
  alias('jsonb_insert(jsonb, text[], jsonb): jsonb', 'jsonb_insert', FALSE),
  define('jsonb_insert(jsonb, text[], jsonb, boolean): jsonb'),
  define('jsonb_strip_nulls(jsonb): jsonb'),
];

export const JSONB_FUNCTIONS: readonly Definition[] = [
  ...pushed<Definition>({ postgres: 'same', safe: true }, [...steps, ...tests, define('jsonb_typeof(jsonb): text')]),
  ...paths,
  ...operatorNames,
  ...changes,
  define('jsonb_array_length(jsonb): integer', { postgres: 'same' }),
  define('jsonb_array_elements(jsonb): setof jsonb'),
  define('jsonb_array_elements_text(jsonb): setof text'),
  define('jsonb_object_keys(jsonb): setof text'),
  define('jsonb_pretty(jsonb): text'),
  define('to_jsonb(any): jsonb', { expand: toJsonb }),
  define('jsonb_build_array(): jsonb', { expand: buildArray }),
  define('jsonb_build_array(any...): jsonb', { expand: buildArray }),
  define('jsonb_build_object(): jsonb', { expand: buildObject }),
  define('jsonb_build_object(any...): jsonb', { expand: buildObject }),
  ...['text[]', 'text[], text[]'].map((types) =>
    define(`jsonb_object(${types}): jsonb`, {
      expand: (build, ...args) => build.cast(build.call('json_object', ...args), JSONB),
    }),
  ),
  define('jsonb assign(jsonb, text[], jsonb, boolean): jsonb', {
    internal: true,
    takesNull: true,
    kernel: 'pg_jsonb_assign($1*)',
  }),
  define('jsonb string(text): jsonb', { internal: true, kernel: 'pg_jsonb_string($1)', colonnade: '"to_jsonb"($1)' }),
  define('jsonb array(jsonb[]): jsonb', { internal: true, kernel: 'pg_jsonb_array($1)' }),
  define('jsonb object(json[], jsonb[]): jsonb', { internal: true, kernel: 'pg_jsonb_object($1, $2)' }),
];
