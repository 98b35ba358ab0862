import type { StoredQuery } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { ResTarget, SelectStmt } from 'libpg-query';
import type { BindContext, NameUse } from '../bind/context.ts';
import { columnName } from '../bind/select/column-name.ts';
import { parseTree } from '../parse/grammar.ts';
import { quoteIfNeeded } from '../parse/keywords.ts';
import { bodiesOf, bodyIf, bodyOf, isStar } from '../parse/tree.ts';
import type { Branch } from '../plan/plan.ts';
import { type CurrentNames, type Restating, restateTerms } from './expression.ts';
import { partsOf } from './outline.ts';
import { extentOf, restateTables, type Spellings } from './tables.ts';

type Select = NameUse & { readonly kind: 'select' };

/** An item that a `*` stands for. `name` is its output's, and `now` the one that `text` would give by itself. */
interface Expanded {
  readonly text: string;
  readonly name: string;
  readonly now: string;
}

/** `*` is expanded, and the query gives its columns the names `wanted`. With `none`, their names do not matter. */
export function restateQuery(
  query: StoredQuery,
  wanted: readonly string[] | 'none' | undefined,
  bind: (context: BindContext) => Branch,
  context: BindContext,
  names: CurrentNames,
): string {
  const outputs = wanted === 'none' ? undefined : wanted;
  let given: readonly string[] = [];
  const noting = (binding: BindContext): void => {
    given = bind(binding).columns.map(({ name }) => name);
  };
  const restating = restateTerms(query.sql, query, noting, context, names);
  const { edits, named, uses } = restating;
  const whole = bodyOf(parseTree(query.sql), 'SelectStmt');
  const top = leftmost(whole);
  const isSorted = Boolean(whole.sortClause ?? top.sortClause ?? top.distinctClause);
  const spellings = restateTables(restating, query, isSorted ? (outputs ?? []) : [], names);
  const changed = given.filter((name, at) => outputs && outputs[at] !== name);
  const isCaptured = isSorted && outputs?.some((name, at) => name !== given[at] && named.bare.has(name));
  let isNamed = changed.length === 0;
  for (const use of uses) {
    if (use.kind === 'output' && changed.includes(partsOf(use.tree)[0] ?? ''))
      edits.replaceName(use.tree.location, 1, String(use.position));
    if (use.kind !== 'select' || use.tree.larg || use.tree.valuesLists) continue;
    const isTop = placeOf(use.tree) === placeOf(top);
    if (isTop && wanted === 'none') continue;
    if (restateTargets(use, isTop && !isCaptured ? outputs : undefined, restating, spellings)) isNamed = true;
  }
  const list = outputs?.map(quoteIfNeeded).join(', ');
  return isNamed ? edits.toString() : `SELECT ${list} FROM (${edits}) query(${list})`;
}

const leftmost = (select: SelectStmt): SelectStmt => (select.larg ? leftmost(select.larg) : select);

/** It tells one SELECT of a text from the others, in any parse of it. */
function placeOf({ targetList, fromClause }: SelectStmt): string {
  return `${bodyIf(targetList?.[0], 'ResTarget')?.location} ${bodyIf(fromClause?.[0], 'RangeVar')?.location}`;
}

/** Gives true if the outputs now have the names `wanted`. */
function restateTargets(
  select: Select,
  wanted: readonly string[] | undefined,
  { edits, renamed }: Restating,
  spellings: Spellings,
): boolean {
  const targets = bodiesOf(select.tree.targetList, 'ResTarget');
  const stars = targets.map((target) => (isStar(target) ? expand(target, select, spellings) : []));
  const names = stars.includes(undefined) ? undefined : wanted;
  let position = 0;
  for (const [at, target] of targets.entries()) {
    const { location = 0, name: label, val } = target;
    if (isStar(target)) {
      const list = stars[at]?.map(({ text, name, now }) => {
        const own = names?.[position++] ?? name;
        return own === now ? text : `${text} AS ${quoteIfNeeded(own)}`;
      });
      if (!list) continue;
      if (location >= 0) edits.replace(edits.at(location), edits.endOfTarget(edits.at(location)), list.join(', '));
      else {
        const keyword = extentOf(bodyOf(select.tree.fromClause?.[0], 'RangeVar'), edits).first - 1;
        edits.replace(keyword, keyword, `SELECT ${list.join(', ')} FROM`);
      }
      continue;
    }
    const [first, was] = [edits.at(location), label ?? columnName(val)];
    const [last, name] = [edits.endOfTarget(first), names?.[position++] ?? was];
    const mayDiffer = was !== '?column?' && [...renamed].some((index) => index >= first && index <= last);
    if (label === undefined && (name !== was || mayDiffer)) edits.append(last, ` AS ${quoteIfNeeded(name)}`);
    else if (name !== was)
      edits.replace(last, last, `${edits.word(last - 1) === 'as' ? '' : 'AS '}${quoteIfNeeded(name)}`);
  }
  return names !== undefined;
}

/** Undefined where no list could stand for it: for the fields of a value, and for columns that share a name. */
function expand({ val }: ResTarget, { ranges }: Select, spellings: Spellings): Expanded[] | undefined {
  const reference = bodyIf(val, 'ColumnRef');
  const table = reference && partsOf(reference).at(-2);
  const chosen = ranges.filter((range) => (table === undefined ? range.open : range.name === table));
  if (!reference || (table !== undefined && chosen.length !== 1)) return undefined;
  const items = chosen
    .flatMap(({ fields }) => fields)
    .map((field) => {
      const range = ranges.find(({ name, fields }) => name !== undefined && fields.includes(field));
      const rivals = range?.fields ?? ranges.flatMap(({ open, fields }) => (open ? fields : []));
      if (rivals.filter(({ name }) => name === field.name).length > 1) return undefined;
      const now = spellings.columns.get(field.expression) ?? field.name;
      if (!range) return { text: quoteIfNeeded(now), name: field.name, now };
      const own = 'table' in range ? spellings.tables.get(field.expression) : undefined;
      const isShared = ranges.filter(({ name }) => name === range.name).length > 1;
      const qualifier = (isShared ? own?.full : own?.short) ?? quoteIfNeeded(present(range.name));
      return { text: `${qualifier}.${quoteIfNeeded(now)}`, name: field.name, now };
    });
  return items.every((item) => item !== undefined) ? items : undefined;
}
