import { TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { findColumn } from '../columns.ts';
import type { Load, TargetTable } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import type { Source } from '../source.ts';
import { readLineFile } from './line-file.ts';

const COLUMN = 'line';
const HOLDS_TEXT = ['text', 'varchar', 'json', 'jsonb'];

/** Each line is a row of one value. */
export async function readLines(load: Load, file: OpenFile): Promise<Source> {
  const name = load.target ? columnIn(load.target) : COLUMN;
  const source = await readLineFile(load, file, load.options.keepEmptyRows ?? false);
  return { ...source, columns: [{ name, type: TEXT, sql: 'raw', spelled: 'raw' }] };
}

function columnIn(target: TargetTable): string {
  const { columns } = target;
  const [only, another] = columns.length === 1 ? columns : columns.filter(({ type }) => HOLDS_TEXT.includes(type.kind));
  const column = findColumn(target, COLUMN) ?? (another ? undefined : only);
  if (column) return column.name;
  throw new ColonnadeError('42703', `table "${target.name}" has no column "${COLUMN}", and not just one for text`);
}
