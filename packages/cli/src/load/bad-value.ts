// The server says what is wrong with a value, but knows nothing of files. This finds where the value is.
import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import { type ColumnDefinition, parseValue } from '@colonnade/sql';
import { findColumn, type TargetTable } from './columns.ts';
import type { Load } from './load.ts';
import { placeOf, type Source } from './source.ts';

const MAX_SHOWN = 200;
const UNCHECKED: readonly SqlType['kind'][] = ['array', 'bytea'];

export async function locateBadValue(load: Load, sources: readonly Source[], error: unknown): Promise<unknown> {
  if (!(error instanceof ColonnadeError) || error.code === '22P04' || !/^2[23]/.test(error.code)) return error;
  for (const source of sources) {
    const located = await search(load, source, error);
    if (located) return located;
  }
  return new ColonnadeError(error.code, `${sources.map(({ file }) => file).join(' or ')}: ${error.message}`, error);
}

async function search(load: Load, source: Source, error: ColonnadeError): Promise<ColonnadeError | undefined> {
  const columns = source.columns.map((column) => ({ column, stored: storedAs(load.target, column) }));
  const expressions = source.columns.flatMap(({ sql, spelled }) => [sql, spelled]);
  for await (const page of load.reader.pages(expressions, source.from)) {
    for (const row of page) {
      for (const [position, { column, stored }] of columns.entries()) {
        if (!explains(error, row[2 * position] ?? null, stored)) continue;
        const spelled = row[2 * position + 1] ?? null;
        const unnamed = spelled !== null && !error.message.includes(`"${spelled}"`);
        const value = unnamed ? ` (the value is "${spelled.slice(0, MAX_SHOWN)}")` : '';
        const message = `${await placeOf(source.file, column, spelled)}: ${error.message}${value}`;
        return new ColonnadeError(error.code, message, {
          detail: error.detail,
          hint: error.hint ?? hintFor(error, spelled),
        });
      }
    }
  }
  return undefined;
}

function storedAs(target: TargetTable | undefined, { name, type }: Source['columns'][number]): ColumnDefinition {
  return target ? present(findColumn(target, name)) : { name, type, notNull: false };
}

function explains(error: ColonnadeError, value: string | null, { name, type, notNull }: ColumnDefinition): boolean {
  if (error.code === '23502') return notNull && value === null && error.message.includes(`"${name}"`);
  if (value === null) return false;
  if (error.code === '22021') return value.includes('\0');
  // Parsing is slow, and most errors quote their value.
  if (error.message.endsWith('"') && !error.message.includes(`"${value}"`)) return false;
  try {
    if (!UNCHECKED.includes(type.kind)) parseValue(value, type as Exclude<SqlType, { kind: 'array' }>, 'UTC');
    return false;
  } catch (found) {
    return hasCode(found, error.code);
  }
}

function hintFor({ code }: ColonnadeError, value: string | null): string | undefined {
  if (value === null || !['22P02', '22007'].includes(code)) return undefined;
  if (/^(n\/?a|#n\/a|null|none|\\n|-)$/i.test(value)) return `If that stands for NULL, give --null '${value}'.`;
  return /^[+-]?\d[\d.\s]*,[\d,]+$/.test(value) ? 'Give --decimal-mark point or --decimal-mark comma.' : undefined;
}
