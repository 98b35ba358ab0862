import { expression } from './expressions.ts';
import type { Kind } from './schema.ts';
import type { Scope } from './scope.ts';

/** In FROM, a set of rows has a column for each field, so another kind stands in for them. */
export const oneColumnKind = (kind: Kind): Kind => (kind === 'composite' ? 'int' : kind);

/** A call that gives a few rows, or none. Only in a select list may it hold another. */
export function setFunction(kind: Kind, outer: Scope, nests = true): string {
  const scope = { ...outer, depth: 0 };
  const { choose } = scope;
  const value = (of = kind) => expression(of, scope, 1);
  const small = () => `(${value('int')} % 4)::int`;
  // An array that mixes `char(n)` with other text refuses padding.
  const element = () => (kind === 'text' ? `(${value()})::text` : value());
  const array = () => `ARRAY[${choose.list(1, 3, element).join(', ')}]`;
  const when = (wanted: Kind, weight: number) => (kind === wanted ? weight : 0);
  return choose.either(
    `set ${kind}`,
    [3, () => `unnest(${array()})`],
    [1, () => `unnest((${array()})[1:${small()}])`],
    [when('jsonb', 3), () => `jsonb_path_query(${value()}, '$.**')`],
    [when('int', 3), () => `generate_series(0, ${small()})`],
    [when('int', 1), () => `generate_series(${small()}, 1, -1)`],
    [when('int', nests ? 0.5 : 0), () => `generate_series(1, generate_series(0, ${small()}))`],
    [
      when('text', 2),
      () => `${choose.of(['string_to_table', 'regexp_split_to_table'])}(${value()}::text || 'xay', 'a')`,
    ],
  );
}
