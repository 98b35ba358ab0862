import { ENCODED } from './encoded-kinds.ts';
import { anyTerm, condition, expression } from './expressions.ts';
import type { Kind } from './schema.ts';
import type { Scope, Term } from './scope.ts';

/** An exact aggregate of the given kind. `over` makes it a window function, which has no DISTINCT or ORDER BY. */
export function aggregate(kind: Kind, rows: Scope, over = ''): string {
  // An aggregate that read only outer columns would belong to the outer query.
  const scope = { ...rows, outer: [] };
  const { choose } = scope;
  const of = (its: Kind) => expression(its, scope, 1);
  const distinct = () => (!over && choose.chance(0.3) ? 'DISTINCT ' : '');
  const filtered = scope.terms.some((term) => term.computed) ? 0 : 0.15;
  const call = (text: string) =>
    `${text}${choose.maybe(filtered, () => ` FILTER (WHERE ${condition(scope, 0)})`) ?? ''}${over}`;
  const when = (wanted: boolean, weight: number) => (wanted ? weight : 0);
  const joined = () => {
    const text = `${of('text')}::text`;
    return call(`string_agg(${distinct()}${text}, ',' ORDER BY ${text}${choose.of(['', ' DESC'])})`);
  };
  const listed = () => {
    const item = `(${of('int')} + 0)`;
    return `${call(`array_agg(${distinct()}${item} ORDER BY ${item})`)}::text`;
  };
  const documents = () => {
    if (over) return `to_jsonb(${call(`count(${of('jsonb')})`)})`;
    const item = of('jsonb');
    return call(`jsonb_agg(${item} ORDER BY ${item})`);
  };
  return choose.either(
    `aggregate ${kind}`,
    [when(kind === 'int', 4), () => call('count(*)')],
    [
      when(!['bool', 'jsonb', 'composite'].includes(kind) && !ENCODED[kind]?.lacksExtremes, 3),
      () => call(`${choose.of(['min', 'max'])}(${of(kind)})`),
    ],
    [when(kind === 'int', 4), () => call(`count(${distinct()}${anyTerm(scope, 1).sql})`)],
    [when(kind === 'int', 3), () => `${call(`sum(${distinct()}${of('int')})`)}::bigint`],
    [when(kind === 'decimal' || kind === 'float' || kind === 'money', 4), () => call(`sum(${distinct()}${of(kind)})`)],
    [
      when(kind === 'decimal', 2),
      () => `(round(${call(`avg(${distinct()}${of(choose.of(['int', 'decimal']))})`)} * 4 + 0.001) * 0.25)`,
    ],
    [when(kind === 'bool', 1), () => call(`${choose.of(['bool_and', 'bool_or'])}(${of('bool')})`)],
    [when(kind === 'jsonb', 3), documents],
    [when(kind.endsWith('range'), 3), () => call(`range_intersect_agg(${of(kind)})`)],
    [when(kind === 'composite', 3), () => `(${call(`max(${of(kind)}::text)`)})::public.pair`],
    [when(kind === 'int' && !over, 0.5), () => call(`count(DISTINCT (${anyTerm(scope, 0).sql}, ${of('int')}))`)],
    [when(kind === 'macaddr', 3), () => `(${call(`max(${of(kind)}::text)`)})::macaddr`],
    [when(kind === 'text' && !over, 1), joined],
    [when(kind === 'text' && !over, 0.5), listed],
    [
      when(!['bool', 'jsonb', 'citext', 'composite'].includes(kind) && !over, 0.4),
      // It refuses `char(n)` that is mixed with other text.
      () => call(`percentile_disc(0.5) WITHIN GROUP (ORDER BY (${of(kind)})${kind === 'text' ? '::text' : ''})`),
    ],
    [when(kind === 'float' && !over, 0.5), () => call(`percentile_cont(0.5) WITHIN GROUP (ORDER BY ${of('float')})`)],
  );
}

/** Its last digits depend on the order of the rows, so only the outermost select list may hold one. */
export function statistic(scope: Scope): string {
  const { choose } = scope;
  const number = () => expression(choose.of(['int', 'decimal', 'float']), scope, 1);
  return choose.either(
    'statistic',
    [3, () => `avg(${number()})`],
    [2, () => `${choose.of(['var_pop', 'var_samp', 'stddev_pop', 'stddev_samp'])}(${number()})`],
    [1, () => `${choose.of(['covar_pop', 'covar_samp', 'regr_avgx', 'regr_sxx'])}(${number()}, ${number()})`],
  );
}

export interface Grouping {
  clause: string;
  /** What the groups can be asked. */
  terms: Term[];
  identity: string[];
}

export function grouping(scope: Scope, aggregates: Term[]): Grouping {
  const { choose } = scope;
  const keys = choose.list(1, 3, () => groupKey(scope));
  const names = [...new Set(keys.map((key) => key.sql))];
  const subset = () => `(${names.filter(() => choose.chance(0.5)).join(', ')})`;
  const sets = choose.maybe(0.3, () =>
    choose.either(
      'sets',
      [2, () => `ROLLUP (${names.join(', ')})`],
      [1, () => `CUBE (${names.join(', ')})`],
      [1, () => `${names[0]}, ROLLUP (${names.toReversed().join(', ')})`],
      [2, () => `GROUPING SETS (${[`(${names.join(', ')})`, ...choose.list(1, 3, subset)].join(', ')})`],
    ),
  );
  const level: Term[] = sets ? [{ sql: `grouping(${names.join(', ')})`, kind: 'int', computed: true }] : [];
  // PostgreSQL 15 skips a sort on a group that WHERE makes constant, forgetting the NULLs of grouping sets.
  const read = (sql: string) => (sets ? `coalesce(${sql}, ${sql})` : sql);
  const identity = [...names.map(read), ...level.map((term) => term.sql)];
  const groups = keys.map((key) => ({ ...key, sql: read(key.sql) }));
  return { clause: ` GROUP BY ${sets ?? names.join(', ')}`, terms: [...groups, ...level, ...aggregates], identity };
}

/** By a table's primary key, which lets the query read the table's other columns. */
export function groupingByKey(scope: Scope, aggregates: Term[]): Grouping {
  const { choose } = scope;
  const { key } = choose.of(scope.terms.filter((term) => term.key));
  const others = scope.terms.filter((term) => term.key !== key);
  const more = choose.maybe(others.length > 0 ? 0.4 : 0, () => grouping({ ...scope, terms: others }, []));
  return {
    clause: more ? `${more.clause}, ${key}` : ` GROUP BY ${key}`,
    terms: [...scope.terms.filter((term) => term.key === key), ...(more?.terms ?? []), ...aggregates],
    identity: [key!, ...(more?.identity ?? [])],
  };
}

function groupKey(scope: Scope): Term {
  const { choose } = scope;
  const column = choose.of(scope.terms);
  if (column.kind === 'bool' || !choose.chance(0.25)) return column;
  const other = expression(column.kind, { ...scope, outer: [], depth: 0 }, 1);
  const forms = column.kind === 'int' ? [`(${column.sql} % 3)`, `(${column.sql} + ${other})`] : [];
  return { sql: choose.of([...forms, `coalesce(${column.sql}, ${other})`]), kind: column.kind, computed: true };
}
