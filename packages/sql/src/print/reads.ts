import { canFail, isVolatile } from '../functions/table.ts';
import type { Column, Expression } from '../plan/expression.ts';
import { operandsOf } from '../plan/traverse.ts';

export interface Reads {
  /** Once for each mention. Those within a subquery's plan are not listed. */
  readonly columns: readonly Column[];
  readonly subquery: boolean;
  readonly volatile: boolean;
  readonly fallible: boolean;
}

export function readsOf(expressions: readonly Expression[]): Reads {
  const reads = { columns: [] as Column[], subquery: false, volatile: false, fallible: false };
  const visit = (expression: Expression): void => {
    if (expression.kind === 'column') reads.columns.push(expression);
    reads.subquery ||= expression.kind === 'subquery';
    reads.volatile ||= expression.kind === 'call' && isVolatile(expression);
    reads.fallible ||= expression.kind === 'call' && canFail(expression);
    operandsOf(expression).forEach(visit);
  };
  expressions.forEach(visit);
  return reads;
}
