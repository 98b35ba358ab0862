export * from './bind/context.ts';
export * from './plan/expression.ts';
export * from './plan/plan.ts';
export * from './plan/traverse.ts';
export * from './statement.ts';
