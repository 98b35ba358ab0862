// Indexes and keys written back as SQL.

import { type Index, type KeyPart, keyPartsOf, type RowExpression, type Table, valueOfPart } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import type { BindingContext } from '../../session/contexts.ts';
import { checkText } from '../written-text.ts';

type Columns = Pick<Table, 'columns'>;

/** Whether the text's last parenthesis closes its first. */
function endsWithItsFirst(sql: string): boolean {
  const marks = sql.replaceAll(/'[^']*'|"[^"]*"/g, '').match(/[()]/g) ?? [];
  let depth = 0;
  const closed = marks.findIndex((mark) => {
    depth += mark === '(' ? 1 : -1;
    return depth === 0;
  });
  return sql.endsWith(')') && closed === marks.length - 1;
}

const isCall = (sql: string): boolean => /^[\w.]+\(/.test(sql) && !/^not\(/i.test(sql) && endsWithItsFirst(sql);

export const bare = (sql: string): string =>
  sql.startsWith('(') && endsWithItsFirst(sql) && !/^\(\s*(select|with|values)\b/i.test(sql)
    ? bare(sql.slice(1, -1).trim())
    : sql;

/** As PostgreSQL writes an operator. A call or a name needs none. */
export const parenthesized = (sql: string): string =>
  isCall(bare(sql)) || /^\w+$/.test(bare(sql)) ? bare(sql) : `(${bare(sql)})`;

export const checkDefinition = (sql: string, pretty: boolean): string =>
  `CHECK (${(pretty ? bare : parenthesized)(sql)})`;

export function expressionText(context: BindingContext, expression: RowExpression, table: Columns): string {
  return parenthesized(checkText(context, expression, table));
}

export function partValueText(context: BindingContext, part: KeyPart, table: Columns): string {
  if (!part.expression) return quoteIfNeeded(valueOfPart(table, part).name);
  const sql = expressionText(context, part.expression, table);
  return isCall(sql) ? sql : `(${sql})`;
}

export function partText(context: BindingContext, part: KeyPart, table: Columns): string {
  const { collation, operatorClass, descending = false, nullsFirst = false } = part;
  const nulls = nullsFirst !== descending && `NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
  const words = [
    partValueText(context, part, table),
    collation && `COLLATE ${collation}`,
    operatorClass,
    descending && 'DESC',
    nulls,
  ];
  return words.filter(Boolean).join(' ');
}

export function keyText(context: BindingContext, index: Index, table: Columns): string {
  const list = (parts: readonly KeyPart[]): string =>
    `(${parts.map((part) => partText(context, part, table)).join(', ')})`;
  const included = index.include ? ` INCLUDE ${list(index.include.map((column) => ({ column })))}` : '';
  return list(keyPartsOf(index)) + included;
}

/** All that follows the name of the table. */
export function indexText(context: BindingContext, index: Index, table: Columns): string {
  const { method = 'btree', nullsNotDistinct, parameters, where } = index;
  const options = Object.entries(parameters ?? {}).map(
    ([name, value]) => `${name}=${quoteIfNeeded(value) === value ? value : quoteText(value)}`,
  );
  return [
    `USING ${method} ${keyText(context, index, table)}`,
    nullsNotDistinct && 'NULLS NOT DISTINCT',
    parameters && `WITH (${options.join(', ')})`,
    where && `WHERE ${expressionText(context, where, table)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
