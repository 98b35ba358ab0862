import { present } from '@colonnade/protocol';
import { stackedSql } from '../functions/array-sql.ts';
import { and, or } from '../functions/constructors.ts';
import type { Template } from '../functions/definition.ts';
import { COMPARISON_OPERATORS } from '../functions/library/comparisons.ts';
import { useOf } from '../functions/types/keys.ts';
import type { Call, Column, Expression, Subquery } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { columnsOf, someTerm, someTermOfPlan } from '../plan/traverse.ts';
import { isConstant, isIntervalConstant, unmergeable } from './equal-intervals.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import type { Sql } from './syntax.ts';
import { fillTemplate } from './template.ts';

export function fillCall(template: Template, call: Call, scope: Scope): string {
  const { syntax } = scope.statement;
  // DuckDB computes a constant call before it compares any, so only the call's value could be mistaken.
  const print = call.args.some(isIntervalConstant) && isConstant(call) ? bareSql : expressionSql;
  return fillTemplate(
    template,
    call.args.map((arg) => print(arg, scope)),
    syntax.type(call.type),
    syntax,
  );
}

export function expressionSql(expression: Expression, scope: Scope): Sql {
  const { syntax, intervals } = scope.statement;
  const sql = bareSql(expression, scope);
  if (syntax.dialect !== 'kernel') return sql;
  // DuckDB would merge an expression of -0 with the same one of 0.
  if (expression.kind === 'literal' && Object.is(expression.value, -0)) return unmergeable(sql);
  return isIntervalConstant(expression) ? intervals.keptApart(expression, sql) : sql;
}

function bareSql(expression: Expression, scope: Scope): Sql {
  const { syntax } = scope.statement;
  switch (expression.kind) {
    case 'column':
      return scope.column(expression);
    case 'literal':
      return { text: syntax.literal(expression), plain: true };
    case 'call': {
      const guarded = guardedText(expression, scope);
      if (guarded) return { text: guarded, plain: false };
      const template = syntax.call(expression);
      return {
        text: fillCall(present(template, `a rendering of ${expression.name}`), expression, scope),
        plain: false,
      };
    }
    case 'subquery':
      return { text: subqueryText(expression, scope), plain: false };
  }
}

export const expressionText = (expression: Expression, scope: Scope): string => expressionSql(expression, scope).text;

/** For a place where the order of its values matters. */
export function orderedText(expression: Expression, scope: Scope): string {
  const text = expressionText(expression, scope);
  return scope.statement.syntax.ordered?.(text, expression.type) ?? text;
}

/** For WHERE and its kin, which ask only whether the expression is true. */
export function conditionText(condition: Expression, scope: Scope): string {
  if (condition.kind !== 'call' || (condition.name !== 'and' && condition.name !== 'or'))
    return expressionText(condition, scope);
  return `(${condition.args.map((arg) => conditionText(arg, scope)).join(` ${condition.name.toUpperCase()} `)})`;
}

/** Each guard nests, so a longer list is left to the engine. */
const MAX_GUARDED_OPERANDS = 8;

/** PostgreSQL evaluates from the left, and users write `x <> 0 AND 1 / x > 2` with that in mind. */
function guardedText({ name, args }: Call, scope: Scope): string | undefined {
  const { shortCircuit } = scope.statement.syntax;
  if (!shortCircuit || (name !== 'and' && name !== 'or') || args.length > MAX_GUARDED_OPERANDS) return undefined;
  const risky = args.findIndex((arg, position) => position > 0 && readsOf([arg]).fallible);
  if (risky < 0) return undefined;
  // A lambda can hold neither a subquery nor an aggregate.
  const { subquery, columns } = readsOf(args.slice(risky));
  if (subquery || !columns.every((column) => scope.column(column).plain)) return undefined;
  const joined = (operands: readonly Expression[]): string =>
    expressionText((name === 'and' ? and : or)(operands), scope);
  return shortCircuit(name, joined(args.slice(0, risky)), joined(args.slice(risky)));
}

function subqueryText(subquery: Subquery, scope: Scope): string {
  const { plan } = subquery;
  switch (subquery.mode) {
    case 'exists':
      return `(EXISTS (${scope.query({ plan, columns: [] })}))`;
    case 'scalar':
      return `(${scope.query({ plan, columns: [subquery.column] })})`;
    case 'array': {
      const list = `(ARRAY(${scope.query({ plan, columns: [subquery.column] })}))`;
      const isNested = subquery.column.type.kind === 'array' && scope.statement.syntax.dialect === 'kernel';
      return isNested ? stackedSql(list, subquery.type, true) : list;
    }
    case 'any':
      return anyText(subquery.test, plan, scope);
  }
}

/** A comparison of an outer value with an inner one keeps its form, which engines run as a join. */
function anyText(test: Expression, plan: Plan, scope: Scope): string {
  const values = (expression: Expression): string => {
    const column: Column = { kind: 'column', id: 0, name: 'test', type: expression.type };
    return scope.query({ plan: { kind: 'project', input: plan, items: [{ column, expression }] }, columns: [column] });
  };
  const [left, right] = test.kind === 'call' && COMPARISON_OPERATORS.includes(test.name) ? test.args : [];
  const isOuter = (term: Expression): boolean => term.kind === 'column' && scope.has(term);
  const ordersArrays = test.kind === 'call' && left?.type.kind === 'array' && useOf(test.name) === 'ordering';
  if (
    test.kind === 'call' &&
    left &&
    right &&
    !ordersArrays &&
    !someTerm(right, isOuter) &&
    !someTermOfPlan(plan, isOuter)
  ) {
    const inner = new Set(columnsOf(plan).map((column) => column.id));
    const reads = readsOf([left]);
    if (!reads.columns.some(({ id }) => inner.has(id))) {
      return `(${(test.name === '=' ? expressionText : orderedText)(left, scope)} ${test.name} ANY (${values(right)}))`;
    }
  }
  // In a correlated ANY, DuckDB can let one outer row's NULL reach the others, so this one is an aggregate.
  const verdict = 'coalesce(bool_or(c0), false) OR CASE WHEN bool_or(c0 IS NULL) THEN NULL ELSE false END';
  return `(SELECT ${verdict} FROM (${values(test)}) AS ${scope.alias()})`;
}
