// `1 mon` equals `30 days`, yet the two add up to different dates. DuckDB takes equal values for the same one where it
// merges repeated expressions, and where it runs a correlated subquery once for each distinct outer value.
import { elementOf } from '../functions/types/categories.ts';
import { intervalOf, intervalSpan } from '../functions/values/interval.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Plan } from '../plan/plan.ts';
import { someTermOfPlan, subqueriesIn } from '../plan/traverse.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import type { Select } from './select.ts';
import type { Sql } from './syntax.ts';

const holdsIntervals = ({ type }: Expression): boolean => elementOf(type).kind === 'interval';

export const subplansOf = (expressions: readonly Expression[]): Plan[] =>
  expressions.flatMap(subqueriesIn).map(({ plan }) => plan);

export function isConstant(expression: Expression): boolean {
  const { columns, subquery, volatile } = readsOf([expression]);
  return columns.length === 0 && !subquery && !volatile;
}

export const isIntervalConstant = (expression: Expression): boolean =>
  holdsIntervals(expression) && isConstant(expression);

export const unmergeable = (sql: Sql): Sql => ({ ...sql, text: `(CASE WHEN random() >= 0 THEN ${sql.text} END)` });

/** The interval constants of one statement. */
export class IntervalConstants {
  /** The SQL of those that DuckDB may see, by their span. A computed one, whose span is not known, is here alone. */
  readonly #shown = new Map<bigint | undefined, string>();

  /** Hides a constant behind a volatile test if it might equal an earlier one. */
  keptApart(constant: Expression, sql: Sql): Sql {
    const value = constant.kind === 'literal' ? constant.value : undefined;
    if (value === null) return sql;
    const span = value === undefined ? undefined : intervalSpan(intervalOf(value));
    const hasRoom = span === undefined ? this.#shown.size === 0 : !this.#shown.has(span) && !this.#shown.has(undefined);
    if (hasRoom) this.#shown.set(span, sql.text);
    return this.#shown.get(span) === sql.text ? sql : unmergeable(sql);
  }
}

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
