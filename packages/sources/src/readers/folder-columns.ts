// Hive's layout keeps a column in the names of folders, as in sales/year=2024/part-0.parquet.

import { dirname, sep } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { TEXT } from '@colonnade/catalog';
import { present, quoteText } from '@colonnade/protocol';
import { findColumn } from './columns.ts';
import type { Load } from './context.ts';
import { cutName, plainName } from './names.ts';
import type { Source } from './source.ts';
import type { TextSource } from './text/text-source.ts';

const NULL = '__HIVE_DEFAULT_PARTITION__';

export interface FolderColumns {
  /** A row for each file, so that the values get their types and spellings as a CSV file's do. */
  readonly text: TextSource;
  /** Gives the files those columns, as `typed` has them. */
  addTo(sources: readonly Source[], typed: Source): Source[];
}

export function folderColumns(load: Load, sources: readonly Source[]): FolderColumns | undefined {
  const values = sources.map((source) => valuesOf(load, source, foldersOf(source)));
  const nearest = sources.map((source) => valuesOf(load, source, nearestFolders(source)));
  // A folder further up, which all the files share, is only where they happen to lie.
  const isPartition = (name: string): boolean =>
    nearest.some((own) => own.has(name)) || new Set(values.map((own) => own.get(name))).size > 1;
  const names = [...new Set(values.flatMap((own) => [...own.keys()]))].filter(
    (name) => isPartition(name) && isWanted(load, name),
  );
  if (names.length === 0) return undefined;
  const alias = (at: number): string => `"folder ${at}"`;
  const rows = values.map((own) => names.map((name) => textOrNull(own.get(name) ?? null)));
  const text = {
    file: 'the names of the folders',
    delimiter: ',',
    relation: `(FROM (VALUES ${rows.map((row) => `(${row})`)}) AS folders(${names.map((_, at) => alias(at))}))`,
    keep: 'true',
    rows: rows.length,
    columns: names.map((name, at) => ({ name, type: TEXT, sql: alias(at), spelled: alias(at) })),
  };
  const addTo: FolderColumns['addTo'] = (files, typed) =>
    files.map((source, index) => ({
      ...source,
      relation: `(SELECT *, ${present(rows[index]).map((value, at) => `${value} AS ${alias(at)}`)} FROM ${source.relation})`,
      columns: [...source.columns, ...typed.columns.filter(({ name }) => values[index]?.has(name))],
    }));
  return { text, addTo };
}

export const textOrNull = (value: string | null): string => (value === null ? 'NULL::VARCHAR' : quoteText(value));

/** The column and the value that a folder's name gives, if it gives any. */
export function folderValue(folder: string): readonly [key: string, value: string | null] | undefined {
  const [, key, value = ''] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
  return key === undefined ? undefined : [percentDecoded(key), value === NULL ? null : percentDecoded(value)];
}

const foldersOf = ({ file }: Source): string[] => dirname(file).split(sep);

function nearestFolders(source: Source): string[] {
  const folders = foldersOf(source);
  return folders.slice(folders.findLastIndex((folder) => !folder.includes('=')) + 1);
}

/** The value of each column that only the folders give. */
function valuesOf({ target }: Load, { columns }: Source, folders: readonly string[]): Map<string, string | null> {
  const values = new Map<string, string | null>();
  for (const folder of folders) {
    const [key, value = null] = folderValue(folder) ?? [];
    const name = key && ((target && findColumn(target, key)?.name) ?? cutName(plainName(key)));
    if (name && !columns.some((column) => column.name === name)) values.set(name, value);
  }
  return values;
}

function isWanted(load: Load, name: string): boolean {
  const { target, options } = load;
  if (!target || findColumn(target, name)) return true;
  if (!options.skipExtraColumns)
    load.notice(`table "${target.name}" has no column "${name}", which the names of the folders give`);
  return false;
}
