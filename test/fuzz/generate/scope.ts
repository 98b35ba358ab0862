import type { Choices } from '../choices.ts';
import type { Kind, RandomTable } from './schema.ts';

export interface Term {
  sql: string;
  kind: Kind;
  /** A group or an aggregate, which a subquery cannot read. */
  computed?: boolean;
  /** The primary key of the column's table. */
  key?: string;
}

export interface Scope {
  choose: Choices;
  tables: RandomTable[];
  ctes: { name: string; kinds: Kind[] }[];
  terms: Term[];
  /** The columns of the queries around this one. */
  outer: Term[];
  /** How many more queries may nest. */
  depth: number;
  newName(prefix: string): string;
}

export function topScope(choose: Choices, tables: RandomTable[]): Scope {
  let names = 0;
  const depth = choose.index([2, 6, 3, 0.4]);
  return { choose, tables, ctes: [], terms: [], outer: [], depth, newName: (prefix) => `${prefix}${++names}` };
}

/** For a query within this one, which sees its columns. */
export function within(scope: Scope): Scope {
  const outer = [...scope.terms.filter((term) => !term.computed), ...scope.outer];
  return { ...scope, terms: [], outer, depth: scope.depth - 1 };
}

/** A weight for an option that nests a query. */
export function ifNesting(scope: Scope, weight: number): number {
  return scope.depth > 0 ? weight : 0;
}

export function isComparable(a: Kind, b: Kind): boolean {
  const family = (kind: Kind) => ({ decimal: 'int', float: 'int', timestamp: 'date' })[kind] ?? kind;
  return family(a) === family(b);
}

/** An equality between a term of each list, more often than not between keys. */
export function equality(choose: Choices, left: Term[], right: Term[]): string | undefined {
  const pairs = left.flatMap((a) => right.filter((b) => isComparable(a.kind, b.kind)).map((b) => [a.sql, b.sql]));
  const weight = (sql: string) => (sql.endsWith('.k') ? 6 : /\.(id|j|s)$/.test(sql) ? 2 : 1);
  return pairs.length === 0 ? undefined : pairs[choose.index(pairs.map(([a, b]) => weight(a) * weight(b)))].join(' = ');
}
