// Queries with one right result: a LIMIT or a DISTINCT ON always has an order that leaves no choice.
import { aggregate, grouping, groupingByKey, statistic } from './aggregates.ts';
import { condition, expression, likelyKind } from './expressions.ts';
import { from, type Source, table } from './from.ts';
import { type Kind, randomKind } from './schema.ts';
import { equality, ifNesting, type Scope, type Term } from './scope.ts';
import { collected, sequence } from './sequences.ts';
import { setFunction } from './sets.ts';
import { direction, peerFunction, rowFunction } from './windows.ts';

export interface RandomQuery {
  sql: string;
  ordered: boolean;
  /** The `search_path` to run it with. */
  path?: string;
}

export function topQuery(scope: Scope): RandomQuery {
  const { choose } = scope;
  const kinds = randomKinds(scope);
  return choose.either<RandomQuery>(
    'top',
    [10, () => ({ sql: query(kinds, scope), ordered: false })],
    [
      5,
      () => ({
        sql: `${body(kinds, scope)}${totalOrder(kinds, scope)}${choose.maybe(0.6, () => limit(scope)) ?? ''}`,
        ordered: true,
      }),
    ],
    [3, () => ({ sql: sequence(kinds, scope), ordered: true })],
    [1, () => ({ sql: statistics(scope), ordered: false })],
  );
}

export function randomKinds({ choose, tables }: Scope): Kind[] {
  const hasDefined = tables.some(({ fields }) => fields.some(({ kind }) => kind === 'enum'));
  return choose.list(1, 4, () =>
    hasDefined && choose.chance(0.3) ? choose.of<Kind>(['enum', 'citext', 'composite']) : randomKind(choose),
  );
}

/** Its columns are c0, c1, … of the given kinds. */
export function query(kinds: Kind[], scope: Scope): string {
  const { choose } = scope;
  const ties = () => ` ORDER BY 1${direction(scope)} FETCH FIRST ${choose.between(1, 4)} ROWS WITH TIES`;
  return choose.either(
    'query',
    [12, () => body(kinds, scope)],
    [1.5, () => `${body(kinds, scope)}${totalOrder(kinds, scope)}${limit(scope)}`],
    [0.3, () => `${body(kinds, scope)}${ties()}`],
    [0.8, () => sequence(kinds, scope, 1)],
    [0.5, () => `${select(kinds, scope, 'DISTINCT ON (1) ')}${totalOrder(kinds, scope)}`],
  );
}

/** A query of one column and at most one row. */
export function scalarQuery(kind: Kind, outer: Scope): string {
  const { choose } = outer;
  const over = (source: Source, make: (scope: Scope) => string) => make({ ...outer, terms: source.terms });
  const aggregated = (source: Source) =>
    over(source, (scope) => `SELECT ${aggregate(kind, scope)} FROM ${source.sql}${where(scope)}`);
  const byId = (source: Source) =>
    over(source, (scope) => {
      const id = expression('int', { ...outer, terms: outer.outer, outer: [], depth: 0 }, 1);
      return `SELECT ${expression(kind, scope, 1)} FROM ${source.sql} WHERE ${source.identity[0]} = ${id}`;
    });
  return choose.either(
    'scalar',
    [5, () => aggregated(from(outer, 1))],
    [1.5, () => byId(table(outer))],
    [kind === 'text' ? 5 : 0, () => collected(outer)],
    [2, () => `${body([kind], outer)}${totalOrder([kind], outer)} LIMIT 1${choose.of(['', ' OFFSET 1'])}`],
  );
}

export function body(kinds: Kind[], scope: Scope): string {
  const { choose } = scope;
  const inner = { ...scope, depth: scope.depth - 1 };
  const operator = () =>
    choose.of(['UNION ALL', 'UNION', 'UNION ALL', 'INTERSECT', 'EXCEPT', 'INTERSECT ALL', 'EXCEPT ALL']);
  return choose.either(
    'body',
    [14, () => select(kinds, scope)],
    [1.5, () => select(kinds, scope, 'DISTINCT ')],
    [ifNesting(scope, 2.5), () => `(${query(kinds, inner)}) ${operator()} (${query(kinds, inner)})`],
    [ifNesting(scope, 1.5), () => withCte(kinds, scope)],
    [ifNesting(scope, 0.4), () => withRecursion(kinds, scope)],
  );
}

function select(kinds: Kind[], outer: Scope, quantifier = ''): string {
  const { choose } = outer;
  const source = from(outer, outer.outer.length > 0 ? 1 : choose.of([2, 2, 3]));
  const rows = { ...outer, terms: source.terms };
  const filter = where(rows);
  const aggregates = (): Term[] =>
    [...kinds, likelyKind(rows)].map((kind) => ({ sql: aggregate(kind, rows), kind, computed: true }));
  const groups = choose.either(
    'groups',
    [10, () => ({ ...source, clause: '' })],
    [5, () => grouping(rows, aggregates())],
    [rows.terms.some((term) => term.key) ? 3 : 0, () => groupingByKey(rows, aggregates())],
    [1.5, () => ({ terms: aggregates(), identity: [], clause: '' })],
  );
  const scope = { ...outer, terms: groups.terms };
  const isGrouped = groups.terms !== source.terms;
  const having = choose.maybe(isGrouped ? 0.3 : 0, () => ` HAVING ${condition(scope, 1)}`) ?? '';
  const items = outputs(kinds, scope, groups.identity, isGrouped);
  return `SELECT ${quantifier}${items} FROM ${source.sql}${filter}${groups.clause}${having}`;
}

function outputs(kinds: Kind[], scope: Scope, identity: string[], isGrouped: boolean): string {
  const { choose } = scope;
  // Over groups, a subquery in a window's arguments could read nothing of interest.
  const windowed = isGrouped ? { ...scope, depth: 0 } : scope;
  const windows = choose.chance(0.2) ? 1 : 0;
  const ordinal = choose.between(0, kinds.length - 1);
  const item = (kind: Kind, index: number) =>
    choose.either(
      'output',
      [1, () => expression(kind, scope)],
      [0.04, () => setFunction(kind, scope)],
      [windows, () => peerFunction(kind, windowed)],
      [index === ordinal && identity.length > 0 ? windows * 2 : 0, () => rowFunction(kind, windowed, identity)],
    );
  return kinds.map((kind, index) => `${item(kind, index)} AS c${index}`).join(', ');
}

export function where(scope: Scope): string {
  const { choose } = scope;
  const correlation = choose.maybe(scope.outer.length > 0 ? 0.65 : 0, () => equality(choose, scope.terms, scope.outer));
  const tests = [correlation, choose.maybe(0.45, () => condition(scope))].filter(Boolean);
  return tests.length === 0 ? '' : ` WHERE ${tests.join(' AND ')}`;
}

function withCte(kinds: Kind[], scope: Scope): string {
  const cte = { name: scope.newName('w'), kinds: randomKinds(scope) };
  const definition = query(cte.kinds, { ...scope, depth: scope.depth - 1 });
  const hint = scope.choose.chance(0.15) ? 'MATERIALIZED ' : '';
  return `WITH ${cte.name} AS ${hint}(${definition}) ${select(kinds, { ...scope, ctes: [cte, ...scope.ctes] })}`;
}

function withRecursion(kinds: Kind[], scope: Scope): string {
  const name = scope.newName('w');
  const flat = { ...scope, depth: 0 };
  const [first, next] = [table(scope), table(scope)];
  const start = { ...flat, terms: first.terms };
  const anchor = `SELECT 0, ${expression('int', start)}::bigint FROM ${first.sql}${where(start)}`;
  const value = expression('int', { ...flat, terms: [...next.terms, { sql: `${name}.c1`, kind: 'int' }] });
  const join = `${name} ${scope.choose.of(['', 'LEFT '])}JOIN ${next.sql} ON ${next.identity[0]} = ${name}.c1`;
  const step = `SELECT ${name}.c0 + 1, ${value}::bigint FROM ${join} WHERE ${name}.c0 < 3`;
  const ctes: Scope['ctes'] = [{ name, kinds: ['int', 'int'] }, ...scope.ctes];
  const definition = `${anchor} ${scope.choose.of(['UNION ALL', 'UNION'])} ${step}`;
  return `WITH RECURSIVE ${name}(c0, c1) AS (${definition}) ${select(kinds, { ...scope, ctes })}`;
}

function statistics(outer: Scope): string {
  const source = from(outer);
  const scope = { ...outer, terms: source.terms };
  const groups = outer.choose.maybe(0.7, () => grouping(scope, []));
  const items = [...(groups?.identity ?? []), ...outer.choose.list(1, 3, () => statistic(scope))];
  return `SELECT ${items.join(', ')} FROM ${source.sql}${where(scope)}${groups?.clause ?? ''}`;
}

export function totalOrder(kinds: Kind[], scope: Scope): string {
  return ` ORDER BY ${scope.choose.part('order', () => kinds.map((_, index) => `${index + 1}${direction(scope)}`)).join(', ')}`;
}

export function limit({ choose }: Scope): string {
  return choose.of([
    ' LIMIT 3',
    ' LIMIT 1',
    ' LIMIT 10',
    ' LIMIT 4 OFFSET 2',
    ' OFFSET 3',
    ' LIMIT 2 OFFSET 1',
    ' LIMIT 5',
    ' LIMIT 0',
  ]);
}
