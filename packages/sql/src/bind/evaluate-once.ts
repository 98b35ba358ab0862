// `CASE random() WHEN …` reads its operand many times and must evaluate it once. Its first use is bound as a marker
// that pairs it with a column, and its other uses as that column. The finished plan computes the column below.

import { present, unsupported } from '@colonnade/protocol';
import { checkLimit } from '../limits.ts';
import type { Call, Column, Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { mapExpressions, mapOperands } from '../plan/traverse.ts';
import { extend } from './operators.ts';
import { ONCE } from './terms.ts';

export function evaluateOnce(column: Column, operand: Expression): Call {
  return { kind: 'call', name: ONCE, args: [column, operand], type: column.type };
}

export function computeMarked(plan: Plan): Plan {
  const marked: { column: Column; expression: Expression }[] = [];
  const unmark = (marker: Expression): Expression => {
    const expression = mapOperands(marker, unmark);
    if (expression.kind !== 'call' || expression.name !== ONCE) return expression;
    const column = expression.args[0] as Column;
    marked.push({ column, expression: present(expression.args[1]) });
    return column;
  };
  const unmarked = mapExpressions(plan, unmark);
  if (marked.length === 0) return plan;
  checkLimit('planDepth', marked.length);
  if (unmarked.kind !== 'filter' && unmarked.kind !== 'project') {
    throw unsupported('a volatile operand of CASE, BETWEEN or IN within a join condition, VALUES or a table function');
  }
  return { ...unmarked, input: marked.reduce((input, item) => extend(input, [item]), unmarked.input) };
}
