// A foreign table of files, as plain data.
import type { Options, SqlType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { anyText, type OptionRules, oneOf, someText, upTo } from '../options.ts';
import { findColumn } from '../readers/columns.ts';
import type { TargetTable } from '../readers/context.ts';
import { folderValue } from '../readers/folder-columns.ts';
import type { FileFormat, LoadOptions } from '../readers/options.ts';
import type { Share, Split } from '../splits.ts';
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

export type FileShare = Share<FileTable, FileSplit>;

const flag = oneOf('true', 'false');
const character = (value: string): string | undefined => (/^[\t -~]$/.test(value) ? undefined : 'one ASCII character');

/** All but the first two are those of `colonnade load`. */
export const TABLE_OPTIONS: OptionRules = {
  path: (value) =>
    isInside(value) ? undefined : "a path within the server's folder, with no . or .. and no / at its start",
  ignored_folders: someText,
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
    refusesEmptyRows: options.keep_empty_rows === undefined,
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

/** The folders of a file or a folder that may give columns: those below the table's path, and any such that end it. */
export function columnFolders(options: Options, path: string): string[] {
  const foldersOf = (inner: string): string[] => inner.split('/').slice(0, -1);
  const first = foldersOf(pathOf(options)).findLastIndex((folder) => !folderValue(folder)) + 1;
  const ignored = options.ignored_folders?.split(',').map((key) => key.trim());
  const folders = foldersOf(path).slice(first);
  return ignored ? folders.filter((folder) => !ignored.some((key) => key === folderValue(folder)?.[0])) : folders;
}

/** The text of each column that the folders give, by its id. */
export function folderTexts(table: FileTable, path: string): Map<number, string | null> {
  const texts = new Map<number, string | null>();
  for (const folder of columnFolders(table.options, path)) {
    const [key, value = null] = folderValue(folder) ?? [];
    const name = key === undefined ? undefined : findColumn(table, key)?.name;
    for (const { id } of table.columns.filter((column) => column.name === name)) {
      if (texts.has(id) && texts.get(id) !== value)
        throw new ColonnadeError('22P04', `the folders of ${path} give column "${name}" two values`);
      texts.set(id, value);
    }
  }
  return texts;
}
