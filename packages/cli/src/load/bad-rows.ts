// The server says what is wrong with a value, but knows nothing of files. This reads values as it does, to find them.

import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, hasCode, present, quoteText, toColonnadeError } from '@colonnade/protocol';
import type { Load } from '@colonnade/sources';
import {
  type FileSource,
  findColumn,
  isNullWord,
  LineFinder,
  matches,
  numbered,
  ORDINAL,
  placeOf,
  type SourceColumn,
} from '@colonnade/sources';
import { type ColumnDefinition, parseValue } from '@colonnade/sql';
import type { TextRow } from '../output/format.ts';
import type { Rejects } from './rejects.ts';

const MAX_SHOWN = 200;

interface BadRow {
  readonly ordinal: number;
  /** Each column's value as the file spells it. */
  readonly values: TextRow;
  readonly faults: readonly Fault[];
}

interface Fault {
  readonly column: string;
  readonly value: string | null;
  readonly error: ColonnadeError;
}

/** Finds values that their column's type does not take, and NULLs in NOT NULL columns. */
async function* badRows({ kernel, target }: Load, source: FileSource): AsyncGenerator<BadRow> {
  const columns = source.columns.map((column) => ({
    column,
    stored: target ? present(findColumn(target, column.name)) : { ...column, notNull: false },
  }));
  const sure = columns.map(({ column, stored }) => {
    const text = `CAST(${column.sql} AS VARCHAR)`;
    return `if(${text} IS NULL, ${!stored.notNull}, ${surelyFits(text, stored.type)})`;
  });
  const expressions = [
    ORDINAL,
    ...source.columns.map(({ sql }) => sql),
    ...source.columns.map(({ spelled }) => spelled),
  ];
  const doubtful = `${numbered(source)} WHERE (${source.keep}) AND NOT (${sure.join(' AND ')})`;
  for await (const page of kernel.pages(expressions, doubtful)) {
    for (const [ordinal, ...texts] of page) {
      const values = texts.slice(columns.length);
      const faults = columns.flatMap(({ column, stored }, at) => {
        const error = check(texts[at] ?? null, column, stored);
        return error ? { column: column.name, value: values[at] ?? null, error } : [];
      });
      if (faults.length > 0) yield { ordinal: Number(ordinal), values, faults };
    }
  }
}

/** Spares most values the slower, exact check. */
function surelyFits(text: string, type: SqlType): string {
  const number = (digits: number, rest = ''): string =>
    matches(text, String.raw`-?\d{1,${Math.max(digits, 1)}}${rest}`);
  const day = (rest: string): string =>
    `${matches(text, String.raw`[12]\d{3}-\d\d-\d\d${rest}`)} AND TRY_CAST(left(${text}, 10) AS DATE) IS NOT NULL`;
  switch (type.kind) {
    case 'smallint':
    case 'integer':
    case 'bigint':
      return number({ smallint: 4, integer: 9, bigint: 18 }[type.kind]);
    case 'real':
    case 'double':
    case 'numeric':
      return number(14, String.raw`(\.\d{1,20})?`);
    case 'decimal':
      return type.precision - type.scale > 1 ? number(type.precision - type.scale - 1, String.raw`(\.\d+)?`) : 'false';
    case 'date':
    case 'timestamp':
    case 'timestamptz':
      return day(String.raw`([ T]([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]0\d)?)?`);
    case 'text':
    case 'varchar':
    case 'char':
      return `NOT contains(${text}, chr(0))${'length' in type && type.length ? ` AND length(${text}) <= ${type.length}` : ''}`;
    case 'boolean':
      return `${text} IN ('t', 'f', 'true', 'false')`;
    default:
      return 'false';
  }
}

function check(
  text: string | null,
  sent: SourceColumn,
  { name, type, notNull }: ColumnDefinition,
): ColonnadeError | undefined {
  if (text === null)
    return notNull
      ? new ColonnadeError('23502', `null value in column "${name}" violates not-null constraint`)
      : undefined;
  if (text.includes('\0')) return new ColonnadeError('22021', 'invalid byte sequence for encoding "UTF8": 0x00');
  try {
    if (type.kind !== 'array') parseValue(text, type, 'UTC');
    return undefined;
  } catch (error) {
    // A typed value is cast and not parsed, so only its size can be at fault.
    return sent.type.kind === 'text' || hasCode(error, '22001', '22003', '22008') ? toColonnadeError(error) : undefined;
  }
}

/** Adds the place of the value to the server's error about it. */
export async function locate(load: Load, sources: readonly FileSource[], error: unknown): Promise<unknown> {
  if (!(error instanceof ColonnadeError) || error.code === '22P04' || !/^(2[23]|0A)/.test(error.code)) return error;
  for (const source of /^(22|23502|0A)/.test(error.code) ? sources : []) {
    // The server may have come upon a later one first.
    for await (const { ordinal, faults } of badRows(load, source)) {
      const { column, value, error: found } = present(faults[0]);
      const unnamed = value !== null && !found.message.includes(`"${value}"`);
      const shown = unnamed ? ` (the value is "${value.slice(0, MAX_SHOWN)}")` : '';
      const message = `${await placeOf(source, ordinal, column)}: ${found.message}${shown}`;
      return new ColonnadeError(found.code, message, { detail: found.detail, hint: hintFor(value ?? '') });
    }
  }
  return new ColonnadeError(error.code, `${sources.map(({ file }) => file).join(' or ')}: ${error.message}`, error);
}

function hintFor(value: string): string {
  if (isNullWord(value)) return `If that stands for NULL, give --null '${value}'.`;
  if (/^[+-]?\d[\d.\s]*,[\d,]+$/.test(value)) return 'Give --decimal-mark point or --decimal-mark comma.';
  return 'To load the other rows and set such rows aside, give --rejects FILE.';
}

const REJECTED = '"set aside"';

/** Gives the source without its rows that have a bad value. */
export async function setAside(load: Load, rejects: Rejects, source: FileSource): Promise<FileSource> {
  const finder = new LineFinder(source);
  let count = 0;
  async function* ordinals(): AsyncGenerator<Uint8Array> {
    for await (const { ordinal, values, faults } of badRows(load, source)) {
      const text = JSON.stringify(Object.fromEntries(source.columns.map(({ name }, at) => [name, values[at]])));
      const problem = faults.map(({ error }) => error.message).join('; ');
      const column = faults.map((fault) => fault.column).join('; ');
      rejects.add({ file: source.file, line: ordinal, text, ...(await finder.find(ordinal)), column, problem });
      count++;
      yield Buffer.from(`${ordinal}\n`);
    }
  }
  const { path } = await load.files.copy('', ordinals());
  if (count === 0) return source;
  const bad = `FROM read_csv(${quoteText(path)}, auto_detect = false, header = false, columns = {n: 'BIGINT'})`;
  const relation = `(SELECT * EXCLUDE (${ORDINAL}), ${ORDINAL} IN (${bad}) AS ${REJECTED} FROM ${numbered(source)})`;
  return { ...source, relation, keep: `(${source.keep}) AND NOT ${REJECTED}`, rows: source.rows - count };
}
