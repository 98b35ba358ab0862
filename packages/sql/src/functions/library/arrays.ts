import { TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { literal } from '../constructors.ts';
import {
  alias,
  argumentType,
  type Behaviour,
  type Definition,
  define,
  type Rendering,
  type Template,
} from '../definition.ts';
import { checkComparable, elementOf } from '../types/categories.ts';
import { eachElement, keySql, outputSql } from './casts.ts';
import { jsonSql } from './json.ts';
import { construct } from './logic.ts';

const LAX = { takesNull: true, safe: true };

/** DuckDB's set functions match intervals field by field, so equal ones are first given one form. */
function asSets(test: (left: string, right: string) => Template): Rendering {
  const justified = (sql: string): string => `list_transform(${sql}, lambda e: pg_justify_interval(e))`;
  return (call) =>
    elementOf(argumentType(call, 0)).kind === 'interval'
      ? test(justified('$1'), justified('$2'))
      : test(keySql('$1', argumentType(call, 0), 'equality'), keySql('$2', argumentType(call, 1), 'equality'));
}

/** `key` gives what is compared in place of an element, and `keys` is that of the whole array. */
function byElements(search: (key: (element: string) => string, keys: string) => Template): Rendering {
  return (call) => {
    const type = argumentType(call, 0);
    return search((element) => keySql(element, elementOf(type), 'equality'), keySql('$1', type, 'equality'));
  };
}

/** An empty array has no dimension. */
const dimension = (value: string, given = 'true'): Behaviour => ({
  kernel: `(CASE WHEN ${given} AND len($1) > 0 THEN ${value} END)::$T`,
  safe: true,
});

function searching(signature: string, behaviour: Behaviour): Definition {
  const declared = define(signature).returns;
  const type = (array: Expression): Expression['type'] => {
    checkComparable(array.type, 'equality');
    return typeof declared === 'string' ? array.type : declared;
  };
  return define(signature, { safe: true, type, ...behaviour });
}

function subscripted(signature: string, behaviour: Behaviour): Definition[] {
  const { name, parameters } = define(signature);
  const positions = parameters.slice(1).map(() => 'any');
  return [
    define(signature.replace(name, `${name} array`), { internal: true, safe: true, ...behaviour }),
    define(`${name}(any, ${positions.join(', ')}): any`, {
      expand: (build, array, ...given) => {
        if (array.type.kind !== 'array') throw new ColonnadeError('42804', 'only an array can be subscripted');
        return build.call(
          `${name} array`,
          array,
          ...given.map((position) => build.cast(position, { kind: 'integer' })),
        );
      },
    }),
  ];
}

export const ARRAYS: readonly Definition[] = [
  construct('array', '(ARRAY[$1*]::$T)', { takesNull: true, kernel: 'list_value($1*)::$T', postgres: 'same' }),
  ...subscripted('subscript(anyarray, integer): anyelement', {
    kernel: 'list_extract($1, greatest($2, 0))',
    colonnade: '(($1)[$2])',
  }),
  ...subscripted('slice(anyarray, integer, integer): anyarray', {
    kernel: 'list_slice($1, CASE WHEN $2 < 1 THEN 1 ELSE $2 END, CASE WHEN $3 < 0 THEN 0 ELSE $3 END)',
    colonnade: '(($1)[$2:$3])',
  }),
  define('cardinality(anyarray): integer', { kernel: 'len($1)::$T', safe: true, postgres: 'same' }),
  define('array_length(anyarray, integer): integer', dimension('len($1)', '$2 = 1')),
  alias('array_upper(anyarray, integer): integer', 'array_length'),
  define('array_lower(anyarray, integer): integer', dimension('1', '$2 = 1')),
  define('array_ndims(anyarray): integer', dimension('1')),
  define('array_cat(anyarray, anyarray): anyarray', {
    ...LAX,
    kernel: '(CASE WHEN $1 IS NOT NULL OR $2 IS NOT NULL THEN list_concat($1, $2) END)::$T',
  }),
  define('array_fill(anyelement, integer[]): anyarray', {
    takesNull: true,
    kernel: 'list_transform(range(pg_fill_length($2)), lambda e: @1)::$T',
  }),
  define('array_append(anyarray, anyelement): anyarray', { ...LAX, kernel: 'list_concat($1, list_value($2))::$T' }),
  define('array_prepend(anyelement, anyarray): anyarray', { ...LAX, kernel: 'list_concat(list_value($1), $2)::$T' }),
  define('||(anyarray, anyarray): anyarray', { expand: (build, ...args) => build.call('array_cat', ...args) }),
  alias('||(anyarray, anyelement): anyarray', 'array_append'),
  alias('||(anyelement, anyarray): anyarray', 'array_prepend'),
  searching('@>(anyarray, anyarray): boolean', {
    kernel: asSets(
      (whole, part) =>
        `(CASE WHEN $1 IS NOT NULL THEN list_has_all(${whole}, ${part}) AND list_count($2) = len($2) END)`,
    ),
  }),
  define('<@(anyarray, anyarray): boolean', { expand: (build, part, whole) => build.call('@>', whole, part) }),
  searching('&&(anyarray, anyarray): boolean', { kernel: asSets((left, right) => `list_has_any(${left}, ${right})`) }),
  searching('array_position(anyarray, anyelement): integer', {
    takesNull: true,
    kernel: byElements((key, keys) => `list_position(${keys}, ${key('$2')})::$T`),
  }),
  searching('array_positions(anyarray, anyelement): integer[]', {
    takesNull: true,
    kernel: byElements(
      (key) =>
        `list_filter(generate_series(1, len($1)), lambda e: ${key('list_extract(@1, e)')} IS NOT DISTINCT FROM ${key('@2')})::$T`,
    ),
  }),
  searching('array_remove(anyarray, anyelement): anyarray', {
    takesNull: true,
    kernel: byElements((key) => `list_filter($1, lambda e: ${key('e')} IS DISTINCT FROM ${key('@2')})`),
  }),
  searching('array_replace(anyarray, anyelement, anyelement): anyarray', {
    takesNull: true,
    kernel: byElements(
      (key) =>
        `list_transform($1, lambda e: CASE WHEN ${key('e')} IS NOT DISTINCT FROM ${key('@2')} THEN @3 ELSE e END)`,
    ),
  }),
  alias('array_to_string(anyarray, text): text', 'array_to_string', literal(TEXT, null)),
  define('array_to_string(anyarray, text, text): text', {
    expand: (build, array, ...rest) =>
      build.call(
        'join texts',
        elementOf(array.type).kind === 'text' ? array : build.call('element texts', array),
        ...rest,
      ),
  }),
  define('element texts(anyarray): text[]', {
    internal: true,
    safe: true,
    zoned: true,
    kernel: (call) =>
      eachElement('$1', argumentType(call, 0), (item) => outputSql(item, elementOf(argumentType(call, 0)))),
  }),
  define('element documents(anyarray): json[]', {
    internal: true,
    safe: true,
    zoned: true,
    kernel: (call) =>
      eachElement('$1', argumentType(call, 0), (item) => jsonSql(item, elementOf(argumentType(call, 0)))),
  }),
  define('json object of list(json[]): json', {
    internal: true,
    kernel:
      `(CASE WHEN len($1) % 2 = 1 THEN error('[22023] argument list must have even number of elements') ELSE ` +
      'pg_json_object(list_filter($1, lambda e, n: n % 2 = 1), list_filter($1, lambda e, n: n % 2 = 0)) END)',
  }),
  define('join texts(text[], text, text): text', {
    ...LAX,
    internal: true,
    kernel: 'pg_array_to_string($1*)',
    colonnade: '"array_to_string"($1*)',
  }),
];
