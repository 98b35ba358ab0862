// `has_table_privilege` and its kin.
import { BIGINT, BOOLEAN, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { FALSE, integerLiteral, isNull, literal, or, raise, textLiteral } from '../constructors.ts';
import type { Builder, Definition } from '../definition.ts';
import { isString } from '../types/categories.ts';
import { expanding, oidOf } from './arguments.ts';
import { catalogOf, columnKeysByName, factOf, lookUp } from './look-up.ts';
import { columnKey } from './relations.ts';
import type { ColumnSecurable, Securable } from './system-catalog.ts';

const OF_COLUMNS = ['select', 'insert', 'update', 'references'];

const TESTS: Readonly<Record<string, readonly [Securable, readonly string[]]>> = {
  has_table_privilege: ['regclass', [...OF_COLUMNS, 'delete', 'truncate', 'trigger']],
  has_sequence_privilege: ['regclass', ['usage', 'select', 'update']],
  has_schema_privilege: ['regnamespace', ['usage', 'create']],
  has_database_privilege: ['database', ['create', 'connect', 'temporary', 'temp']],
  has_function_privilege: ['regprocedure', ['execute']],
  has_type_privilege: ['regtype', ['usage']],
  has_server_privilege: ['server', ['usage']],
  has_foreign_data_wrapper_privilege: ['wrapper', ['usage']],
  has_language_privilege: ['language', ['usage']],
  has_tablespace_privilege: ['tablespace', ['create']],
  pg_has_role: ['regrole', ['member', 'usage']],
};

const UNKNOWN = literal(BOOLEAN, null);
const GIVEN = ['bigint', 'text'];

interface Question {
  readonly kind: Securable | ColumnSecurable;
  readonly known: readonly string[];
  readonly oid: Expression;
  readonly list: Expression;
}

const withOptions = (known: readonly string[]): string[] =>
  known.flatMap((name) => [
    name,
    `${name} with grant option`,
    ...(known.includes('member') ? [`${name} with admin option`] : []),
  ]);

function answerFor(build: Builder, { kind, known, oid, list }: Question, role?: number): Expression {
  const has = (privilege: string): Expression => lookUp(catalogOf(build).allowed(kind, privilege, role), oid, BOOLEAN);
  if (list.kind !== 'literal') {
    const wanted = build.call('lower', build.call('btrim', list));
    const arms = known.flatMap((name) => [build.call('=', wanted, textLiteral(name)), has(name)]);
    const other = raise(
      '0A000',
      'a list of privileges that is not constant is not supported, only one privilege',
      BOOLEAN,
    );
    return build.call('case', isNull(list), UNKNOWN, ...arms, other);
  }
  if (list.value === null) return UNKNOWN;
  const wanted = String(list.value)
    .split(',')
    .map((privilege) => privilege.trim().toLowerCase());
  const stray = wanted.find((privilege) => !withOptions(known).includes(privilege));
  if (stray !== undefined) throw new ColonnadeError('22023', `unrecognized privilege type: "${stray}"`);
  return or(wanted.map(has));
}

function answer(build: Builder, question: Question, user?: Expression): Expression {
  if (!user) return answerFor(build, question);
  if (user.kind === 'literal' && user.value === 'public') return answerFor(build, question, 0);
  const role = oidOf(build, 'regrole', user);
  if (role.kind === 'literal') return role.value === null ? UNKNOWN : answerFor(build, question, Number(role.value));
  const arms = catalogOf(build)
    .askable()
    .flatMap((oid) => [build.call('=', role, integerLiteral(oid)), answerFor(build, question, oid)]);
  const other = raise(
    '42501',
    'permission denied: only an admin may ask about the privileges of another role',
    BOOLEAN,
  );
  return build.call('case', isNull(role), UNKNOWN, ...arms, other);
}

/** What the table's grants allow, or else those of its columns. */
function ofTableOr(build: Builder, question: Question, oid: Expression, user?: Expression): Expression {
  const whole = answer(build, { ...question, kind: 'regclass', oid }, user);
  return or([whole, build.call('coalesce', answer(build, question, user), FALSE)]);
}

function ofSomeColumn(build: Builder, table: Expression, list: Expression, user?: Expression): Expression {
  const oid = oidOf(build, 'regclass', table);
  return ofTableOr(build, { kind: 'some column', known: OF_COLUMNS, oid, list }, oid, user);
}

function ofColumn(build: Builder, [table, column, list]: Expression[], user?: Expression): Expression {
  if (!table || !column || !list) return UNKNOWN;
  const oid = oidOf(build, 'regclass', table);
  const granted = (key: Expression): Expression =>
    ofTableOr(build, { kind: 'column', known: OF_COLUMNS, oid: key, list }, oid, user);
  if (!isString(column.type)) {
    const key = columnKey(build, oid, column);
    return build.call('case', isNull(factOf(build, 'column name', key)), UNKNOWN, granted(key));
  }
  const name = build.cast(column, TEXT);
  const both = build.call('concat', build.cast(oid, BIGINT), textLiteral(' '), name);
  const key = lookUp(columnKeysByName(build), both, BIGINT);
  return build.call('case', isNull(name), UNKNOWN, granted(key));
}

export const PRIVILEGE_TESTS: readonly Definition[] = [
  ...Object.entries(TESTS).flatMap(([name, [kind, known]]) => {
    const test = (build: Builder, object: Expression, list: Expression, user?: Expression): Expression =>
      answer(build, { kind, known, oid: oidOf(build, kind, object), list }, user);
    return GIVEN.flatMap((object) => [
      expanding(`${name}(${object}, text): boolean`, test),
      ...GIVEN.map((user) =>
        expanding(`${name}(${user}, ${object}, text): boolean`, (build, role, on, list) => test(build, on, list, role)),
      ),
    ]);
  }),
  ...GIVEN.flatMap((table) => [
    expanding(`has_any_column_privilege(${table}, text): boolean`, ofSomeColumn),
    ...GIVEN.map((user) =>
      expanding(`has_any_column_privilege(${user}, ${table}, text): boolean`, (build, role, on, list) =>
        ofSomeColumn(build, on, list, role),
      ),
    ),
  ]),
  ...GIVEN.flatMap((table) => ['integer', 'text'].map((column) => `${table}, ${column}, text`)).flatMap((rest) => [
    expanding(`has_column_privilege(${rest}): boolean`, (build, ...args) => ofColumn(build, args)),
    ...GIVEN.map((user) =>
      expanding(`has_column_privilege(${user}, ${rest}): boolean`, (build, role, ...args) =>
        ofColumn(build, args, role),
      ),
    ),
  ]),
];
