import { BOOLEAN, ONE_CHAR, type ScalarType, TEXT, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { literal, resolveFunction } from '../../functions/index.ts';
import { keywords } from '../../parse/keywords.ts';
import type { Call } from '../../plan/expression.ts';
import type { Branch } from '../../plan/plan.ts';
import type { BindContext } from '../context.ts';

const CATEGORIES: Readonly<Record<string, string>> = {
  U: 'unreserved',
  C: 'unreserved (cannot be function or type name)',
  T: 'reserved (can be function or type name)',
  R: 'reserved',
};
/** These name an item of a select list only after AS. */
const NEED_AS = new Set(
  `array as char character create day except fetch filter for from grant group having hour intersect into isnull limit
  minute month notnull offset on order over overlaps precision returning second to union varying where window with within
  without year`.split(/\s+/),
);

/** `pg_get_keywords()`, whose rows have several columns. */
export function bindKeywords({ environment, newColumn }: BindContext): Branch {
  const [words, codes] = [[...keywords().keys()], [...keywords().values()]];
  const isBare = words.map((word) => !NEED_AS.has(word));
  const lists: [string, ScalarType, Value[]][] = [
    ['word', TEXT, words],
    ['catcode', ONE_CHAR, codes],
    ['barelabel', BOOLEAN, isBare],
    ['catdesc', TEXT, codes.map((code) => present(CATEGORIES[code]))],
    ['baredesc', TEXT, isBare.map((bare) => (bare ? 'can be bare label' : 'requires AS'))],
  ];
  const calls = lists.map(([, type, values]) => {
    const items = values.map((value) => literal(type, value));
    return resolveFunction('unnest', [resolveFunction('array', items, environment)], environment) as Call;
  });
  const columns = lists.map(([name, type]) => newColumn(name, type));
  return { plan: { kind: 'generate', calls, columns }, columns };
}
