// The functions that give several columns. Each yields one document for a row, and a column is an expression over that.

import { descriptionOf, JSON_TYPE, rowType, type SqlType } from '@colonnade/catalog';
import type { Expression } from '../plan/expression.ts';
import { optionColumns, privilegeColumns } from './catalog/access-lists.ts';
import { coerceWith } from './coerce.ts';
import { integerLiteral, literal, textLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import { populated } from './rows/json.ts';
import { fieldAt } from './rows/values.ts';
import { baseType, isString } from './types/categories.ts';

export interface RowFunction {
  /** The entry of the function table that gives the documents. Without one, it fills a row that it is given. */
  readonly documents?: string;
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

export const ROW_FUNCTIONS = new Map<string, RowFunction>([
  ['aclexplode', { documents: 'aclexplode', columns: privilegeColumns }],
  ['pg_options_to_table', { documents: 'pg_options_to_table', columns: optionColumns }],
  ...['json', 'jsonb'].flatMap((type): [string, RowFunction][] => [
    [`${type}_each`, pairs(`${type}_each`, '->')],
    [`${type}_each_text`, pairs(`${type}_each`, '->>')],
    [`${type}_to_record`, { documents: `${type}_to_record` }],
    [`${type}_to_recordset`, { documents: `${type}_to_recordset` }],
    [`${type}_populate_record`, {}],
    [`${type}_populate_recordset`, {}],
  ]),
]);

/** A field is read from its text, so one that is too long for its type is an error, and is not cut. */
export function fieldOfRecord(build: Builder, record: Expression, name: string, type: SqlType): Expression {
  if (type.kind === 'array' || type.kind === 'row')
    return fieldAt(populated(build, literal(rowType([{ name, type }]), null), record, false), 0);
  const value = build.cast(build.call('->', record, textLiteral(name)), JSON_TYPE);
  const text = build.call(descriptionOf(type).holdsJson ? 'scalar field of JSON' : 'scalar field', value);
  return coerceWith(build.cast(text, isString(type) ? baseType(type) : type), type, 'assignment', build);
}
