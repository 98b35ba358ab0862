import type { RowType } from '@colonnade/catalog';
import type { Node, SelectStmt, WindowDef } from 'libpg-query';
import { checkLimit } from '../limits.ts';
import type { AggregateCall, Call, Column, Expression, Frame, Literal } from '../plan/expression.ts';
import type { Branch } from '../plan/plan.ts';
import type { BindContext, Relation } from './context.ts';

/** A name that a query can read, or gives. It is not always a column: that of a FULL JOIN's USING is a coalesce. */
export interface Field {
  readonly name: string;
  readonly expression: Expression;
  /** The error's message, if the statement may not read it. */
  readonly denial?: string | undefined;
}

/** What an item of FROM adds to the scope. */
export interface Range {
  readonly name?: string | undefined;
  /** Only a table without an alias has one. */
  readonly schema?: string | undefined;
  readonly fields: readonly Field[];
  /** The table or view that it reads, whatever its alias. */
  readonly table?: Pick<Relation, 'schema' | 'name' | 'columns'>;
  /** It is the table that the statement writes. */
  readonly isTarget?: boolean;
  /** Fields that `*` leaves out. */
  readonly system?: readonly Field[];
  /** What it is as a value, if not a row of its fields: its one field, or the row that a function gave. */
  readonly whole?: 'scalar' | RowType;
  /** Under an outer join, a column that is NULL where it had no match. It is only made if it may be asked for. */
  readonly matched?: Column | 'unknown';
  /** Whether bare names and `*` see the fields. A join stands in for its sides in that. */
  readonly open: boolean;
}

export interface Ordering {
  readonly expression: Expression;
  readonly descending: boolean;
  readonly nullsFirst: boolean;
}

export interface AggregateUse extends Omit<AggregateCall, 'order'> {
  readonly order: readonly Ordering[];
}

export interface WindowUse {
  readonly call: AggregateUse;
  readonly partition: readonly Expression[];
  readonly order: readonly Ordering[];
  readonly frame?: Frame | undefined;
}

/** Calls that an operator of their own will compute. In the expression that held it, each is that operator's column. */
export class Deferred<Use> {
  readonly #columns = new Map<string, Column>();
  readonly uses = new Map<Column, Use>();

  /** Uses with one key share a column. */
  add(key: string, use: Use, newColumn: () => Column): Column {
    const column = this.#columns.get(key) ?? newColumn();
    this.#columns.set(key, column);
    this.uses.set(column, use);
    return column;
  }
}

/** The columns of a table in FROM, and those of its primary key among them. */
export interface KeyedRow {
  readonly table: number;
  readonly key: readonly Column[];
  readonly columns: readonly Column[];
}

/** How FOR UPDATE or its like locks a table's rows. Each is a position in its list in `select/locking.ts`. */
export interface RowLock {
  readonly strength: number;
  readonly wait: number;
}

/** The columns that say which stored row a query's row came from. */
export interface RowOrigin {
  readonly table: Column;
  readonly id: Column;
}

/** What one SELECT gathers while its clauses are bound. */
export interface Level {
  readonly id: number;
  /** The columns of its FROM that are read, each with its name and place for an error about grouping. */
  readonly reads: Map<Column, { readonly name: string; readonly location?: number | undefined }>;
  readonly keyedRows: KeyedRow[];
  readonly aggregates: Deferred<AggregateUse>;
  readonly windows: Deferred<WindowUse>;
  readonly sets: Deferred<Call>;
  readonly namedWindows: Map<string, WindowDef>;
  /** Set if the SELECT locks rows, or a query that has it in its FROM does. */
  locking?: Locking | undefined;
}

export interface Locking {
  /** For the item of FROM with this name. */
  lockOn(name: string | undefined): RowLock | undefined;
  readonly origins: (RowOrigin & RowLock)[];
  /** The names in OF that no item has had yet. */
  readonly unmet: Set<string>;
  /** Otherwise the outer query locks the rows that it keeps. */
  readonly isOwn: boolean;
}

export type DeferredKind = 'aggregates' | 'windows' | 'sets';

/** What all the scopes of one statement share. */
export interface Binding {
  lastId: number;
  depth: number;
  /** How many times a correlated CTE has been read. One that reads such a CTE is correlated too. */
  copiedCtes: number;
  readonly spent: { joins: number; queries: number; expansion: number };
  readonly ctes: Map<number, Cte>;
}

/** The grammar is recursive, and imports are not: a part of it reaches the whole through these. */
export interface Binders {
  expression(node: Node, scope: Scope): Expression;
  query(select: SelectStmt, scope: Scope): Query;
}

export interface Scope {
  readonly binders: Binders;
  readonly context: BindContext;
  readonly binding: Binding;
  /** What the tree's locations refer to. */
  readonly text: string;
  readonly parent?: Scope | undefined;
  readonly level: Level;
  readonly ranges: readonly Range[];
  readonly ctes: ReadonlyMap<string, Cte>;
  readonly clause: { readonly name: string; readonly allows: readonly DeferredKind[] };
  /** Whether this is a view's text, or text bound once more: work that the statement's size does not bound. */
  readonly expanding: boolean;
  /** In a function's body: its arguments, and the level that has them as its one range. */
  readonly call?:
    | { readonly args: readonly Expression[]; readonly level: Level; readonly isRenamed: boolean }
    | undefined;
}

export function statementScope(text: string, context: BindContext, binders: Binders): Scope {
  const binding: Binding = {
    lastId: 0,
    depth: 0,
    copiedCtes: 0,
    spent: { joins: 0, queries: 0, expansion: 0 },
    ctes: new Map(),
  };
  const clause = { name: 'this statement', allows: [] };
  const level = newLevel(binding);
  return { binders, context, binding, text, level, ranges: [], ctes: new Map(), clause, expanding: false };
}

export function queryScope(parent: Scope): Scope {
  return { ...parent, parent, level: newLevel(parent.binding), ranges: [] };
}

export function inClause(scope: Scope, name: string, ...allows: DeferredKind[]): Scope {
  return { ...scope, clause: { name, allows } };
}

/** The scope, then those around it. */
export function* outwards(scope: Scope): Generator<Scope> {
  for (let current: Scope | undefined = scope; current; current = current.parent) yield current;
}

export function spend(scope: Scope, limit: keyof Binding['spent'], amount = 1): void {
  scope.binding.spent[limit] += amount;
  checkLimit(limit, scope.binding.spent[limit]);
}

/** The parser has checked the nesting of each text. This adds up that of views, merge tables and CTEs within each other. */
export function nested<T>({ binding }: Scope, bind: () => T): T {
  checkLimit('nesting', ++binding.depth);
  const bound = bind();
  binding.depth--;
  return bound;
}

function newLevel(binding: Binding): Level {
  return {
    id: ++binding.lastId,
    reads: new Map(),
    keyedRows: [],
    aggregates: new Deferred(),
    windows: new Deferred(),
    sets: new Deferred(),
    namedWindows: new Map(),
  };
}

/** What a table name in WITH stands for. */
export interface Cte {
  /** Whether it is computed apart from its readers. Known once they are all bound. */
  readonly shared: boolean;
  read(): Branch;
}

/** Its columns have the names that the query gives them. */
export interface Query extends Branch {
  /** A bare string or NULL in the select list is text, unless a UNION or an INSERT has a type for it. */
  readonly untyped?: readonly (Literal | undefined)[];
  /** For an outer query that locks its rows. */
  readonly origins?: readonly RowOrigin[];
}
