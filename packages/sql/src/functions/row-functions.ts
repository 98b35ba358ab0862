// The functions that give several columns. Each yields one document for a row, and a column is an expression over that.
import { descriptionOf, JSON_TYPE, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../plan/expression.ts';
import { coerceWith } from './coerce.ts';
import { integerLiteral, textLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import { baseType, elementOf, isString } from './types/categories.ts';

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

export const ROW_FUNCTIONS = new Map<string, RowFunction>(
  ['json', 'jsonb'].flatMap((type) => [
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
