import {
  type AggregateCall,
  type Call,
  canFail,
  canLeak,
  type Expression,
  expressionsOf,
  inputsOf,
  isVolatile,
  operandsOf,
  type Plan,
} from '@colonnade/sql';
import { childrenOf, hasSubquery } from './children.ts';
import { memoized } from './memoized.ts';

function someCall(expression: Expression, test: (call: Call) => boolean, inPlan: (plan: Plan) => boolean): boolean {
  const below = (operand: Expression): boolean => someCall(operand, test, inPlan);
  if (expression.kind === 'call') return test(expression) || expression.args.some(below);
  return expression.kind === 'subquery' && (inPlan(expression.plan) || operandsOf(expression).some(below));
}

export function isVolatileExpression(expression: Expression): boolean {
  return someCall(expression, isVolatile, isVolatilePlan);
}

export const isVolatilePlan: (plan: Plan) => boolean = memoized(
  (plan) => expressionsOf(plan).some(isVolatileExpression) || inputsOf(plan).some(isVolatilePlan),
);

/** With no subquery and no volatile call, it may be moved, or computed again. */
export function isMovable(expression: Expression): boolean {
  return !hasSubquery(expression) && !isVolatileExpression(expression);
}

/** Whether some row could make it raise an error. A subquery is assumed to. */
export function mayFail(expression: Expression): boolean {
  return someCall(expression, canFail, () => true);
}

/** Whether it could tell anything of a row that it is evaluated on, but by its value. A subquery is assumed to. */
export function mayLeak(expression: Expression): boolean {
  return someCall(expression, canLeak, () => true);
}

/** Whether every evaluation gives the same rows, so that each site may compute a copy for itself. */
export const isRepeatable: (plan: Plan) => boolean = memoized(
  (plan) => !isVolatilePlan(plan) && !dependsOnArrivalOrder(plan) && childrenOf(plan).every(isRepeatable),
);

const RANKS = new Set(['rank', 'dense_rank', 'percent_rank', 'cume_dist']);

function dependsOnArrivalOrder(plan: Plan): boolean {
  switch (plan.kind) {
    case 'sort':
      return plan.limit !== undefined || plan.offset !== undefined;
    case 'aggregate':
      return !plan.aggregates.every((item) => isExact(item.call));
    case 'window':
      return !plan.functions.every(
        ({ call, frame }) => RANKS.has(call.name) || (isExact(call) && frame?.unit !== 'rows'),
      );
    default:
      return false;
  }
}

const EXACT = new Set(['count', 'min', 'max', 'bool_and', 'bool_or', 'grouping']);

/** A floating-point sum is not: its last digits depend on the order of the rows. */
function isExact({ name, args }: AggregateCall): boolean {
  if (name !== 'sum' && name !== 'avg') return EXACT.has(name);
  return args.every(({ type }) => type.kind !== 'real' && type.kind !== 'double' && type.kind !== 'numeric');
}
