import { BOOLEAN, type SqlType, TEXT } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { elementsSql, isShapedSql, mappedSql, pickedSql } from '../array-sql.ts';
import { call, literal } from '../constructors.ts';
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
import { ARRAY_PARTS } from './array-parts.ts';
import { eachElement, keySql, outputSql } from './casts.ts';
import { jsonSql } from './json.ts';

const LAX = { takesNull: true, safe: true };
const FALLIBLE = { takesNull: true, safe: false };
const ELEMENTS = elementsSql('$1');
const START = `pg_array_start($1, 'searching for elements in')`;

/** DuckDB's set functions match intervals field by field, so equal ones are first given one form. */
function asSets(test: (left: string, right: string) => Template): Rendering {
  const set = (sql: string, type: SqlType): string =>
    elementOf(type).kind === 'interval'
      ? `list_transform(${elementsSql(sql)}, lambda e: pg_justify_interval(e))`
      : elementsSql(keySql(sql, type, 'equality'));
  return (call) => test(set('$1', argumentType(call, 0)), set('$2', argumentType(call, 1)));
}

/** `key` gives what is compared in place of an element, and `keys` is the list of those of the whole array. */
function byElements(search: (key: (element: string) => string, keys: string, type: SqlType) => Template): Rendering {
  return (call) => {
    const type = argumentType(call, 0);
    const keys = elementsSql(keySql('$1', type, 'equality'));
    return search((element) => keySql(element, elementOf(type), 'equality'), keys, type);
  };
}

/** The subscripts at which the second argument is. */
const positions = (key: (element: string) => string, keys: string): Template =>
  `invoke(lambda first, keys: list_filter(list_transform(keys, lambda e, n: CASE WHEN e IS NOT DISTINCT FROM ${key('@2')} ` +
  `THEN first + n - 1 END), lambda n: n IS NOT NULL), ${START}, ${keys})`;

/** `plain` is for arrays with no header, which DuckDB joins faster. */
function joining(arrays: readonly string[], lists: string, picks: string, plain: Template): Behaviour {
  return {
    takesNull: true,
    kernel: ({ type }) =>
      `(CASE WHEN ${isShapedSql(...arrays)} THEN ${pickedSql(type, lists, picks)} ELSE ${plain} END)::$T`,
  };
}

const filling = (picks: string): Behaviour => ({
  takesNull: true,
  takesShapes: true,
  kernel: ({ type }) => pickedSql(type, '[$1]', picks),
});

function searching(signature: string, behaviour: Behaviour): Definition {
  const declared = define(signature).returns;
  const type = (array: Expression): Expression['type'] => {
    checkComparable(array.type, 'equality');
    return typeof declared === 'string' ? array.type : declared;
  };
  return define(signature, { safe: true, type, ...behaviour });
}

export const ARRAYS: readonly Definition[] = [
  ...ARRAY_PARTS,
  define('subscript(anyarray, integer): anyelement', {
    internal: true,
    expand: (_, array, place) => call('subscript array', [array, place], elementOf(array.type)),
  }),
  define('cardinality(anyarray): integer', { safe: true, postgres: 'same' }),
  ...['length', 'lower', 'upper'].map((name) => define(`array_${name}(anyarray, integer): integer`, { safe: true })),
  define('array_ndims(anyarray): integer', { safe: true }),
  define('array_dims(anyarray): text', { safe: true }),
  define('trim_array(anyarray, integer): anyarray', {
    kernel: ({ type }) => pickedSql(type, '$1', 'pg_pick_trimmed($1, $2)'),
  }),
  define('array_fill(anyelement, integer[]): anyarray', filling('pg_pick_filled($2)')),
  define('array_fill(anyelement, integer[], integer[]): anyarray', filling('pg_pick_filled($2, $3)')),
  define(
    'array_cat(anyarray, anyarray): anyarray',
    joining(
      ['$1', '$2'],
      '$1, $2',
      'pg_pick_concatenated($1, $2)',
      'CASE WHEN $1 IS NOT NULL OR $2 IS NOT NULL THEN list_concat($1, $2) END',
    ),
  ),
  define(
    'array_append(anyarray, anyelement): anyarray',
    joining(['$1'], '$1, [$2]', 'pg_pick_pushed($1, false)', 'list_concat($1, [$2])'),
  ),
  define(
    'array_prepend(anyelement, anyarray): anyarray',
    joining(['$2'], '$2, [$1]', 'pg_pick_pushed($2, true)', 'list_concat([$1], $2)'),
  ),
  define('||(anyarray, anyarray): anyarray', { expand: (build, ...args) => build.call('array_cat', ...args) }),
  alias('||(anyarray, anyelement): anyarray', 'array_append'),
  alias('||(anyelement, anyarray): anyarray', 'array_prepend'),
  searching('@>(anyarray, anyarray): boolean', {
    kernel: asSets(
      (whole, part) =>
        `(CASE WHEN $1 IS NOT NULL THEN list_has_all(${whole}, ${part}) AND list_count(${elementsSql('$2')}) = pg_cardinality($2) END)`,
    ),
  }),
  define('<@(anyarray, anyarray): boolean', { expand: (build, part, whole) => build.call('@>', whole, part) }),
  searching('&&(anyarray, anyarray): boolean', { kernel: asSets((left, right) => `list_has_any(${left}, ${right})`) }),
  searching('array_position(anyarray, anyelement): integer', {
    ...FALLIBLE,
    kernel: byElements((key, keys) => `(${START}::BIGINT - 1 + list_position(${keys}, ${key('$2')}))::$T`),
  }),
  searching('array_position(anyarray, anyelement, integer): integer', {
    ...FALLIBLE,
    kernel: byElements(
      (key, keys) =>
        `(CASE WHEN $3 IS NULL AND len($1) > 0 THEN error('[22004] initial position must not be null') ` +
        `ELSE list_filter(${positions(key, keys)}, lambda n: n >= @3)[1] END)::$T`,
    ),
  }),
  searching('array_positions(anyarray, anyelement): integer[]', {
    ...FALLIBLE,
    kernel: byElements((key, keys) => `${positions(key, keys)}::$T`),
  }),
  searching('array_remove(anyarray, anyelement): anyarray', {
    ...FALLIBLE,
    kernel: byElements((key, _, type) => {
      const kept = `list_filter(${ELEMENTS}, lambda e: ${key('e')} IS DISTINCT FROM ${key('@2')})`;
      const rebased = pickedSql(type, 'kept', 'pg_pick_rebased(kept, first)');
      const start = `pg_array_start($1, 'removing elements from')`;
      return `invoke(lambda kept, first: CASE WHEN first = 1 THEN kept ELSE ${rebased} END, ${kept}, ${start})`;
    }),
  }),
  searching('array_replace(anyarray, anyelement, anyelement): anyarray', {
    takesNull: true,
    kernel: byElements((key, _, type) =>
      mappedSql('$1', `CASE WHEN ${key('e')} IS NOT DISTINCT FROM ${key('@2')} THEN @3 ELSE e END`, type),
    ),
  }),
  searching('width_bucket(anyelement, anyarray): integer', {
    safe: false,
    kernel: (call) => {
      const key = (element: string): string => keySql(element, argumentType(call, 0), 'ordering');
      return `(CASE WHEN $1 IS NOT NULL THEN pg_array_bucket(${mappedSql('$2', `${key('@1')} < ${key('e')}`, BOOLEAN)}) END)`;
    },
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
