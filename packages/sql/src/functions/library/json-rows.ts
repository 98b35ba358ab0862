// The functions that give several columns. Each yields one document for a row, and a column is an expression over that.
import { descriptionOf, JSON_TYPE, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../../plan/expression.ts';
import { coerceWith } from '../coerce.ts';
import { integerLiteral, textLiteral } from '../constructors.ts';
import { type Builder, type Definition, define } from '../definition.ts';
import { baseType, elementOf, isString } from '../types/categories.ts';

export interface RowFunction {
  /** The entry of the function table that gives the documents. */
  readonly documents: string;
  /** Without these, a column definition list must say what they are. */
  readonly columns?: (build: Builder, document: Expression) => Record<string, Expression>;
}

const pairs = (documents: string, operator: string): RowFunction => ({
  documents,
  columns: (build, pair) => ({
    key: build.call('->>', pair, integerLiteral(0)),
    value: build.call(operator, pair, integerLiteral(1)),
  }),
});

const TYPES = ['json', 'jsonb'];

export const ROW_FUNCTIONS = new Map<string, RowFunction>(
  TYPES.flatMap((type) => [
    [`${type}_each`, pairs(`${type}_each`, '->')],
    [`${type}_each_text`, pairs(`${type}_each`, '->>')],
    [`${type}_to_record`, { documents: `${type}_to_record` }],
    [`${type}_to_recordset`, { documents: `${type}_to_recordset` }],
  ]),
);

/** A field is read from its text, so one that is too long for its type is an error, and is not cut. */
export function fieldOfRecord(build: Builder, record: Expression, name: string, type: SqlType): Expression {
  const value = build.cast(build.call('->', record, textLiteral(name)), JSON_TYPE);
  const holdsJson = descriptionOf(elementOf(type)).holdsJson === true;
  const text = build.call(`${type.kind === 'array' ? 'array' : 'scalar'} field${holdsJson ? ' of JSON' : ''}`, value);
  return coerceWith(build.cast(text, isString(elementOf(type)) ? baseType(type) : type), type, 'assignment', build);
}

export const JSON_ROWS: readonly Definition[] = [
  ...TYPES.flatMap((type) => [
    define(`${type}_each(${type}): setof ${type}`, { internal: true }),
    define(`${type}_to_record(${type}): ${type}`, { internal: true, kernel: `pg_${type}_record($1)` }),
    define(`${type}_to_recordset(${type}): setof ${type}`, { internal: true }),
  ]),
  ...Object.entries({ scalar: 'pg_json_field', array: 'pg_json_array_field' }).flatMap(([shape, kernel]) => [
    define(`${shape} field(json): text`, { internal: true, kernel: `${kernel}($1, false)` }),
    define(`${shape} field of JSON(json): text`, { internal: true, kernel: `${kernel}($1, true)` }),
  ]),
];
