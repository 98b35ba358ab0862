// The server rounds a number to its column's scale, as PostgreSQL's COPY does. But a scale that --create chose is only
// what the first files had, so a load rounds to such a type only when it is asked to.

import { MAX_DECIMAL_PRECISION, type SqlType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { findColumn } from './columns.ts';
import type { Load } from './context.ts';
import { numbered, ORDINAL, placeOf, rowsOf, type Source, type SourceColumn } from './source.ts';
import { NARROW_PRECISION } from './text/infer.ts';
import type { ByteTest } from './text/spelling.ts';

const [ZERO, NINE, POINT, COMMA, MINUS] = [0x30, 0x39, 0x2e, 0x2c, 0x2d];
const CHOSEN_PRECISIONS = [NARROW_PRECISION, MAX_DECIMAL_PRECISION];
/** As many as PostgreSQL takes from a float when it makes a `numeric` of it. */
const FLOAT_DIGITS: Readonly<Partial<Record<SqlType['kind'], number>>> = { real: 6, double: 15 };

/** The decimals that a column keeps of values of type `sent`, if that may be fewer than they have. */
export function scaleOf(
  { target, options }: Pick<Load, 'target' | 'options'>,
  heading: string,
  sent: SqlType,
): number | undefined {
  const type = target && !options.round ? findColumn(target, heading)?.type : undefined;
  // Text with a fraction is no integer to the server.
  const isInteger = /^(smallint|integer|bigint)$/.test(type?.kind ?? '') && sent.kind !== 'text';
  const scale =
    type?.kind === 'decimal' && CHOSEN_PRECISIONS.includes(type.precision) ? type.scale : isInteger ? 0 : undefined;
  if (scale === undefined) return undefined;
  const isFiner = sent.kind === 'decimal' ? sent.scale > scale : /^(text|numeric|real|double)$/.test(sent.kind);
  return isFiner ? scale : undefined;
}

/** With either decimal mark. */
export function hasAtMostDecimals(scale: number): ByteTest {
  return (bytes, start, end) => {
    let at = end - 1;
    while (at >= start && (bytes[at] as number) >= ZERO && (bytes[at] as number) <= NINE) at--;
    if (at < start || (at === start && bytes[at] === MINUS)) return true;
    return (bytes[at] === POINT || bytes[at] === COMMA) && end - at - 1 <= scale;
  };
}

function wouldRound({ sql, type }: SourceColumn, scale: number): string {
  const digits = FLOAT_DIGITS[type.kind];
  const text = digits ? `printf('%.${digits}g', ${sql})` : `trim(CAST(${sql} AS VARCHAR))`;
  const part = (group: number): string =>
    String.raw`regexp_extract(${text}, '^[+-]?(\d*)\.?(\d*)(?:[eE]([+-]?\d{1,4}))?$', ${group})`;
  const significant = `length(rtrim(${part(1)} || ${part(2)}, '0'))`;
  const point = `length(${part(1)}) + coalesce(TRY_CAST(${part(3)} AS INTEGER), 0)`;
  const isShort = String.raw`regexp_full_match(${text}, '-?\d*(\.\d{0,${scale}}0*)?')`;
  const isRound = digits ? `WHEN round(${sql}, ${scale}) = ${sql} THEN false` : '';
  return `CASE ${isRound} WHEN ${isShort} THEN false ELSE ${significant} > greatest(${point} + ${scale}, 0) END`;
}

export async function refuseRounding(load: Load, source: Source): Promise<void> {
  const open = source.columns.flatMap((column) => {
    const scale = column.exact ? undefined : scaleOf(load, column.name, column.type);
    return scale === undefined ? [] : { column, scale, test: wouldRound(column, scale) };
  });
  const found = await load.kernel.summarize<boolean | null>(
    open.map(({ test }) => `bool_or(${test})`),
    rowsOf(source),
  );
  const first = open.find((_, at) => found[at]);
  if (!first) return;
  const { column, scale, test } = first;
  const from = `${numbered(source)} WHERE (${source.keep}) AND ${test} LIMIT 1`;
  const [[ordinal, value] = []] = await load.kernel.rows([ORDINAL, column.spelled], from);
  const place = await placeOf(source, Number(ordinal), column.name);
  throw new ColonnadeError('22003', `${place}: "${value}" would be rounded to the column's ${scale} decimal(s)`, {
    hint: 'Give --round to allow that, or give the column a larger scale.',
  });
}
