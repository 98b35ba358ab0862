// PostgreSQL's input and output functions, by the very SQL that casts a column.
import { physicalOf, type ScalarType, type SqlType, TEXT, type Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { castSql, outputSql } from '../library/casts.ts';
import { kernelType } from '../types/kernel-type.ts';
import { refuseNul } from './errors.ts';
import { compileFormula, type Formula, Formulas, kernelFunction, keyOfType } from './formula.ts';
import { sessionZoneName } from './time-zone.ts';

const [readers, cutters, writers] = [new Formulas(), new Formulas(), new Formulas()];
/** A long list reads one type again and again. */
let last: { readonly type: ScalarType; readonly truncate: boolean; readonly reader: Formula } | undefined;

/** With `truncate`, text that is too long for the type is cut, and not refused. A `timetz` may need `now`. */
export function parseValue(
  text: string,
  type: ScalarType,
  timeZone: string,
  truncate = false,
  now = 0n,
): NonNullable<Value> {
  refuseNul(text);
  if (type.kind === 'unknown' || (type.kind === 'varchar' && text.length <= (type.length ?? 0))) return text;
  if (last?.type !== type || last.truncate !== truncate) {
    const reader = (truncate ? cutters : readers).find(keyOfType(type), () =>
      compileFormula(castSql('$1', TEXT, type, truncate), ['VARCHAR', 'VARCHAR', 'TIMESTAMPTZ']),
    );
    last = { type, truncate, reader: present(reader, 'a type’s input function') };
  }
  return present(last.reader.compute([text, sessionZoneName(timeZone), now]));
}

/** NULL has no text. */
export function formatValue(nullable: Value, type: SqlType, timeZone: string): string {
  const value = present(nullable, 'the value to format');
  if (type.kind === 'unknown' || type.kind === 'array') return String(value);
  const writer = writers.find(keyOfType(type), () =>
    compileFormula(outputSql('$1', type), [kernelType(type), 'VARCHAR']),
  );
  return String(present(writer, 'a type’s output function').compute([value, sessionZoneName(timeZone)]));
}

/** The texts of the elements of an array literal, whatever its shape. */
export const splitArray: (text: string) => (string | null)[] = kernelFunction('pg_read_elements($1)', 'VARCHAR');

/** As in `[1:2][0:5]`. Null if it has one dimension that starts at 1. */
export const boundsOfArray: (text: string) => string | null = kernelFunction('pg_read_shape($1)', 'VARCHAR');

const readList: (text: string) => (string | null)[] = kernelFunction('pg_read_array($1)', 'VARCHAR');

/** The places of the list that holds an array, with those of its header. */
export function parseList(text: string, type: ScalarType): Value[] {
  const places = readList(text);
  const header = places.length - splitArray(text).length;
  return places.map((item, at) => (item === null ? null : at < header ? zeroOf(type) : parseValue(item, type, 'UTC')));
}

function zeroOf(type: ScalarType): Value {
  const { value, width } = physicalOf(type);
  if (value === 'compound') return parseValue('0', type, 'UTC');
  return { boolean: false, bigint: 0n, number: 0, text: '', hex: '00'.repeat(width) }[value];
}

export const quoteElement = (text: string | null): string =>
  text === null ? 'NULL' : `"${text.replace(/["\\]/g, '\\$&')}"`;

/** An array literal, from elements that are quoted already. */
export function joinArray(elements: readonly string[], bounds: string | null): string {
  const lengths = [...(bounds ?? '').matchAll(/(-?\d+):(-?\d+)/g)].map(([, from, to]) => Number(to) - Number(from) + 1);
  const grouped = (items: readonly string[], size: number): string[] =>
    Array.from({ length: items.length / size }, (_, at) => `{${items.slice(at * size, (at + 1) * size)}}`);
  return `${bounds === null ? '' : `${bounds}=`}{${lengths.slice(1).reduceRight(grouped, elements)}}`;
}

const LONGEST_SPLIT = 2 ** 16;

/** A long array stays one text, which a query reads, and does not become a constant for each element. */
export function isLongArray(text: string): boolean {
  return text.length > LONGEST_SPLIT;
}
