// From the names in a file to the columns of a table.
import type { Queryable } from '@colonnade/client';
import { ColonnadeError } from '@colonnade/protocol';
import { type ColumnDefinition, parseTypeName } from '@colonnade/sql';
import { report } from '../output/streams.ts';
import { COLUMNS, findTable } from '../sql/find-table.ts';
import type { LoadOptions } from './options.ts';

export interface TargetTable {
  readonly name: string;
  readonly columns: readonly ColumnDefinition[];
}

export async function describeTarget(db: Queryable, text: string): Promise<TargetTable> {
  const { id, name } = await findTable(db, text, { hint: 'Add --create to make it from the files.' });
  const rows = (await db.query(COLUMNS, [id])).toArray();
  return {
    name,
    columns: rows.map((row) => ({ name: row.column, type: parseTypeName(row.type), notNull: !row.nullable })),
  };
}

/** A heading as a name that needs no quotes in SQL: `Sold On` is `sold_on`. */
function plainName(heading: string): string {
  const words = heading
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return words?.join('_') ?? heading.trim();
}

export function findColumn({ columns }: TargetTable, heading: string): ColumnDefinition | undefined {
  const alike = columns.filter(({ name }) => plainName(name) === plainName(heading));
  return alike.length === 1 ? alike[0] : alike.find(({ name }) => name === heading || name === heading.trim());
}

/** The column for each heading, or undefined for one that is left out. An empty heading is always left out. */
export function nameColumns(
  file: string,
  headings: readonly string[],
  target: TargetTable | undefined,
  options: LoadOptions,
): (string | undefined)[] {
  const names = target ? matchHeadings(file, headings, target, options) : newNames(headings);
  const repeated = names.find((name, position) => name !== undefined && names.indexOf(name) < position);
  if (repeated !== undefined) throw new ColonnadeError('42701', `${file} has column "${repeated}" more than once`);
  return names;
}

function newNames(headings: readonly string[]): (string | undefined)[] {
  const plain = headings.map(plainName);
  return headings.map((heading, position) => {
    const name = plain[position] ?? '';
    return (plain.indexOf(name) === plain.lastIndexOf(name) ? name : heading.trim()) || undefined;
  });
}

function matchHeadings(
  file: string,
  headings: readonly string[],
  target: TargetTable,
  { skipExtraColumns }: LoadOptions,
): (string | undefined)[] {
  const names = headings.map((heading) => findColumn(target, heading)?.name);
  const extra = headings.filter((heading, position) => heading !== '' && names[position] === undefined);
  const detail = `The table has ${listOf(target.columns.map(({ name }) => name))}.`;
  if (names.every((name) => name === undefined)) {
    throw new ColonnadeError('42703', `${file} names no column of table "${target.name}": it has ${listOf(extra)}`, {
      detail,
      hint: 'If it has no header, give --no-header. If that is further down, give --header-line.',
    });
  }
  if (extra.length > 0 && !skipExtraColumns) {
    throw new ColonnadeError('42703', `${file}: table "${target.name}" has no column ${listOf(extra)}`, {
      detail,
      hint: 'Add --skip-extra-columns to load the others.',
    });
  }
  const missing = target.columns.map(({ name }) => name).filter((name) => !names.includes(name));
  if (missing.length > 0)
    report(`NOTICE: ${file} has no column ${listOf(missing)}, so its rows have the default there`);
  return names;
}

function listOf(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(', ');
}
