import { BOOLEAN, NAME, OID, type SqlType, TEXT } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { isPostgresSetting } from '../../postgres/lacking.ts';
import { ACCESS_LISTS } from '../catalog/access-lists.ts';
import { constant, type Expand, expanding } from '../catalog/arguments.ts';
import { describeObject } from '../catalog/describe-object.ts';
import { ENCODINGS } from '../catalog/encodings.ts';
import { catalogOf, factOf, LOOK_UP, lookUp } from '../catalog/look-up.ts';
import { findObject, oidOfComputedName } from '../catalog/object-names.ts';
import { PRIVILEGE_TESTS } from '../catalog/privilege-tests.ts';
import { columnKey, RELATION_FUNCTIONS } from '../catalog/relations.ts';
import { SPELLING } from '../catalog/spelling.ts';
import { STANDARD_SIZES } from '../catalog/standard-sizes.ts';
import { type Fact, INDEX_COLUMN_KEYS } from '../catalog/system-catalog.ts';
import { definedTypeFacts, formatType, typeNames } from '../catalog/type-names.ts';
import { call, constantOf, FALSE, integerLiteral, isNull, literal, raise, TRUE, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition, define } from '../definition.ts';
import { arrayOf } from '../types/categories.ts';

/** A function of constants alone. It is NULL if one of them is. */
function ofConstants(
  signature: string,
  type: SqlType,
  expand: (build: Builder, ...values: string[]) => Expression,
): Definition {
  return expanding(signature, (build, ...args) => {
    const values = args.map((arg) => constant(define(signature).name, arg));
    return values.every((value) => value !== null) ? expand(build, ...values) : literal(type, null);
  });
}

function setting(build: Builder, name: string, missingOk = 'false'): Expression {
  const value = catalogOf(build).setting(name);
  if (value === undefined && isPostgresSetting(name)) throw unsupported(`parameter "${name}"`);
  if (value !== undefined || missingOk === 'true') return literal(TEXT, value ?? null);
  // A view or a default may name one that will only be set later.
  return raise('42704', `unrecognized configuration parameter "${name}"`, TEXT);
}

function anySetting(build: Builder, name: Expression, missingOk: Expression): Expression {
  const lenient = constant('current_setting', missingOk);
  if (lenient === null || constantOf(name) === null) return literal(TEXT, null);
  if (name.kind === 'literal') return setting(build, String(name.value), lenient);
  const value = lookUp(catalogOf(build).settings(), build.call('lower', name), TEXT);
  const problem = build.call('concat', textLiteral('unrecognized configuration parameter "'), name, textLiteral('"'));
  return lenient === 'true'
    ? value
    : build.call('coalesce', value, build.call('case', isNull(name), value, raise('42704', problem, TEXT)));
}

function description(fact: 'description' | 'shared description'): Expand {
  return (build, oid, catalog) => {
    const isThere = build.call('=', factOf(build, `${fact} catalog`, oid), catalog);
    return build.call('case', isThere, factOf(build, fact, oid), literal(TEXT, null));
  };
}

function columnDescription(build: Builder, oid: Expression, position: Expression): Expression {
  const inRange = build.call('=', build.call('&', position, integerLiteral(INDEX_COLUMN_KEYS - 1)), position);
  return build.call(
    'case',
    inRange,
    factOf(build, 'column description', columnKey(build, oid, position)),
    literal(TEXT, null),
  );
}

const OBJECT_TEXTS: Readonly<Record<string, Fact>> = {
  pg_get_functiondef: 'function definition',
  pg_get_function_arguments: 'function arguments',
  pg_get_function_identity_arguments: 'function identity arguments',
  pg_get_function_result: 'function result',
  pg_get_function_sqlbody: 'function body',
  pg_get_statisticsobjdef: 'statistics definition',
  pg_get_statisticsobjdef_columns: 'statistics columns',
};

/** By the word for each kind in `pg_…_is_visible`. Without a fact, there is nothing of that kind. */
const VISIBLE: Readonly<Record<string, Fact | undefined>> = {
  table: 'visible',
  function: 'function visible',
  operator: 'operator visible',
  opclass: 'opclass visible',
  opfamily: 'opfamily visible',
  collation: 'collation visible',
  statistics_obj: 'statistics visible',
  ...Object.fromEntries(
    ['conversion', 'ts_config', 'ts_dict', 'ts_parser', 'ts_template'].map((kind) => [kind, undefined]),
  ),
};

function typeIsVisible(build: Builder, oid: Expression): Expression {
  const builtin = build.call('case', isNull(lookUp(typeNames(), oid, TEXT)), literal(BOOLEAN, null), TRUE);
  return build.call('coalesce', lookUp(definedTypeFacts(build, 'type visible'), oid, BOOLEAN), builtin);
}

const ENCODING = literal(NAME, 'UTF8');

/** What they read is fixed for a statement, as the session's facts are. An OID is passed as a `bigint`. */
export const CATALOG: readonly Definition[] = [
  LOOK_UP,
  ofConstants('current_schemas(boolean): text[]', arrayOf(TEXT), (build, implicit) => {
    const names = catalogOf(build).searchPath(implicit === 'true');
    return call('array', names.map(textLiteral), arrayOf(TEXT));
  }),
  alias('current_setting(text): text', 'current_setting', FALSE),
  expanding('current_setting(text, boolean): text', anySetting),
  ...(['regclass', 'regnamespace', 'regrole', 'regtype', 'regproc', 'regprocedure'] as const).map((domain) => {
    const type: SqlType = { kind: 'integer', domain };
    return expanding(`to_${domain}(text): ${domain}`, (build, name) => {
      if (name.kind !== 'literal') return call('cast', [oidOfComputedName(build, domain, name)], type);
      const oid = name.value === null ? undefined : findObject(build, domain, String(name.value));
      return literal(type, oid === undefined ? null : BigInt(oid));
    });
  }),
  ...SPELLING,
  expanding('format_type(bigint, integer): text', formatType),
  ...ENCODINGS,
  expanding('pg_describe_object(bigint, bigint, integer): text', describeObject),
  expanding('getdatabaseencoding(): text', () => ENCODING),
  expanding('pg_client_encoding(): text', (build) => build.cast(setting(build, 'client_encoding'), NAME)),
  expanding('pg_is_in_recovery(): boolean', () => FALSE),
  expanding('pg_my_temp_schema(): bigint', (build) =>
    literal(OID, BigInt([...catalogOf(build).facts('temporary schema').keys()][0] ?? 0)),
  ),
  // Another session's is not listed.
  expanding('pg_is_other_temp_schema(bigint): boolean', (build, oid) => build.call('<>', oid, oid)),
  expanding('pg_get_userbyid(bigint): text', (build, oid) => {
    const unknown = build.call('||', build.call('||', textLiteral('unknown (OID='), oid), textLiteral(')'));
    return build.call('coalesce', factOf(build, 'user name', oid), unknown);
  }),
  ...RELATION_FUNCTIONS,
  ...Object.entries(VISIBLE).map(([kind, fact]) =>
    expanding(`pg_${kind}_is_visible(bigint): boolean`, (build, oid) =>
      fact ? factOf(build, fact, oid, BOOLEAN) : literal(BOOLEAN, null),
    ),
  ),
  expanding('pg_type_is_visible(bigint): boolean', typeIsVisible),
  ...Object.entries(OBJECT_TEXTS).map(([name, fact]) =>
    expanding(`${name}(bigint): text`, (build, oid) => factOf(build, fact, oid)),
  ),
  expanding('pg_get_function_arg_default(bigint, integer): text', (build, oid, position) =>
    factOf(build, 'function default', columnKey(build, oid, position)),
  ),
  ...PRIVILEGE_TESTS,
  ...ACCESS_LISTS,
  expanding('obj_description(bigint): text', (build, oid) => factOf(build, 'description', oid)),
  expanding('obj_description(bigint, text): text', description('description')),
  expanding('col_description(bigint, integer): text', columnDescription),
  expanding('shobj_description(bigint, text): text', description('shared description')),
  ...STANDARD_SIZES,
  define('information_schema._pg_expandarray(integer[]): setof record', {
    type: () => ({ kind: 'array', element: { kind: 'integer' }, domain: 'record' }),
    kernel: 'list_transform($1, lambda e, i: [e, i::INTEGER])',
    colonnade: undefined,
    safe: true,
  }),
];
