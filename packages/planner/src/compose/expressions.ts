import { BIGINT, BOOLEAN } from '@colonnade/catalog';
import { type AggregateCall, type Call, type ColumnMaker, type Expression, FALSE, literal, not } from '@colonnade/sql';
import { type Item, passOn } from './operators.ts';

export function compared(name: string, left: Expression, right: Expression): Call {
  return { kind: 'call', name, args: [left, right], type: BOOLEAN };
}

export function conditional(condition: Expression, result: Expression, otherwise?: Expression): Call {
  const { type } = result;
  return { kind: 'call', name: 'case', args: [condition, result, otherwise ?? literal(type, null)], type };
}

export function coalesced(value: Expression, fallback: Expression): Call {
  return { kind: 'call', name: 'coalesce', args: [value, fallback], type: value.type };
}

export const isNotTrue = (condition: Expression): Expression => not(coalesced(condition, FALSE));

export const exceeds = (count: Expression, limit: bigint): Call => compared('>', count, literal(BIGINT, limit));

export function countOf(filter?: Expression): AggregateCall {
  return { name: 'count', args: [], type: BIGINT, distinct: false, filter, order: [] };
}

/** An item that gives the expression as a column, which is a new one unless the expression is one already. */
export function named(expression: Expression, name: string, newColumn: ColumnMaker): Item {
  return expression.kind === 'column' ? passOn(expression) : { column: newColumn(name, expression.type), expression };
}
