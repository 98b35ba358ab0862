import { descriptionOf, JSON_TYPE, type SqlType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { call, textLiteral } from '../constructors.ts';
import { alias, argumentType, type Builder, type Definition, define, type Template } from '../definition.ts';
import { noSuchOverload } from '../overloads.ts';
import { pushed } from '../pushdown.ts';
import { jsonOfMembers, rowJsonSql } from '../rows/json.ts';
import { membersOf, overRow } from '../rows/values.ts';
import { isExact, isFloat, isZoned, lacksLength } from '../types/categories.ts';
import { eachElement, outputSql } from './casts.ts';
import { outputText } from './output.ts';
import { outputTexts } from './text.ts';

/** SQL's NULL stays NULL. */
export function jsonSql(sql: string, type: SqlType): Template {
  if (type.kind === 'array')
    return `pg_array_json(${eachElement(sql, type, (item) => jsonSql(item, type.element))}, false)`;
  if (type.kind === 'row') return rowJsonSql(sql, type, jsonSql);
  if (type.kind === 'boolean') return `${sql}::VARCHAR`;
  const text = outputSql(sql, type);
  if (isFloat(type) || type.kind === 'numeric') return `pg_json_float(${text})`;
  if (descriptionOf(type).holdsJson || isExact(type)) return text;
  return type.kind.startsWith('timestamp') ? `pg_json_timestamp(${text})` : `pg_json_string(${text})`;
}

/** As `json_agg` sets out rows and arrays. */
export const onOwnLines = (documents: string): string =>
  `list_transform(${documents}, lambda e, n: CASE WHEN n > 1 THEN chr(10) || ' ' || e ELSE e END)`;

function jsonTexts(build: Builder, values: readonly Expression[]): Expression {
  return call(
    'array',
    values.map((value) => build.call('to_json', value)),
    { kind: 'array', element: JSON_TYPE },
  );
}

export function toKey(build: Builder, key: Expression): Expression {
  if (key.type.kind !== 'array' && key.type.kind !== 'row' && !descriptionOf(key.type).holdsJson)
    return build.call('to_json', key);
  throw new ColonnadeError('22023', 'key value must be scalar, not array, composite, or json');
}

/** The keys are one array of JSON. */
export function keysAndValues(build: Builder, args: readonly Expression[]): [Expression, Expression[]] {
  if (args.length % 2 === 1) throw new ColonnadeError('22023', 'argument list must have even number of elements');
  const every = (parity: number): Expression[] => args.filter((_, at) => at % 2 === parity);
  const keys = every(0).map((key) => toKey(build, key));
  return [call('array', keys, { kind: 'array', element: JSON_TYPE }), every(1)];
}

function buildObject(build: Builder, ...args: Expression[]): Expression {
  const [keys, values] = keysAndValues(build, args);
  return build.call('json object', keys, jsonTexts(build, values));
}

const buildArray = (build: Builder, ...args: Expression[]): Expression =>
  build.call('json array', jsonTexts(build, args), textLiteral(', '));

function rowToJson(build: Builder, value: Expression, pretty?: Expression): Expression {
  const { type } = value;
  if (type.kind !== 'row') throw noSuchOverload('row_to_json', pretty ? [type, pretty.type] : [type]);
  const json = overRow(value, (row) => {
    const members = membersOf(row);
    return members ? jsonOfMembers(build, type, members) : build.call('json of', row);
  });
  return pretty ? build.call('json on lines', json, pretty) : json;
}

const paths = Object.entries({ json_extract_path: '#>', json_extract_path_text: '#>>' }).map(([name, operator]) =>
  define(`${name}(json, text...): ${operator === '#>' ? 'json' : 'text'}`, {
    expand: (build, json, ...steps) => build.call(operator, json, outputTexts(build, steps)),
  }),
);

const steps = Object.entries({ text: '->', integer: '->', 'text[]': '#>' }).flatMap(([type, operator]) => [
  define(`${operator}(json, ${type}): json`, { kernel: 'pg_json_get($1, $2)' }),
  define(`${operator}>(json, ${type}): text`, { kernel: 'pg_json_text(pg_json_get($1, $2))' }),
]);

export const JSON_FUNCTIONS: readonly Definition[] = [
  ...pushed({ postgres: 'same' }, steps),
  ...paths,
  define('json_typeof(json): text', { safe: true, postgres: 'same' }),
  define('json_array_length(json): integer', { postgres: 'same' }),
  define('json_array_elements(json): setof json'),
  define('json_array_elements_text(json): setof text', {
    kernel: 'list_transform(pg_json_array_elements($1), lambda e: pg_json_text(e))',
  }),
  define('json_object_keys(json): setof text'),
  define('json_strip_nulls(json): json'),
  define('to_json(any): json', {
    // The catalogs' OIDs become strings.
    expand: (build, value) => {
      if (value.type.kind === 'row') return rowToJson(build, value);
      if (lacksLength(value.type)) return build.call('json of', outputText(build, value));
      const isOid = value.type.kind === 'integer' && value.type.domain;
      return build.call('json of', isOid ? build.cast(value, { kind: 'text' }) : value);
    },
  }),
  define('json of(any): json', {
    internal: true,
    zoned: true,
    safe: true,
    kernel: (item) => jsonSql('$1', argumentType(item, 0)),
    colonnade: (item) => (isZoned(argumentType(item, 0)) ? undefined : '"to_json"($1)'),
  }),
  alias('array_to_json(anyarray): json', 'to_json'),
  define('array_to_json(anyarray, boolean): json', {
    expand: (build, array, pretty) => build.call('json of documents', build.call('element documents', array), pretty),
  }),
  define('json of documents(anyarray, boolean): json', { internal: true, safe: true, kernel: 'pg_array_json($1, $2)' }),
  define('json of items(json[]): json', { internal: true, safe: true, kernel: "pg_json_array($1, ', ')" }),
  define('json of lines(json[]): json', {
    internal: true,
    safe: true,
    kernel: `pg_json_array(${onOwnLines('$1')}, ', ')`,
  }),
  define('row_to_json(any): json', { expand: rowToJson }),
  define('row_to_json(any, boolean): json', { expand: rowToJson }),
  define('json row(json[], json[]): json', { internal: true, safe: true, kernel: 'pg_row_json($1, $2)' }),
  define('json on lines(json, boolean): json', { internal: true, safe: true, kernel: 'pg_json_on_lines($1, $2)' }),
  define('json_build_array(): json', { expand: buildArray }),
  define('json_build_array(any...): json', { expand: buildArray }),
  define('json_build_object(): json', { expand: buildObject }),
  define('json_build_object(any...): json', { expand: buildObject }),
  define('json_object(text[]): json', { takesShapes: true, kernel: 'pg_json_object_of_texts($1)' }),
  define('json_object(text[], text[]): json', { takesShapes: true, kernel: 'pg_json_object_of_texts($1, $2)' }),
  define('json array(json[], text): json', { internal: true, kernel: 'pg_json_array($1, $2)' }),
  define('json object(json[], json[]): json', { internal: true, kernel: 'pg_json_object($1, $2)' }),
];
