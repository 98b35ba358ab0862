// Where each column of a scan comes from in one Parquet file, by the rules of `load`.
import { type Bound, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { nameColumns } from '../../readers/columns.ts';
import { scaleOf } from '../../readers/rounding.ts';
import { columnOf } from '../../readers/typed/typed-source.ts';
import type { Share } from '../../splits.ts';
import { type FileColumn, type FileTable, loadOptionsOf } from '../file-table.ts';
import type { FooterField, ParquetFooter, RowGroup } from './footers.ts';
import { mayMeet } from './statistics.ts';

export type SelectedValue =
  | { readonly from: 'folder'; readonly id: number }
  | { readonly from: 'nowhere' }
  | { readonly from: 'file'; readonly position: number; readonly sql: string; readonly type: SqlType };

export interface Selection {
  readonly values: readonly SelectedValue[];
  /** The positions of the values that a folder gives too. `values` ends with the folder's for each. */
  readonly repeated?: readonly number[];
  readonly leaves: readonly number[];
  /** Its INT96 timestamps are read as a day and a time, which keeps their nanoseconds. */
  readonly splitsInt96: boolean;
  mayMatch(rowGroup: RowGroup): boolean;
}

/** The position among a file's fields of each of the table's columns that it has, by the column's id. */
export function fieldPositions(table: FileTable, name: string, { fields }: ParquetFooter): Map<number, number> {
  const load = { target: table, options: loadOptionsOf(table.options), notice() {} };
  const names = nameColumns(
    name,
    fields.map((field) => field.name),
    load,
  );
  return new Map(table.columns.flatMap(({ id, name }) => (names.includes(name) ? [[id, names.indexOf(name)]] : [])));
}

/** Undefined if a column needs a look at all its values first, and so the whole file must be read as `load` does. */
export function selectFrom(
  { table, columns, bounds }: Share<FileTable>,
  name: string,
  footer: ParquetFooter,
  inFolders: ReadonlyMap<number, unknown>,
): Selection | undefined {
  const positions = fieldPositions(table, name, footer);
  const declared = (id: number): FileColumn => present(table.columns.find((column) => column.id === id));
  const read = columns.flatMap(({ id }) => {
    const field = footer.fields[positions.get(id) ?? -1];
    return field ? { field, column: declared(id) } : [];
  });
  const load = { target: table, options: loadOptionsOf(table.options) };
  const isOdd = ({ field, column }: (typeof read)[number]): boolean =>
    Boolean(field.wide || field.unreadable || (field.hasInt96 && !field.int96)) ||
    scaleOf(load, column.name, field.type) !== undefined;
  if (read.some(isOdd)) return undefined;
  const meets = (bound: Bound, { rows, statistics }: RowGroup): boolean => {
    const position = positions.get(bound.column) ?? -1;
    const [field, chunk] = [footer.fields[position], statistics[position]];
    return !field || !chunk || field.wide || mayMeet(bound, declared(bound.column).type, field.type, rows, chunk);
  };
  const own = columns.map(({ id }): SelectedValue => {
    const position = positions.get(id);
    if (position === undefined) return inFolders.has(id) ? { from: 'folder', id } : { from: 'nowhere' };
    return { from: 'file', position, ...fileValue(table, present(footer.fields[position])) };
  });
  const repeated = columns.flatMap(({ id }, at) => (positions.has(id) && inFolders.has(id) ? at : []));
  return {
    values: [...own, ...repeated.map((at): SelectedValue => ({ from: 'folder', id: present(columns[at]).id }))],
    repeated,
    leaves: [...new Set(read.flatMap(({ field }) => field.leaves))],
    splitsInt96: read.some(({ field }) => field.int96),
    mayMatch: (rowGroup) => bounds.every((bound) => meets(bound, rowGroup)),
  };
}

/** Nanoseconds go by way of their text, which is how they come to be rounded as PostgreSQL would. */
export function fileValue(target: FileTable | undefined, field: FooterField): { sql: string; type: SqlType } {
  if (field.int96) return { sql: `${field.spelled}.date || ' ' || ${field.spelled}.time`, type: TEXT };
  const { sql, type } = columnOf({ target, notice() {} }, field, [1]);
  return type.kind === 'json' ? { sql: `CAST(${sql} AS ${typeName(TEXT)})`, type: TEXT } : { sql, type };
}
