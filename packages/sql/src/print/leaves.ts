import { literal } from '../functions/constructors.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Generate, Values } from '../plan/plan.ts';
import { columnsOf } from '../plan/traverse.ts';
import { expressionText, fillCall } from './expression.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import { type Select, selectFrom, selectText } from './select.ts';
import { type Input, type LeafContext, positional, positionalSource, type Source } from './syntax.ts';

function contextOf(scope: Scope): LeafContext {
  return {
    alias: scope.alias(),
    expression: (expression) => expressionText(expression, scope),
    fill: (template, call) => fillCall(template, call, scope),
  };
}

export const selectSource = ({ from, columns }: Source, planned: readonly Column[]): Select =>
  selectFrom(from, planned, columns);

export function selectInput(plan: Input, scope: Scope): Select {
  const { syntax, inputs } = scope.statement;
  return selectSource(syntax.input(plan, inputs.push(plan) - 1, contextOf(scope)), plan.columns);
}

export function selectGenerate(plan: Generate, scope: Scope): Select {
  return selectSource(scope.statement.syntax.generate(plan, contextOf(scope)), columnsOf(plan));
}

function valuesSource({ columns, rows }: Values, { alias, expression }: LeafContext): Source {
  const source = positionalSource('', alias, columns.length);
  const reads = readsOf(rows.flat());
  // DuckDB's VALUES cannot hold every subquery or outer column.
  if (reads.subquery || reads.columns.length > 0) {
    const selects = rows.map((row) => selectText(selectFrom(undefined, [], []), row.map(expression)));
    return { ...source, from: `(${selects.join(' UNION ALL ')}) AS ${alias}` };
  }
  const texts = rows.map((row) => `(${row.map(expression).join(', ') || 'true'})`);
  return { ...source, from: `(VALUES ${texts.join(', ')}) AS ${alias}(${positional(columns.length || 1).join(', ')})` };
}

function selectRow(columns: readonly Column[], row: readonly Expression[], scope: Scope): Select {
  const entries = row.map(
    (item, at) => [columns[at]?.id ?? 0, { text: expressionText(item, scope), plain: false }] as const,
  );
  return { columns: new Map(entries), where: [], order: [] };
}

export function selectValues(plan: Values, scope: Scope): Select {
  const { columns, rows } = plan;
  const [first] = rows;
  if (!first) {
    return {
      ...selectRow(
        columns,
        columns.map(({ type }) => literal(type, null)),
        scope,
      ),
      where: ['false'],
    };
  }
  if (rows.length === 1) return selectRow(columns, first, scope);
  const context = contextOf(scope);
  return selectSource(scope.statement.syntax.bulkValues?.(plan, context) ?? valuesSource(plan, context), columns);
}
