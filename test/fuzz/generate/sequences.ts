// Queries whose rows have one right order, though only their innermost part may say ORDER BY.
import { condition, expression } from './expressions.ts';
import { aliased, from, type Source } from './from.ts';
import { body, limit, randomKinds, totalOrder, where } from './queries.ts';
import type { Kind } from './schema.ts';
import type { Scope } from './scope.ts';
import { oneColumnKind, setFunction } from './sets.ts';
import { direction, inputOrderFunction } from './windows.ts';

/** Its columns are c0, c1, … of the given kinds. */
export function sequence(kinds: Kind[], scope: Scope, layers = 2): string {
  const { choose } = scope;
  const nests = (weight: number) => (layers > 0 ? weight : 0);
  const sorted = () => `${body(kinds, scope)}${totalOrder(kinds, scope)}`;
  const overSubquery = () => {
    const inner = randomKinds(scope);
    return readInOrder(kinds, aliased(`(${sequence(inner, scope, layers - 1)})`, inner, scope), scope);
  };
  const overCte = () => {
    const [name, inner] = [scope.newName('w'), randomKinds(scope)];
    const definition = `${choose.of(['', 'MATERIALIZED '])}(${sequence(inner, scope, layers - 1)})`;
    return `WITH ${name} AS ${definition} ${readInOrder(kinds, aliased(name, inner, scope), scope)}`;
  };
  const overSet = () => {
    const kind = oneColumnKind(choose.of(kinds));
    return readInOrder(
      kinds,
      aliased(setFunction(kind, { ...scope, terms: scope.outer }, false), [kind], scope),
      scope,
    );
  };
  const rows = choose.either(
    'sequence',
    [2, sorted],
    [2, () => sortedThenExpanded(kinds, scope)],
    [nests(4), overSubquery],
    [nests(1), overCte],
    [nests(0.7), () => `(${sorted()}) UNION ALL (${sorted()})`],
    [scope.outer.length > 0 ? 2 : 0.2, overSet],
  );
  return `${rows}${choose.maybe(0.4, () => limit(scope)) ?? ''}`;
}

/** One value that shows the order of a sequence. */
export function collected(scope: Scope): string {
  const { choose } = scope;
  const rows = sequence(['int'], scope, 1);
  const aggregate = choose.of(['array_agg(c0)::text', "string_agg(c0::text, ',')"]);
  return choose.chance(0.3)
    ? `SELECT ARRAY(${rows})::text`
    : `SELECT ${aggregate} FROM (${rows}) ${scope.newName('a')}`;
}

/** No key is a set, so the sets are made after the sort. Rows that tie are alike. */
function sortedThenExpanded(kinds: Kind[], outer: Scope): string {
  const { choose } = outer;
  const source = from(outer, 1);
  const scope = { ...outer, terms: source.terms };
  const first = choose.of(source.terms).sql;
  const keys = choose.part('order', () => [first, ...source.identity].map((key) => key + direction(scope)));
  const quantifier = choose.chance(0.3) ? `DISTINCT ON (${first}) ` : '';
  return `SELECT ${quantifier}${items(kinds, scope, 0)} FROM ${source.sql}${where(scope)} ORDER BY ${keys.join(', ')}`;
}

function readInOrder(kinds: Kind[], source: Source, outer: Scope): string {
  const { choose } = outer;
  const number = source.terms.find((term) => term.kind === 'int');
  const series = choose.maybe(number ? 0.25 : 0, () =>
    aliased(`generate_series((${number?.sql} % 3)::int, 0, -1)`, ['int'], outer),
  );
  const scope = { ...outer, terms: [...source.terms, ...(series?.terms ?? [])], depth: outer.depth - 1 };
  // PostgreSQL may make a join of a subquery here, which need keep no order.
  const filter = choose.maybe(0.25, () => ` WHERE ${condition({ ...scope, depth: 0 }, 1)}`) ?? '';
  return `SELECT ${items(kinds, scope, 1)} FROM ${source.sql}${series ? `, ${series.sql}` : ''}${filter}`;
}

function items(kinds: Kind[], scope: Scope, windows: number): string {
  const item = (kind: Kind) =>
    scope.choose.either(
      'output',
      [2, () => expression(kind, scope, 1)],
      [1, () => setFunction(kind, scope)],
      [windows, () => inputOrderFunction(kind, scope)],
    );
  return kinds.map((kind, index) => `${item(kind)} AS c${index}`).join(', ');
}
