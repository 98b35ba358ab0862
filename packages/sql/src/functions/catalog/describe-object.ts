// `pg_describe_object`, for the kinds of object that have names of their own.
import { TEXT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { catalogShape } from '../../postgres/catalog-shapes.ts';
import { integerLiteral, isNull, literal, raise, textLiteral } from '../constructors.ts';
import type { Builder } from '../definition.ts';
import { factOf } from './look-up.ts';
import { columnKey } from './relations.ts';
import { nameOfType } from './type-names.ts';

export function describeObject(build: Builder, catalog: Expression, oid: Expression, column: Expression): Expression {
  const joined = (...parts: (string | Expression)[]): Expression =>
    parts
      .map((part) => (typeof part === 'string' ? textLiteral(part) : part))
      .reduce((text, part) => build.call('||', text, part));
  const relation = joined(factOf(build, 'relation noun', oid), ' ', factOf(build, 'regclass name', oid));
  const ofColumn = joined('column ', factOf(build, 'column name', columnKey(build, oid, column)), ' of ', relation);
  const texts = {
    pg_class: build.call('case', build.call('=', column, integerLiteral(0)), relation, ofColumn),
    pg_type: joined('type ', nameOfType(build, oid)),
    pg_proc: joined('function ', factOf(build, 'regprocedure name', oid)),
    pg_namespace: joined('schema ', factOf(build, 'regnamespace name', oid)),
    pg_constraint: joined('constraint ', factOf(build, 'constraint name', oid)),
    pg_authid: joined('role ', factOf(build, 'user name', oid)),
    pg_database: joined('database ', factOf(build, 'database name', oid)),
    pg_foreign_server: joined('server ', factOf(build, 'server name', oid)),
    pg_foreign_data_wrapper: joined('foreign-data wrapper ', factOf(build, 'wrapper name', oid)),
  };
  const arms = Object.entries(texts).flatMap(([name, text]) => [
    build.call('=', catalog, integerLiteral(present(catalogShape(name)).oid)),
    text,
  ]);
  const other = raise('0A000', 'pg_describe_object of this kind of object is not supported', TEXT);
  return build.call('case', isNull(catalog), literal(TEXT, null), ...arms, other);
}
