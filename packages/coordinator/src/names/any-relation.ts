import { findSequence, indexesOf, type Sequence, type Table, tableKindOf, tablesIn } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { TableName } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { noSuchTable, requireControl, schemasToSearch } from './lookup.ts';
import { requireSequenceControl } from './sequences.ts';

/** `keyword` is what a statement calls it. An index comes with its table. */
export type AnyRelation = { readonly keyword: string } & (
  | { readonly table: Table; readonly sequence?: undefined }
  | { readonly sequence: Sequence; readonly table?: undefined }
);

/** A table, a view, an index or a sequence. */
export function lookUpAnyRelation(context: NameContext, written: TableName): AnyRelation | undefined {
  const { name } = written;
  for (const { id } of schemasToSearch(context, written)) {
    const sequence = findSequence(context.state, id, name);
    if (sequence) return { keyword: 'sequence', sequence };
    const table = tablesIn(context.state, [id]).find(
      (other) => other.name === name || indexesOf(other).some((index) => index.name === name),
    );
    if (table) return { keyword: table.name === name ? (tableKindOf(table).keyword ?? 'table') : 'index', table };
  }
  return undefined;
}

/** One that the user may change. */
export function requireOwnRelation(context: NameContext, name: TableName): AnyRelation {
  const found = lookUpAnyRelation(context, name);
  if (!found && name.schema !== undefined && schemasToSearch(context, name).length === 0)
    throw new ColonnadeError('3F000', `schema "${name.schema}" does not exist`);
  if (!found) throw noSuchTable(name);
  if (found.table) requireControl(context, found.table);
  else requireSequenceControl(context, found.sequence);
  return found;
}

export function notA(name: string, keyword: string): ColonnadeError {
  return new ColonnadeError('42809', `"${name}" is not ${keyword === 'index' ? 'an' : 'a'} ${keyword}`);
}
