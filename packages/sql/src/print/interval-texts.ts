import type { Column, Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { someTermOfPlan, subqueriesIn } from '../plan/traverse.ts';
import { holdsIntervals } from './equal-intervals.ts';
import type { Scope } from './scope.ts';
import type { Select } from './select.ts';
import type { Sql } from './syntax.ts';

/** Has the subqueries read each interval of the SELECT together with its text, which tells equal ones apart. */
export function withIntervalTexts(select: Select, subqueries: readonly Plan[], scope: Scope): Select {
  if (scope.statement.syntax.dialect !== 'kernel') return select;
  const read = new Set<Column['id']>();
  const note = (term: Expression): boolean => {
    if (term.kind === 'column' && holdsIntervals(term) && select.columns.has(term.id)) read.add(term.id);
    return false;
  };
  for (const plan of subqueries) someTermOfPlan(plan, note);
  if (read.size === 0) return select;
  // No column of a plan has a negative id.
  const textId = (id: number): number => -1 - id;
  const plain = scope.nest(select, true);
  const texts = [...plain.columns]
    .filter(([id]) => read.has(id))
    .map(([id, { text }]) => [textId(id), { text: `${text}::VARCHAR`, plain: false }] as const);
  const nested = scope.nest({ ...plain, columns: new Map<number, Sql>([...plain.columns, ...texts]) }, true);
  const columns = [...nested.columns]
    .filter(([id]) => select.columns.has(id))
    .map(([id, sql]): [number, Sql] => {
      const text = nested.columns.get(textId(id))?.text;
      return [id, text ? { ...sql, correlated: `(CASE WHEN ${text} IS NOT NULL THEN ${sql.text} END)` } : sql];
    });
  return { ...nested, columns: new Map(columns) };
}

export const subplansOf = (expressions: readonly Expression[]): Plan[] =>
  expressions.flatMap(subqueriesIn).map(({ plan }) => plan);
