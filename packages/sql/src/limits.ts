import { ColonnadeError } from '@colonnade/protocol';

/** docs/reference/limits.md states these. They keep every later stage within its stack, and planning within a moment. */
export const LIMITS = {
  statementBytes: { most: 16 * 1024 * 1024, code: '54000', of: 'bytes' },
  script: { most: 100_000, code: '54000', of: 'others sent with it' },
  tokens: { most: 50_000, code: '54001', of: 'tokens outside its lists of constants' },
  nesting: { most: 200, code: '54001', of: 'levels of nesting' },
  planDepth: { most: 300, code: '54001', of: 'levels of operators, with its views and CTEs expanded' },
  joins: { most: 100, code: '54001', of: 'joins' },
  queries: { most: 1000, code: '54001', of: 'query blocks' },
  expansion: { most: 200_000, code: '54001', of: 'terms from views and repeated operands' },
  groupingSets: { most: 4096, code: '54001', of: 'grouping sets' },
  parameters: { most: 65_535, code: '54000', of: 'parameters' },
  selectList: { most: 1664, code: '54011', of: 'columns in a select list' },
  tableColumns: { most: 1600, code: '54011', of: 'columns in a table' },
  rowFields: { most: 10_000, code: '54011', of: 'fields in a row, with those of the rows within it' },
  rowDepth: { most: 16, code: '54001', of: 'levels of rows within rows' },
} as const;

export type Limit = keyof typeof LIMITS;

export function overLimit(limit: Limit): ColonnadeError {
  const { most, code, of } = LIMITS[limit];
  return new ColonnadeError(code, `a statement can have at most ${most} ${of}`);
}

export function checkLimit(limit: Limit, amount: number): void {
  if (amount > LIMITS[limit].most) throw overLimit(limit);
}
