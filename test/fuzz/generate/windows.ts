import { aggregate } from './aggregates.ts';
import { constant, expression } from './expressions.ts';
import type { Kind } from './schema.ts';
import type { Scope } from './scope.ts';

export function direction({ choose }: Scope): string {
  return choose.of(['', ' DESC', '', ' NULLS FIRST', ' DESC NULLS LAST']);
}

/** A window function whose value is the same in any order of peers. */
export function peerFunction(kind: Kind, scope: Scope): string {
  const { choose } = scope;
  const key = choose.of(scope.terms);
  // RANGE with an offset is refused over a numeric that has no scale.
  const ordered = (frame = '') =>
    over(scope, [key.kind === 'decimal' ? `(${key.sql})::numeric(30,4)` : key.sql], frame);
  const unit = key.kind === 'int' || key.kind === 'decimal' ? choose.of(['GROUPS', 'RANGE']) : 'GROUPS';
  return choose.either(
    'window',
    [3, () => aggregate(kind, scope, over(scope, [], ''))],
    [2, () => aggregate(kind, scope, ordered())],
    [2, () => aggregate(kind, scope, ordered(frame(unit, scope)))],
    [kind === 'int' ? 4 : 0, () => `${choose.of(['rank', 'dense_rank'])}()${ordered()}`],
  );
}

/** One that depends on the order of the rows. Rows that tie on `identity` are alike, so a query may have one. */
export function rowFunction(kind: Kind, scope: Scope, identity: string[]): string {
  const { choose } = scope;
  const order = [...choose.list(0, 1, () => choose.of(scope.terms).sql), ...identity];
  const ordered = (frame = '') => over(scope, order, frame);
  const value = () => expression(kind, scope, 1);
  return choose.either(
    'window',
    [kind === 'int' ? 4 : 0, () => `${choose.of(['row_number()', 'ntile(3)'])}${ordered()}`],
    [
      2,
      () =>
        `${choose.of(['lag', 'lead'])}(${value()}${choose.of(['', ', 2', `, 1, ${constant(kind, scope)}`])})${ordered()}`,
    ],
    [1, () => `${choose.of(['first_value', 'last_value'])}(${value()})${ordered(frame('ROWS', scope))}`],
    [0.5, () => `nth_value(${value()}, 2)${ordered()}`],
    [2, () => aggregate(kind, scope, ordered(frame('ROWS', scope)))],
  );
}

/** One that takes the rows in the order in which they come. */
export function inputOrderFunction(kind: Kind, scope: Scope): string {
  const { choose } = scope;
  const value = (of = kind) => expression(of, { ...scope, depth: 0 }, 1);
  const framed = () => ` OVER (${choose.maybe(0.5, () => frame('ROWS', scope)) ?? ''})`;
  return choose.either(
    'window',
    [kind === 'int' ? 3 : 0, () => `${choose.of(['row_number()', 'ntile(3)', 'rank()'])} OVER ()`],
    [kind === 'text' ? 3 : 0, () => `string_agg(${value()}::text, ',')${framed()}`],
    [kind === 'text' ? 1 : 0, () => `(array_agg(${value('int')})${framed()})::text`],
    [1, () => `${choose.of(['lag', 'lead'])}(${value()}) OVER ()`],
    [2, () => `${choose.of(['first_value', 'last_value'])}(${value()})${framed()}`],
    [1, () => aggregate(kind, { ...scope, depth: 0 }, framed())],
  );
}

function over(scope: Scope, order: string[], frame: string): string {
  const partition = scope.choose.list(0, 2, () => scope.choose.of(scope.terms).sql);
  const keys = scope.choose.part('order', () => order.map((key) => key + direction(scope)));
  const clauses = [
    partition.length && `PARTITION BY ${partition.join(', ')}`,
    keys.length && `ORDER BY ${keys.join(', ')}`,
    frame,
  ];
  return ` OVER (${clauses.filter(Boolean).join(' ')})`;
}

function frame(unit: string, { choose }: Scope): string {
  const bounds = [
    'UNBOUNDED PRECEDING',
    '2 PRECEDING',
    '1 PRECEDING',
    'CURRENT ROW',
    '1 FOLLOWING',
    'UNBOUNDED FOLLOWING',
  ];
  const start = choose.between(0, 4);
  const end = choose.between(Math.max(start, 1), 5);
  const exclusion = ['', ' EXCLUDE CURRENT ROW', ' EXCLUDE GROUP', ' EXCLUDE TIES'][choose.index([9, 1, 1, 1])];
  return `${unit} BETWEEN ${bounds[start]} AND ${bounds[end]}${exclusion}`;
}
