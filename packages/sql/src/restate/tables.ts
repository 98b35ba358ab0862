// The tables of a stored query, and their columns. Where a new name could be mistaken for another, an alias keeps the old.
import type { StoredQuery } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { RangeVar } from 'libpg-query';
import type { NameUse } from '../bind/context.ts';
import { quoteIfNeeded } from '../parse/keywords.ts';
import { stringsOf } from '../parse/tree.ts';
import type { Expression } from '../plan/expression.ts';
import type { Edits } from './edits.ts';
import { type CurrentName, type CurrentNames, type Restating, spelled } from './expression.ts';
import { partsOf } from './outline.ts';

type Use = StoredQuery['uses'][number];
type Item = NameUse & { readonly kind: 'table'; readonly use: Use; readonly now: CurrentName };

/** The new name of each column that the text now calls by another, and what to call each unaliased table. */
export interface Spellings {
  readonly columns: Map<Expression, string>;
  readonly tables: Map<Expression, { readonly short: string; readonly full: string }>;
}

export function restateTables(
  restating: Restating,
  query: StoredQuery,
  outputs: readonly string[],
  names: CurrentNames,
): Spellings {
  const { edits, named, uses } = restating;
  const useOf = ({ schemaname, relname }: RangeVar): Use | undefined =>
    query.uses.find(({ schema, name }) => name === relname && schema === schemaname);
  const items = uses.flatMap((seen): Item[] => {
    const use = seen.kind === 'table' && useOf(seen.tree);
    return use ? [{ ...seen, use, now: names(use.table) }] : [];
  });
  const spellings: Spellings = { columns: new Map(), tables: new Map() };
  const qualifiers = new Map<string, { short: string; full: string }>();
  const hasColumnList = named.joins.some(({ alias }) => alias?.colnames);
  for (const item of items) {
    const { tree, range, use, now } = item;
    const table = spelled({
      ...now,
      visible:
        now.visible &&
        (now.name === use.name ? !tree.schemaname || !named.aliases.has(now.name) : !named.aliases.has(now.name)),
    });
    const keepsName =
      now.name === use.name ||
      (!named.aliases.has(now.name) &&
        !named.aliases.has(use.name) &&
        !named.bare.has(use.name) &&
        !named.bare.has(now.name) &&
        named.tables.every(
          (other) =>
            useOf(other)?.table === use.table ||
            ![other.relname, useOf(other) && names(present(useOf(other)).table).name].some(
              (name) => name === use.name || name === now.name,
            ),
        ));
    const list = columnList(item, items, restating, outputs);
    const alias = quoteIfNeeded(present(range.name));
    const { first, last, end } = extentOf(tree, edits);
    const isAliased = !!tree.alias || !keepsName || !!list;
    if (list && hasColumnList) {
      const selected = use.columns
        .map(({ id }) => now.columns?.find((column) => column.id === id))
        .map((column) => (column ? quoteIfNeeded(column.name) : 'NULL'));
      const own = range.fields.map(({ name }) => quoteIfNeeded(name));
      edits.replace(
        first,
        end,
        `(SELECT ${selected.join(', ')} FROM ${tree.inh ? '' : 'ONLY '}${table}) ${alias}(${own.join(', ')})`,
      );
    } else if (list || (isAliased && !tree.alias)) {
      edits.replace(
        first,
        end,
        `${tree.inh ? '' : 'ONLY '}${table} ${alias}${list ? `(${list.map(quoteIfNeeded).join(', ')})` : ''}`,
      );
    } else edits.replace(edits.at(tree.location), last, table);
    const spelling = isAliased
      ? { short: alias, full: alias }
      : { short: quoteIfNeeded(now.name), full: spelled({ ...now, visible: false }) };
    if (!tree.alias)
      for (const key of [use.name, `${use.foundIn ?? use.schema ?? now.schema}.${use.name}`])
        if (key !== use.name || now.name !== use.name) qualifiers.set(key, spelling);
    for (const [at, { name, expression }] of range.fields.entries()) {
      const own = now.columns?.find(({ id }) => id === use.columns[at]?.id)?.name;
      if (!tree.alias) spellings.tables.set(expression, spelling);
      if (!list && !tree.alias?.colnames && own !== undefined && own !== name) spellings.columns.set(expression, own);
    }
  }
  restateReferences(restating, spellings, qualifiers);
  return spellings;
}

function restateReferences(
  { edits, named, uses, renamed }: Restating,
  { columns }: Spellings,
  qualifiers: ReadonlyMap<string, { short: string; full: string }>,
): void {
  for (const reference of named.references) {
    const parts = partsOf(reference).slice(0, -1);
    const table = qualifiers.get(parts.slice(-2).join('.'));
    if (table && (reference.location ?? 0) >= 0)
      edits.replaceName(reference.location, parts.length, parts.length > 1 ? table.full : table.short);
  }
  for (const use of uses) {
    const now = use.kind === 'column' ? columns.get(use.value) : undefined;
    if (use.kind !== 'column' || now === undefined) continue;
    const last = edits.at(use.tree.location) + 2 * (present(use.tree.fields).length - 1);
    edits.replace(last, last, quoteIfNeeded(now));
    renamed.add(last);
  }
}

/** Aliases for all its columns, if the query cannot use the names that they have now. */
function columnList(
  { tree, range, use, now }: Item,
  items: readonly Item[],
  { named, uses }: Restating,
  outputs: readonly string[],
): string[] | undefined {
  const columns = (now.columns ?? []).map(({ id, name }) => {
    const at = use.columns.findIndex((column) => column.id === id);
    return { name, was: use.columns[at]?.name, alias: range.fields[at]?.name };
  });
  const changed = columns.filter(({ name, was }) => name !== was);
  if (changed.length === 0 && columns.length === use.columns.length) return undefined;
  const taken = new Set([
    ...named.bare,
    ...named.labels,
    ...outputs,
    ...uses.flatMap((seen) =>
      seen.kind === 'select' ? seen.ranges.flatMap(({ fields }) => fields.map(({ name }) => name)) : [],
    ),
    ...items.flatMap((other) =>
      other.use.table === use.table ? [] : (other.now.columns ?? []).map(({ name }) => name),
    ),
  ]);
  const joined = named.joins.flatMap(({ usingClause }) => stringsOf(usingClause));
  const isPositional = tree.alias?.colnames || named.joins.some(({ isNatural, alias }) => isNatural || alias?.colnames);
  const clashes = changed.some(({ name, was }) =>
    was === undefined ? named.bare.has(name) : taken.has(name) || joined.includes(was),
  );
  if (!isPositional && !clashes) return undefined;
  return columns.map(({ name, alias }) => {
    let free = name;
    for (let suffix = 1; alias === undefined && taken.has(free); suffix++) free = `${name}_${suffix}`;
    if (alias === undefined) taken.add(free);
    return alias ?? free;
  });
}

/** The tokens at which an item of FROM starts, at which its name ends, and at which it ends. */
export function extentOf(
  { location, catalogname, schemaname, inh, alias }: RangeVar,
  edits: Edits,
): { first: number; last: number; end: number } {
  const name = edits.at(location);
  const last = name + 2 * [catalogname, schemaname].filter(Boolean).length;
  const isWrapped = !inh && edits.word(name - 1) === '(';
  let end = last + Number(isWrapped || edits.word(last + 1) === '*');
  if (alias) end += edits.word(end + 1) === 'as' ? 2 : 1;
  if (alias?.colnames) end += 2 * alias.colnames.length + 1;
  return { first: name - Number(!inh) - Number(isWrapped), last, end };
}
