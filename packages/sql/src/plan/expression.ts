import type { Collation, SqlType, Value } from '@colonnade/catalog';
import type { Plan } from './plan.ts';

/**
 * A column of a plan, and the expression that reads it. Its id is unique in its statement, so a reference to an outer
 * query is simply a column that the operator's input lacks. The name is only for people.
 */
export interface Column {
  readonly kind: 'column';
  readonly id: number;
  readonly name: string;
  readonly type: SqlType;
}

export interface Literal {
  readonly kind: 'literal';
  readonly type: SqlType;
  readonly value: Value;
  /** On a `char` of no length: the value with its padding. */
  readonly padded?: string | undefined;
  /** On a parameter or a string whose type is being inferred: it is told each type that the value is converted to. */
  readonly onTyped?: ((type: SqlType) => void) | undefined;
}

/**
 * A function, operator or cast, named by its key in the function table. These keys are fixed, as rules look for them:
 *
 * - `and`, `or` (two or more arguments), `not`, `is null`
 * - `=`, `<>`, `<`, `<=`, `>`, `>=`, `is not distinct from`; `in` (the operand, then the list). The arguments have one
 *   type, except that integers of different widths, and text, varchar and char of any length, meet as they are.
 * - `case` (condition, result, …, and always the ELSE), `coalesce`
 * - `cast` (to the call's type)
 */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
  readonly args: readonly Expression[];
  readonly type: SqlType;
}

export type Subquery = { readonly kind: 'subquery'; readonly plan: Plan; readonly type: SqlType } & (
  | { readonly mode: 'exists' }
  /** `array` keeps the order of `plan`. */
  | { readonly mode: 'scalar' | 'array'; readonly column: Column }
  /** The three-valued OR of `test` over the rows of `plan`. IN is this; NOT IN and ALL are its negation. */
  | { readonly mode: 'any'; readonly test: Expression }
);

export type Expression = Column | Literal | Call | Subquery;

export interface SortKey {
  readonly column: Column;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

/** Holds no subquery and no volatile call: those are computed by a project below. */
export interface AggregateCall {
  /** Its key in the function table. `count(*)` is `count` with no argument. */
  readonly name: string;
  readonly args: readonly Expression[];
  readonly type: SqlType;
  readonly distinct: boolean;
  readonly filter?: Expression | undefined;
  /** ORDER BY within the call, or WITHIN GROUP. */
  readonly order: readonly SortKey[];
}

export type FrameBound =
  | { readonly kind: 'unboundedPreceding' | 'currentRow' | 'unboundedFollowing' }
  | { readonly kind: 'preceding' | 'following'; readonly offset: Expression };

export interface Frame {
  readonly unit: 'rows' | 'range' | 'groups';
  readonly start: FrameBound;
  readonly end: FrameBound;
  readonly exclude?: 'currentRow' | 'group' | 'ties' | undefined;
  /** The zone in which a RANGE over `timestamptz` counts days and months. */
  readonly timeZone?: string | undefined;
}

/** Makes the columns of one statement. */
export type ColumnMaker = (name: string, type: SqlType) => Column;

/** While a statement is bound, the collation that a COLLATE clause gives is marked as such. */
export const explicitCollation = (collation: Collation): Collation => `\0${collation}`;
export const isExplicit = (mark: Collation | undefined): mark is `\0${string}` => mark?.[0] === '\0';

/** Undefined for the default. */
export function implicitCollation(mark: Collation | undefined): Collation | undefined {
  const collation = isExplicit(mark) ? mark.slice(1) : mark;
  return collation === 'default' ? undefined : collation;
}

/** A COLLATE clause overrides others only within its own expression. */
function implicit(type: SqlType): SqlType {
  if (type.kind === 'array' && type.element.collation) {
    const { collation, ...element } = type.element;
    return implicit({ collation, ...type, element });
  }
  if (!isExplicit(type.collation) && type.collation !== 'default') return type;
  const { collation: mark, ...rest } = type;
  const collation = implicitCollation(mark);
  return collation ? { ...rest, collation } : rest;
}

export function columnMaker(after = 0): ColumnMaker {
  let id = after;
  return (name, type) => ({ kind: 'column', id: ++id, name, type: implicit(type) });
}
