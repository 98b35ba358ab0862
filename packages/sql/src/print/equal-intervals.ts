// `1 mon` equals `30 days`, yet the two add up to different dates. DuckDB takes equal values for the same one where it
// merges repeated expressions, and where it runs a correlated subquery once for each distinct outer value.
import { elementOf } from '../functions/types/categories.ts';
import { intervalSpan } from '../functions/values/moments.ts';
import type { Expression } from '../plan/expression.ts';
import { readsOf } from './reads.ts';
import type { Sql } from './syntax.ts';

export const holdsIntervals = ({ type }: Expression): boolean => elementOf(type).kind === 'interval';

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
    const span = value === undefined ? undefined : intervalSpan(value);
    const hasRoom = span === undefined ? this.#shown.size === 0 : !this.#shown.has(span) && !this.#shown.has(undefined);
    if (hasRoom) this.#shown.set(span, sql.text);
    return this.#shown.get(span) === sql.text ? sql : unmergeable(sql);
  }
}
