export { describeAggregate, describeExpression } from './describe.ts';
export { canPrint, printPlan } from './plan.ts';
