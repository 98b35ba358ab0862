// The kernel's SQL between a field's value and the part of a row that holds it (docs/formats.md).
import { descriptionOf, fieldsOf, type RowType, type SqlType, sameType, shapeOf, TEXT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Template } from '../definition.ts';
import { castSql, eachElement, outputSql } from '../library/casts.ts';
import { isExact, isInteger } from '../types/categories.ts';
import { holdsEvery } from '../types/decimal-size.ts';

/** A quoted constant in `ROW(…)` has no type until the row is cast, and is text until then. */
export const valueType = (type: SqlType): SqlType => (type.kind === 'unknown' ? TEXT : type);

/** Any other field is held as its text. */
export const isHeldAsItIs = (type: SqlType): boolean =>
  type.kind !== 'array' && descriptionOf(type).physical === 'bytes';

const SETTLED: Readonly<Record<string, string>> = { $2: "'UTC'", $3: "pg_read_timestamptz('epoch', 'UTC')" };

function inUtc(sql: string, convert: (sql: string) => Template): Template {
  return convert('$0').replace(/\$[023]/g, (hole) => SETTLED[hole] ?? sql);
}

export function partSql(sql: string, type: SqlType): Template {
  if (isHeldAsItIs(type)) return sql;
  const text = inUtc(sql, (value) => outputSql(value, type));
  return type.kind === 'array' ? `pg_row_read(${text}, '${shapeOf(type)}', 'UTC')` : `pg_row_bytes(${text})`;
}

export function fieldSql(row: string, position: number, declared: SqlType): Template {
  const type = valueType(declared);
  const part = `pg_row_part(${row}, ${position})`;
  if (isHeldAsItIs(type)) return part;
  const text =
    type.kind === 'array'
      ? `pg_row_write(${part}, '${shapeOf(type)}', 'UTC')`
      : `pg_row_part_text(${row}, ${position})`;
  return inUtc(text, (value) => castSql(value, TEXT, type));
}

/** Computes the row once, however often `body` reads it. NULL gives NULL. */
export function withRow(sql: string, body: (row: string) => string): Template {
  return `invoke(lambda whole: CASE WHEN whole IS NOT NULL THEN ${body('whole')} END, ${sql})`;
}

export const rowSql = (parts: readonly string[]): Template => `pg_row([${parts.join(', ')}]::BLOB[])`;

/** Whether a part of one type is a part of the other as well. A number so keeps the digits that it was written with. */
function isKept(from: SqlType, to: SqlType): boolean {
  if (sameType(from, to)) return true;
  if (from.kind === 'array' && to.kind === 'array') return isKept(from.element, to.element);
  if (to.kind === 'numeric') return isExact(from);
  if (isInteger(from) && isInteger(to)) return holdsEvery(from, to);
  if (to.kind === 'char') return from.kind === 'char' && to.length === undefined;
  return to.kind === 'text' && ['varchar', 'unknown'].includes(from.kind);
}

/** Field by field. The zone and the present moment are `$2` and `$3`, as in any cast. */
export function rowCastSql(sql: string, from: SqlType, to: SqlType): Template {
  if (from.kind === 'array' && to.kind === 'array')
    return eachElement(sql, from, (item) => rowCastSql(item, from.element, to.element));
  if (from.kind !== 'row' || to.kind !== 'row') return castSql(sql, valueType(from), to, false);
  const pairs = pairsOf(from, to);
  if (pairs.every(([own, wanted]) => isKept(own, wanted))) return sql;
  return withRow(sql, (row) =>
    rowSql(
      pairs.map(([own, wanted], at) =>
        isKept(own, wanted)
          ? `pg_row_part(${row}, ${at})`
          : partSql(rowCastSql(fieldSql(row, at, own), own, wanted), wanted),
      ),
    ),
  );
}

export function pairsOf(from: RowType, to: RowType): [SqlType, SqlType][] {
  return fieldsOf(from).map(({ type }, at) => [type, present(fieldsOf(to)[at]).type]);
}
