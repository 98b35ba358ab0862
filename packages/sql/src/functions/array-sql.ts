// The kernel's SQL over arrays. An array's list may begin with a header that gives its shape (native/columns/shape.h),
// so only what is written here may take a list apart.
import { descriptionOf, type SqlType, type TypeDescription } from '@colonnade/catalog';
import { elementOf } from './types/categories.ts';
import { kernelType } from './types/kernel-type.ts';

/** No shorter list has a header. */
const SIGNATURE_BITS = 64;

const ZEROS: Partial<Record<TypeDescription['physical'], string>> = {
  text: '',
  bytes: '',
  date: '1970-01-01',
  time: '00:00:00',
  timestamp: '1970-01-01 00:00:00',
  timestamptz: '1970-01-01 00:00:00+00',
  interval: '0 days',
  bytes16: '00000000-0000-0000-0000-000000000000',
};

/** What a header holds where it is not NULL. */
function zeroSql(type: SqlType): string {
  return `'${ZEROS[descriptionOf(type).physical] ?? 0}'::${kernelType(elementOf(type))}`;
}

/** `body` may use the value many times, and within a lambda. A template sees to that for its own holes. */
function named(sql: string, body: (name: string) => string): string {
  return /^([$@]\d+|[a-z]\w*(\.\w+)?)$/.test(sql) ? body(sql) : `invoke(lambda whole: ${body('whole')}, ${sql})`;
}

/** Whether any of these lists has a header. Others take a faster way. */
export const isShapedSql = (...lists: string[]): string =>
  lists.map((list) => `(len(${list}) > ${SIGNATURE_BITS} AND pg_array_header(${list}) > 0)`).join(' OR ');

/** The elements, in one dimension that starts at 1. */
export function elementsSql(sql: string): string {
  return named(
    sql,
    (list) =>
      `(CASE WHEN ${isShapedSql(list)} THEN list_slice(${list}, pg_array_header(${list}) + 1, len(${list})) ELSE ${list} END)`,
  );
}

/** An array of the same shape. `converted` reads the element `e`, and gives a `result`, or else text or bytes. */
export function mappedSql(sql: string, converted: string, result?: SqlType): string {
  const each = `CASE WHEN place > header THEN ${converted} WHEN e IS NOT NULL THEN ${result ? zeroSql(result) : `''`} END`;
  return named(sql, (list) => {
    const shaped = `invoke(lambda header: list_transform(${list}, lambda e, place: ${each}), pg_array_header(${list}))`;
    return `(CASE WHEN ${isShapedSql(list)} THEN ${shaped} ELSE list_transform(${list}, lambda e: ${converted}) END)`;
  });
}

/** The array that a native function `pg_pick_*` makes of these lists (native/functions/arrays/picks.h). */
export function pickedSql(type: SqlType, lists: string, picks: string): string {
  return `list_select(list_concat([${zeroSql(type)}, NULL], ${lists}), ${picks})::${kernelType(type)}`;
}

/** From a list of arrays. Those that are `accumulated` from rows may be neither NULL nor empty. */
export function stackedSql(sql: string, type: SqlType, accumulated: boolean): string {
  return named(sql, (lists) => pickedSql(type, `flatten(${lists})`, `pg_pick_stacked(${lists}, ${accumulated})`));
}

/** What sorts as the value does. Arrays go by their elements first, and by their shapes only if those are equal. */
export function orderSql(sql: string, type: SqlType): string {
  if (type.kind !== 'array') return sql;
  return named(
    sql,
    (list) => `(CASE WHEN ${list} IS NOT NULL THEN {'e': ${elementsSql(list)}, 's': pg_array_order(${list})} END)`,
  );
}
