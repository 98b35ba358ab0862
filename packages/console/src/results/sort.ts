import type { SqlResult } from '@colonnade/protocol';
import { isMoment, isNumeric, millisecondsOf, secondsOf } from '../values.ts';

export interface Order {
  readonly column: number;
  readonly way: 'ascending' | 'descending';
}

type Compare = (a: string, b: string) => number;

const DECIMAL = /^-?\d+(\.\d+)?$/;
const byText: Compare = new Intl.Collator('en-US').compare;

/** Presses on one heading go up, down, and back to the query's order. */
export function nextOrder(order: Order | undefined, column: number): Order | undefined {
  if (order?.column !== column) return { column, way: 'ascending' };
  return order.way === 'ascending' ? { column, way: 'descending' } : undefined;
}

/** By all their digits, which a double may not hold. NaN is the greatest, as in PostgreSQL. */
function byNumber(a: string, b: string): number {
  if (!DECIMAL.test(a) || !DECIMAL.test(b)) return Number(a) - Number(b) || Number(a === 'NaN') - Number(b === 'NaN');
  const scaled = (text: string): bigint => {
    const [whole, fraction = ''] = text.split('.');
    return BigInt(whole + fraction.padEnd(Math.max(a.length, b.length), '0'));
  };
  return Number(scaled(a) - scaled(b));
}

function comparisonOf(type: string): Compare {
  if (isNumeric(type) || type === 'oid') return byNumber;
  if (isMoment(type)) return (a, b) => millisecondsOf(a) - millisecondsOf(b) || byText(a, b);
  return type === 'interval' ? (a, b) => secondsOf(a) - secondsOf(b) : byText;
}

/** NULL is last either way. */
export function sorted(result: SqlResult, { column, way }: Order): SqlResult {
  const compare = comparisonOf(result.columns[column]?.type ?? '');
  const rows = result.rows.toSorted(({ [column]: a = null }, { [column]: b = null }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return way === 'ascending' ? compare(a, b) : compare(b, a);
  });
  return { ...result, rows };
}
