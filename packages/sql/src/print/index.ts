export { CLUSTER_SYNTAX, COLONNADE_SYNTAX, tableSource } from './colonnade-syntax.ts';
export { describeAggregate, describeExpression } from './describe.ts';
export { printPlan } from './plan.ts';
export * from './remote-dialect.ts';
export type { Syntax } from './syntax.ts';
