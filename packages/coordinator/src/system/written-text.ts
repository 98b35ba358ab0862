// A view and a check are kept as they were written. Once that text would mean something else, it is shown as a comment
// that says why, so that it cannot be run again by mistake.

import type { NamedColumn, RowExpression, StoredQuery, Table } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import { schemaOf } from '../names/lookup.ts';
import type { NameContext } from '../session/contexts.ts';

/** What may stand for all of a table's columns. */
const ALL_COLUMNS = /(?<!\()\*|\b(natural|table)\b/i;

export function viewText(context: NameContext, { sql, uses }: StoredQuery): string {
  const changes = uses.flatMap(({ schema, name, table: id, columns }) => {
    const table = present(context.state.tables.get(id));
    const { name: home } = schemaOf(context, table);
    const moved = table.name !== name || (schema ?? home) !== home;
    const read = columns.filter((column) => column.read);
    const added = table.columns.filter((column) => !columns.some((old) => old.id === column.id));
    const widened = read.length === columns.length && ALL_COLUMNS.test(sql) ? added : [];
    return [
      ...(moved ? [`${quoteIfNeeded(name)} is now ${quoteIfNeeded(home)}.${quoteIfNeeded(table.name)}`] : []),
      ...renames(read, table),
      ...widened.map((column) => `column ${quoteIfNeeded(column.name)} has been added to ${quoteIfNeeded(table.name)}`),
    ];
  });
  return unlessOutdated(sql, changes);
}

export function checkText({ sql, columns }: RowExpression, table: Pick<Table, 'columns'>): string {
  return unlessOutdated(sql, renames(columns, table));
}

function renames(was: readonly NamedColumn[], { columns }: Pick<Table, 'columns'>): string[] {
  return was.flatMap(({ id, name }) => {
    const now = columns.find((column) => column.id === id)?.name ?? name;
    return now === name ? [] : [`column ${quoteIfNeeded(name)} is now ${quoteIfNeeded(now)}`];
  });
}

function unlessOutdated(sql: string, changes: readonly string[]): string {
  if (changes.length === 0) return sql;
  const note = `Outdated, since ${[...new Set(changes)].join(', and ')}. It was written as: ${sql}`;
  return `/* ${note.replaceAll(/\*(?=\/)|\/(?=\*)/g, '$& ')} */`;
}
