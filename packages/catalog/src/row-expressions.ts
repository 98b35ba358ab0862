// The SQL over one row that a table's definition holds, wherever that is.

import type { Index, KeyPart, RowExpression, Table } from './tables.ts';

export type ExpressionMap = <Kept extends RowExpression>(expression: Kept) => Kept;

const mapParts = (parts: readonly KeyPart[], map: ExpressionMap): KeyPart[] =>
  parts.map((part) => (part.expression ? { ...part, expression: map(part.expression) } : part));

function mapIndexExpressions(index: Index, map: ExpressionMap): Index {
  const { parts, where } = index;
  return { ...index, ...(parts && { parts: mapParts(parts, map) }), ...(where && { where: map(where) }) };
}

export function mapRowExpressions<Some extends Table>(table: Some, map: ExpressionMap): Some {
  const whole: Table = table;
  const key = 'partitionBy' in whole ? whole.partitionBy : undefined;
  return {
    ...table,
    ...(key?.parts && { partitionBy: { ...key, parts: mapParts(key.parts, map) } }),
    columns: whole.columns.map((column) =>
      column.generated ? { ...column, generated: map(column.generated) } : column,
    ),
    ...('checks' in whole && { checks: whole.checks.map(map) }),
    ...('indexes' in whole && { indexes: whole.indexes.map((index) => mapIndexExpressions(index, map)) }),
  };
}

export function rowExpressionsOf(table: Table): RowExpression[] {
  const found: RowExpression[] = [];
  mapRowExpressions(table, (expression) => {
    found.push(expression);
    return expression;
  });
  return found;
}
