// Between rows and JSON.
import { fieldsOf, JSON_TYPE, type RowType, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { call, literal, textLiteral } from '../constructors.ts';
import type { Builder, Template } from '../definition.ts';
import { kernelFunction } from '../values/formula.ts';
import { sessionZoneName } from '../values/time-zone.ts';
import { fieldSql, valueType, withRow } from './row-sql.ts';

const quoted = kernelFunction<string>('pg_json_string($1)', 'VARCHAR');

export function rowJsonSql(sql: string, type: RowType, jsonSql: (sql: string, type: SqlType) => Template): Template {
  const fields = fieldsOf(type);
  const keys = fields.map(({ name }) => `decode(unhex('${Buffer.from(quoted(name)).toString('hex')}'))`);
  return withRow(sql, (row) => {
    const values = fields.map(({ type: own }, at) =>
      own.domain === 'oid'
        ? `pg_json_string(pg_row_part_text(${row}, ${at}))`
        : jsonSql(fieldSql(row, at, own), valueType(own)),
    );
    return `pg_row_json([${keys.join(', ')}]::VARCHAR[], [${values.join(', ')}]::VARCHAR[])`;
  });
}

/** The same, without making the row. */
export function jsonOfMembers(build: Builder, type: RowType, members: readonly Expression[]): Expression {
  const array = (items: Expression[]): Expression => call('array', items, { kind: 'array', element: JSON_TYPE });
  const keys = fieldsOf(type).map(({ name }) => literal(JSON_TYPE, quoted(name)));
  return build.call('json row', array(keys), array(members.map((member) => build.call('to_json', member))));
}

/** A row for a JSON object, or one for each of an array of them. `base` has the fields that an object lacks. */
export function populated(build: Builder, base: Expression, json: Expression, each: boolean): Expression {
  const zone = textLiteral(sessionZoneName(build.environment.timeZone));
  return call(each ? 'populate rows' : 'populate row', [base, build.cast(json, JSON_TYPE), zone], base.type);
}
