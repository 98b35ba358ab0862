import type { StoredQuery } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { BindContext } from '../bind/context.ts';
import { ExpressionTexts } from '../parse/expression-text.ts';
import { quoteIfNeeded } from '../parse/keywords.ts';
import { type CurrentNames, restateTerms } from './expression.ts';
import { partsOf } from './outline.ts';
import { restateTables } from './tables.ts';

/** The condition of `SELECT FROM table WHERE (condition)`. It will stand alone, so no alias can keep the table's old names. */
export function restateCondition(
  query: StoredQuery,
  bind: (context: BindContext) => unknown,
  context: BindContext,
  names: CurrentNames,
): string {
  const restating = restateTerms(query.sql, query, bind, context, names);
  const { edits, named, uses } = restating;
  const own = present(uses.find((use) => use.kind === 'table'));
  restateTables({ ...restating, uses: uses.filter((use) => use !== own) }, query, [], names);
  const was = present(query.uses[0]);
  const now = names(was.table);
  for (const use of uses) {
    if (use.kind !== 'column') continue;
    const parts = partsOf(use.tree);
    const at = own.range.fields.findIndex(({ expression }) => expression === use.value);
    const column = now.columns?.find(({ id }) => id === was.columns[at]?.id)?.name;
    if (column !== undefined) {
      // A subquery's table may have, or come to have, a column of that name.
      const qualifier = named.tables.length > 1 && (parts.length > 1 || column !== parts[0]) ? [now.name] : [];
      edits.replaceName(use.tree.location, parts.length, [...qualifier, column].map(quoteIfNeeded).join('.'));
    } else if (use.value.type.kind === 'row' && parts[0] === was.name && now.name !== was.name)
      edits.replaceName(use.tree.location, 1, quoteIfNeeded(now.name));
  }
  return present(new ExpressionTexts(edits.toString()).groups()[0]);
}
