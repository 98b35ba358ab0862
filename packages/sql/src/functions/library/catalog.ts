import { BIGINT, BOOLEAN, type SqlType, TEXT, UTF8_ENCODING } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { PLAIN_NAME, quotedKeywords, quoteIfNeeded } from '../../parse/keywords.ts';
import { quoteIdentifier } from '../../parse/names.ts';
import type { Expression } from '../../plan/expression.ts';
import { isPostgresSetting } from '../../postgres/lacking.ts';
import { catalogOf, factOf, lookUp } from '../catalog/look-up.ts';
import { findObject, oidOfObject, requireObject } from '../catalog/object-names.ts';
import { factSet, REGCLASS } from '../catalog/partition-sets.ts';
import { type Fact, INDEX_COLUMN_KEYS, type ObjectKind } from '../catalog/system-catalog.ts';
import { definedTypeFacts, formatType, TYPE_NAMES } from '../catalog/type-names.ts';
import { call, FALSE, integerLiteral, literal, raise, textLiteral } from '../constructors.ts';
import { alias, type Builder, type Definition, define } from '../definition.ts';
import { arrayOf, isString } from '../types/categories.ts';

type Expand = (build: Builder, ...args: Expression[]) => Expression;

const expanding = (signature: string, expand: Expand): Definition => define(signature, { expand });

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

function constant(name: string, argument: Expression): string | null {
  if (argument.kind !== 'literal') throw unsupported(`${name} with an argument that is not constant`);
  return argument.value === null ? null : String(argument.value);
}

function definitionText(build: Builder, fact: 'index' | 'constraint', oid: Expression, pretty: Expression): Expression {
  const form = (prefix: '' | 'pretty '): Expression => factOf(build, `${prefix}${fact} definition`, oid);
  return build.call('case', pretty, form('pretty '), form(''));
}

function indexDefinition(build: Builder, oid: Expression, position: Expression, pretty: Expression): Expression {
  const key = build.call('+', build.call('*', oid, integerLiteral(INDEX_COLUMN_KEYS)), position);
  const whole = build.call('=', position, integerLiteral(0));
  return build.call('case', whole, definitionText(build, 'index', oid, pretty), factOf(build, 'index column', key));
}

/** A table is named as in SQL, and any other object by its bare name. */
function oidOf(build: Builder, kind: ObjectKind, object: Expression): Expression {
  if (!isString(object.type)) return object;
  if (kind === 'regclass') return oidOfObject(build, kind, object);
  if (object.kind !== 'literal') return oidOfObject(build, kind, build.call('quote_ident', object));
  if (object.value === null) return literal(BIGINT, null);
  const name = quoteIdentifier(String(object.value));
  // Clients take PostgreSQL's predefined roles for granted. Nothing is known of them here.
  if (kind === 'regrole' && name.startsWith('"pg_') && !findObject(build, kind, name)) return literal(BIGINT, null);
  return integerLiteral(requireObject(build, kind, name));
}

/** In two forms: for an object's OID, and for its name. */
function ofObject(signature: string, kind: ObjectKind, fact: Fact, type = TEXT): Definition[] {
  return ['bigint', 'text'].map((given) =>
    expanding(signature.replace('object', given), (build, object) =>
      factOf(build, fact, oidOf(build, kind, object), type),
    ),
  );
}

function privilegeTests(name: string, kind: ObjectKind): Definition[] {
  const test = (build: Builder, object: Expression, list: Expression, user?: Expression): Expression => {
    const privileges = constant(name, list);
    const role = user && constant(name, oidOf(build, 'regrole', user));
    if (privileges === null || role === null) return literal(BOOLEAN, null);
    const wanted = privileges.split(',').map((privilege) => privilege.trim().toLowerCase());
    const allowed = catalogOf(build).allowed(kind, wanted, role === undefined ? undefined : Number(role));
    return lookUp(build, allowed, oidOf(build, kind, object), BOOLEAN);
  };
  return ['bigint', 'text'].flatMap((object) => [
    expanding(`${name}(${object}, text): boolean`, test),
    ...['bigint', 'text'].map((user) =>
      expanding(`${name}(${user}, ${object}, text): boolean`, (build, role, on, list) => test(build, on, list, role)),
    ),
  ]);
}

function setting(build: Builder, name: string, missingOk = 'false'): Expression {
  const value = catalogOf(build).setting(name);
  if (value === undefined && isPostgresSetting(name)) throw unsupported(`parameter "${name}"`);
  if (value !== undefined || missingOk === 'true') return literal(TEXT, value ?? null);
  // A view or a default may name one that will only be set later.
  return raise('42704', `unrecognized configuration parameter "${name}"`, TEXT);
}

function description(fact: 'description' | 'shared description'): Expand {
  return (build, oid, catalog) => {
    const isThere = build.call('=', factOf(build, `${fact} catalog`, oid), catalog);
    return build.call('case', isThere, factOf(build, fact, oid), literal(TEXT, null));
  };
}

function columnDescription(build: Builder, oid: Expression, position: Expression): Expression {
  const keys = integerLiteral(INDEX_COLUMN_KEYS);
  const inRange = build.call('=', build.call('&', position, integerLiteral(INDEX_COLUMN_KEYS - 1)), position);
  const key = build.call('+', build.call('*', oid, keys), position);
  return build.call('case', inRange, factOf(build, 'column description', key), literal(TEXT, null));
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

/** Colonnade has no rules or triggers, so no OID names one. */
const ABSENT = ['pg_get_ruledef(bigint, boolean): text', 'pg_get_triggerdef(bigint, boolean): text'];

/** What they read is fixed for a statement, as the session's facts are. An OID is passed as a `bigint`. */
export const CATALOG: readonly Definition[] = [
  ofConstants('current_schemas(boolean): text[]', arrayOf(TEXT), (build, implicit) => {
    const names = catalogOf(build).searchPath(implicit === 'true');
    return call('array', names.map(textLiteral), arrayOf(TEXT));
  }),
  ofConstants('current_setting(text): text', TEXT, setting),
  ofConstants('current_setting(text, boolean): text', TEXT, setting),
  expanding('set_config(text, text, boolean): text', () => {
    throw unsupported('set_config other than as an item of the outermost select list');
  }),
  ...(['regclass', 'regnamespace', 'regrole', 'regtype'] as const).map((domain) => {
    const type: SqlType = { kind: 'integer', domain };
    return ofConstants(`to_${domain}(text): ${domain}`, type, (build, name) => {
      const oid = findObject(build, domain, name);
      return literal(type, oid === undefined ? null : BigInt(oid));
    });
  }),
  define('quote_ident(text): text', {
    kernel: () => {
      const reserved = quotedKeywords().map((word) => `'${word}'`);
      const plain = `regexp_matches($1, '${PLAIN_NAME.source}') AND $1 NOT IN (${reserved.join(', ')})`;
      return `(CASE WHEN ${plain} THEN $1 ELSE '"' || replace($1, '"', '""') || '"' END)`;
    },
    fold: (_, name) => quoteIfNeeded(String(name)),
    safe: true,
  }),
  expanding('format_type(bigint, integer): text', formatType),
  expanding('pg_encoding_to_char(integer): text', (build, code) =>
    lookUp(build, new Map([[UTF8_ENCODING, 'UTF8']]), code, TEXT),
  ),
  expanding('pg_get_userbyid(bigint): text', (build, oid) => {
    const unknown = build.call('||', build.call('||', textLiteral('unknown (OID='), oid), textLiteral(')'));
    return build.call('coalesce', factOf(build, 'user name', oid), unknown);
  }),
  // The catalogs hold an expression as its text.
  expanding('pg_get_expr(text, bigint): text', (_, expression) => expression),
  expanding('pg_get_expr(text, bigint, boolean): text', (_, expression) => expression),
  ...ofObject('pg_get_viewdef(object): text', 'regclass', 'view definition'),
  ...ofObject('pg_get_viewdef(object, boolean): text', 'regclass', 'view definition'),
  ...ofObject('pg_get_partkeydef(object): text', 'regclass', 'partition key definition'),
  ...ofObject('pg_get_partition_constraintdef(object): text', 'regclass', 'partition constraint definition'),
  ...['bigint', 'text'].map((given) =>
    expanding(`pg_partition_ancestors(${given}): setof regclass`, (build, object) =>
      factSet(build, 'partition ancestors', oidOf(build, 'regclass', object), REGCLASS),
    ),
  ),
  alias('pg_get_indexdef(bigint): text', 'pg_get_indexdef', integerLiteral(0), FALSE),
  expanding('pg_get_indexdef(bigint, integer, boolean): text', indexDefinition),
  alias('pg_get_constraintdef(bigint): text', 'pg_get_constraintdef', FALSE),
  expanding('pg_get_constraintdef(bigint, boolean): text', (build, oid, pretty) =>
    definitionText(build, 'constraint', oid, pretty),
  ),
  expanding('pg_table_is_visible(bigint): boolean', (build, oid) => factOf(build, 'visible', oid, BOOLEAN)),
  expanding('pg_type_is_visible(bigint): boolean', (build, oid) =>
    lookUp(
      build,
      new Map([
        ...[...TYPE_NAMES.keys()].map((type) => [type, true] as const),
        ...definedTypeFacts(build, 'type visible'),
      ]),
      oid,
      BOOLEAN,
    ),
  ),
  expanding('pg_function_is_visible(bigint): boolean', (build, oid) => factOf(build, 'function visible', oid, BOOLEAN)),
  ...Object.entries(OBJECT_TEXTS).map(([name, fact]) =>
    expanding(`${name}(bigint): text`, (build, oid) => factOf(build, fact, oid)),
  ),
  ...ofObject('pg_relation_is_publishable(object): boolean', 'regclass', 'publishable', BOOLEAN),
  ...privilegeTests('has_table_privilege', 'regclass'),
  ...privilegeTests('has_sequence_privilege', 'regclass'),
  ...privilegeTests('has_schema_privilege', 'regnamespace'),
  ...privilegeTests('pg_has_role', 'regrole'),
  ...privilegeTests('has_database_privilege', 'database'),
  ...['pg_table_size', 'pg_relation_size', 'pg_total_relation_size'].flatMap((name) =>
    ofObject(`${name}(object): bigint`, 'regclass', 'bytes', BIGINT),
  ),
  ...ofObject('pg_database_size(object): bigint', 'database', 'bytes', BIGINT),
  expanding('obj_description(bigint): text', (build, oid) => factOf(build, 'description', oid)),
  expanding('obj_description(bigint, text): text', description('description')),
  expanding('col_description(bigint, integer): text', columnDescription),
  expanding('shobj_description(bigint, text): text', description('shared description')),
  ...ABSENT.map((signature) => expanding(signature, () => literal(TEXT, null))),
  define('information_schema._pg_expandarray(integer[]): setof record', {
    type: () => ({ kind: 'array', element: { kind: 'integer' }, domain: 'record' }),
    kernel: 'list_transform($1, lambda e, i: [e, i::INTEGER])',
    colonnade: undefined,
    safe: true,
  }),
];
