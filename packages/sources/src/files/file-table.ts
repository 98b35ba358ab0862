// A foreign table of files, as plain data.
import type { Options, SqlType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { anyText, type OptionRules, oneOf, someText, upTo } from '../options.ts';
import { findColumn } from '../readers/columns.ts';
import type { TargetTable } from '../readers/context.ts';
import { folderValue } from '../readers/folder-columns.ts';
import type { FileFormat, LoadOptions } from '../readers/options.ts';
import type { Split } from '../splits.ts';
import { isInside, type StoredFile } from './stores/store.ts';

export interface FileTable extends TargetTable {
  readonly options: Options;
  /** Under the names that the files have for them. */
  readonly columns: readonly FileColumn[];
}

export interface FileColumn {
  readonly id: number;
  readonly name: string;
  readonly type: SqlType;
  readonly notNull: false;
}

/** Of a Parquet file, the row groups that start within a range of bytes. Any other file is one split. */
export interface FileSplit extends Split {
  readonly file: StoredFile;
  readonly start: number;
  readonly end: number;
}

const flag = oneOf('true', 'false');
const character = (value: string): string | undefined => (/^[\t -~]$/.test(value) ? undefined : 'one ASCII character');

/** All but the first are those of `colonnade load`. */
export const TABLE_OPTIONS: OptionRules = {
  path: (value) =>
    isInside(value) ? undefined : "a path within the server's folder, with no . or .. and no / at its start",
  format: oneOf('parquet', 'csv', 'tsv', 'json', 'arrow'),
  header: flag,
  header_line: upTo(1_000_000),
  footer: (value) => (/^\d{1,6}$/.test(value) ? undefined : 'a whole number'),
  delimiter: character,
  quote: (value) => (value === 'none' ? undefined : character(value)),
  escape: character,
  null: anyText,
  encoding: someText,
  date_format: oneOf('dmy', 'mdy', 'ymd'),
  decimal_mark: oneOf('point', 'comma'),
  keep_empty_rows: flag,
  round: flag,
};

export function loadOptionsOf(options: Options): LoadOptions {
  const given = {
    format: options.format as FileFormat | undefined,
    headerLine: options.header_line && Number(options.header_line),
    footer: options.footer && Number(options.footer),
    delimiter: options.delimiter,
    quote: options.quote === 'none' ? '' : options.quote,
    escape: options.escape,
    null: options.null,
    encoding: options.encoding,
    dateFormat: options.date_format,
    decimalMark: options.decimal_mark,
  };
  return {
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)),
    header: options.header !== 'false',
    keepEmptyRows: options.keep_empty_rows === 'true',
    round: options.round === 'true',
    skipExtraColumns: true,
  };
}

export function pathOf({ path }: Options): string {
  if (path !== undefined) return path;
  throw new ColonnadeError('HV00J', 'a table of files needs the option "path"');
}

export function isParquet({ format }: Options, { path }: StoredFile): boolean {
  return format ? format === 'parquet' : /\.parquet$/i.test(path);
}

/** The names of the folders from a table's own down to a file or a folder. */
export const foldersBelow = (options: Options, path: string): string[] =>
  path.slice(pathOf(options).length).split('/').slice(0, -1);

/** The text of each column that the folders give, by its id. The first folder for a column decides it. */
export function folderTexts(table: FileTable, path: string): Map<number, string | null> {
  const texts = new Map<number, string | null>();
  for (const folder of foldersBelow(table.options, path)) {
    const [key, value = null] = folderValue(folder) ?? [];
    const column = key === undefined ? undefined : (findColumn(table, key) as FileColumn | undefined);
    if (column && !texts.has(column.id)) texts.set(column.id, value);
  }
  return texts;
}
