import { type SqlType, TEXT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { findColumn, nameColumns, type TargetTable } from '../columns.ts';
import type { Load } from '../load.ts';
import type { OpenFile } from '../open-files.ts';
import type { Source } from '../source.ts';
import { DATES } from './dates.ts';
import { inferTypes, type TextSource } from './new-columns.ts';
import { NUMBERS } from './numbers.ts';
import type { Spelling } from './spelling.ts';
import { respell } from './survey.ts';
import { openCsv } from './table.ts';

const SPELLINGS: Readonly<Partial<Record<SqlType['kind'], Spelling>>> = {
  smallint: NUMBERS,
  integer: NUMBERS,
  bigint: NUMBERS,
  real: NUMBERS,
  double: NUMBERS,
  decimal: NUMBERS,
  numeric: NUMBERS,
  date: DATES,
  timestamp: DATES,
  timestamptz: DATES,
};

/** For a table that exists the values stay text, and the server reads them by PostgreSQL's rules. */
export async function readCsv(load: Load, files: readonly OpenFile[]): Promise<Source[]> {
  const texts: TextSource[] = [];
  for (const file of files) texts.push(await readAsText(load, file));
  if (!load.target) return inferTypes(load, texts);
  const sources: Source[] = [];
  for (const text of texts) sources.push(await respellFor(load, load.target, text));
  return sources;
}

async function readAsText(load: Load, file: OpenFile): Promise<TextSource> {
  const table = await openCsv(load, file);
  const columns = nameColumns(file.name, table.headings, load.target, load.options).flatMap((name, position) => {
    const lineOf = (value: string | null): Promise<number | undefined> => table.lineOf(position, value);
    return name === undefined ? [] : { name, type: TEXT, sql: `c${position}`, spelled: `c${position}`, lineOf };
  });
  return { file: file.name, from: table.from, rows: table.rows, columns, table };
}

async function respellFor(load: Load, target: TargetTable, source: TextSource): Promise<Source> {
  const candidates = source.columns.flatMap((column) => {
    const spelling = SPELLINGS[present(findColumn(target, column.name)).type.kind];
    return spelling ? { column, spellings: [spelling] } : [];
  });
  const respelled = await respell(load, source.table, candidates);
  return {
    ...source,
    columns: source.columns.map((column) => respelled.find(({ name }) => name === column.name) ?? column),
  };
}
