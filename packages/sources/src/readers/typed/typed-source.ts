// A file whose columns have types. A column keeps its type only if that holds all its values exactly.

import { MAX_DECIMAL_PRECISION, type SqlType, TEXT, typeName } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { nameColumns } from '../columns.ts';
import type { Load } from '../context.ts';
import { quoteTokens } from '../json/tokens.ts';
import type { OpenFile } from '../local/open-files.ts';
import type { Source, SourceColumn } from '../source.ts';

export interface TypedField extends Field {
  readonly spelled: string;
  /** For a time, or an array of them, that the file has in nanoseconds: the expression for their count. */
  readonly nanoseconds?: string;
  /** It is the text of a decimal that is declared with more digits than a column can have. */
  readonly wide?: boolean;
  /** What its values have that made it text. */
  readonly textFor?: string;
  /** What keeps the column from being read. */
  readonly unreadable?: string;
}

/** Applies `convert` to a value, or to each element of an array. */
export function eachOf(type: SqlType, value: string, convert: (scalar: string) => string): string {
  return type.kind === 'array' ? `list_transform(${value}, lambda e: ${convert('e')})` : convert(value);
}

export async function typedSource(
  load: Load,
  file: OpenFile,
  relation: string,
  fields: readonly TypedField[],
): Promise<Source> {
  const headings = fields.map(({ name }) => name);
  const names = nameColumns(file.name, headings, load);
  const wanted = fields.flatMap((field, at) => (names[at] === undefined ? [] : { ...field, name: names[at] }));
  for (const { name, unreadable } of wanted) {
    if (!unreadable) continue;
    throw unsupported(`${file.name}, column "${name}": ${unreadable}`, {
      hint: 'Write the file in another way, or load its other columns into a table with --skip-extra-columns.',
    });
  }
  const [[rows = 0] = [], ...digits] = await load.kernel
    .summarize<number[]>(['[count(*)]', ...wanted.map(digitsOf)], relation)
    .catch((error: Error) => {
      throw new ColonnadeError('22P04', `cannot read ${file.name}: ${error.message}`);
    });
  const columns = wanted.map((field, at) => columnOf(load, field, present(digits[at])));
  return { file: file.name, relation, keep: 'true', rows, columns };
}

/** The aggregate for the most digits before the point and after it, or for the most that lie below a microsecond. */
function digitsOf({ type, spelled, nanoseconds, wide }: TypedField): string {
  if (wide) {
    const whole = `length(ltrim(split_part(${spelled}, '.', 1), '-0'))`;
    return `[max(${whole}), max(length(split_part(${spelled}, '.', 2)))]`;
  }
  if (!nanoseconds) return '[]';
  const rest = eachOf(type, nanoseconds, (count) => `abs(${count} % 1000)`);
  return `[max(${type.kind === 'array' ? `list_max(${rest})` : rest})]`;
}

export function columnOf(
  load: Pick<Load, 'target' | 'notice'>,
  field: TypedField,
  [most, scale]: readonly (number | null)[],
): SourceColumn {
  const { name, type, spelled, nanoseconds } = field;
  const as = (chosen: SqlType, value = spelled): SourceColumn => ({
    name,
    type: chosen,
    spelled: value,
    sql: `CAST(${value} AS ${typeName(chosen)})`,
  });
  const asText = (reason: string, value?: string): SourceColumn => {
    if (!load.target) load.notice(`column "${name}" is text, because its values have ${reason}`);
    return as(type.kind === 'array' ? { kind: 'array', element: TEXT } : TEXT, value);
  };
  if (field.textFor) return asText(field.textFor);
  if (field.wide) {
    const precision = MAX_DECIMAL_PRECISION;
    const fits = (most ?? 0) + (scale ?? 0) <= precision;
    return fits ? as({ kind: 'decimal', precision, scale: scale ?? 0 }) : asText(`more than ${precision} digits`);
  }
  if (nanoseconds && most) {
    const { kind } = type.kind === 'array' ? type.element : type;
    // Infinity has no count.
    const text = (count: string, own: string): string => `coalesce(${timeText(kind, count)}, CAST(${own} AS VARCHAR))`;
    return asText(
      'nanoseconds',
      type.kind === 'array'
        ? `list_transform(${nanoseconds}, lambda n, i: ${text('n', `(${spelled})[i]`)})`
        : text(nanoseconds, spelled),
    );
  }
  return type.kind === 'json'
    ? { ...as(type), sql: finiteJson(`CAST(CAST(${spelled} AS JSON) AS VARCHAR)`) }
    : as(type);
}

function timeText(kind: SqlType['kind'], nanoseconds: string): string {
  if (kind === 'interval') return `CAST(CAST(${nanoseconds} AS DECIMAL(19,0)) * 0.000000001 AS VARCHAR) || ' seconds'`;
  const text = `CAST(make_timestamp_ns(${nanoseconds}) AS VARCHAR)`;
  return kind === 'time' ? `substr(${text}, 12)` : kind === 'timestamptz' ? `${text} || '+00'` : text;
}

/** JSON has no NaN or Infinity, so PostgreSQL's `to_json` makes strings of them. */
function finiteJson(json: string): string {
  const finite = `if(contains(j, 'NaN') OR contains(j, 'Infinity'), ${quoteTokens('j', 'NaN|-?Infinity')}, j)`;
  // The lambda has the JSON made once.
  return `CAST(list_transform([${json}], lambda j: ${finite})[1] AS JSON)`;
}

/** The digits of a decimal in two's complement, without zeros at the end of its fraction. */
export function decimalText(bigEndianHex: string, scale: number): string {
  const value = BigInt.asIntN(4 * bigEndianHex.length, BigInt(`0x0${bigEndianHex}`));
  if (scale <= 0) return String(value * 10n ** BigInt(-scale));
  const digits = String(value < 0n ? -value : value).padStart(scale + 1, '0');
  return `${value < 0n ? '-' : ''}${digits.slice(0, -scale)}${`.${digits.slice(-scale)}`.replace(/\.?0*$/, '')}`;
}
