// Which of a file's first records is its header. Records above it are skipped only if the file shows that they are no rows.

import { findColumn } from '../columns.ts';
import type { TargetTable } from '../context.ts';
import { type CsvRecord, fits, isBlank, isNullWord, isValue } from './sample.ts';

export interface Heading {
  readonly header: CsvRecord;
  /** Why the user has to choose. */
  readonly doubt?: { readonly problem: string; readonly hint: string };
}

type Records = readonly CsvRecord[];

const filled = ({ fields }: CsvRecord): string[] => fields.filter((field) => !isBlank(field));
const below = (records: Records, record: CsvRecord): Records => records.slice(records.indexOf(record) + 1);
/** Such as `# by region`, Excel's `sep=;`, or `Period:,January`. */
const isComment = ({ text, fields }: CsvRecord): boolean =>
  /^(#(?![,;|\t])|"?sep=.)/.test(text) || Boolean(fields[0]?.endsWith(':'));
/** Programs write such names, as in `id,sold_on`, and nobody writes such a title. */
const hasPlainNames = ({ fields }: CsvRecord): boolean => fields.every((field) => /^[a-z_]\w*$/.test(field));
/** Years are common enough as names. */
const firstValue = ({ fields }: CsvRecord): string | undefined =>
  fields.find((field) => isValue(field) && !/^\s*(19|20)\d\d\s*$/.test(field));

export function namedColumns({ fields }: CsvRecord, target: TargetTable | undefined): number {
  return target ? new Set(fields.flatMap((field) => findColumn(target, field) ?? [])).size : 0;
}

export function findHeader(first: CsvRecord, records: Records, target: TargetTable | undefined): Heading {
  const counts = records.map((record) => namedColumns(record, target));
  const most = Math.max(...counts);
  const named = most > 0 ? records[counts.indexOf(most)] : undefined;
  const header =
    named ?? records.find((record) => couldBeHeader(record, below(records, record)) && !isRemark(record, records));
  if (header && header !== first) {
    const above = records.slice(0, records.indexOf(header));
    const shown = named !== undefined || valuesUnderWords(header, below(records, header)) > 0;
    if (isPreamble(above, header, shown)) return named ? { header } : checkFirst(header, below(records, header));
    // A program that writes one column quotes the commas in its values, and leaves other delimiters bare.
    const isOneColumn = hasPlainNames(first) && !/,\S/.test(header.text);
    const firstWillDo = isOneColumn || (!isSparse(first, first.fields.length) && mostFit(first, below(records, first)));
    if (shown || !firstWillDo) return either(first, header, header);
  }
  return target ? { header: first } : checkFirst(first, records.slice(1));
}

function mostFit({ fields }: CsvRecord, rows: Records): boolean {
  return 2 * rows.filter((row) => fits(row, fields.length)).length >= rows.length;
}

const isSparse = (record: CsvRecord, width: number): boolean => 2 * filled(record).length <= width;

/** It has a name for every column with values, but perhaps the first, where data frames write their index. */
function couldBeHeader(record: CsvRecord, rows: Records): boolean {
  const isNamed = (field: string, at: number): boolean => at === 0 || isBlank(field) || !isBlank(record.fields[at]);
  return (
    !record.broken &&
    firstValue(record) === undefined &&
    (rows.length > 0 || record.afterGap) &&
    mostFit(record, rows) &&
    rows.every(({ fields }) => fields.every(isNamed))
  );
}

/** A header may be written as a comment, but then rows come right after it. */
function isRemark(record: CsvRecord, records: Records): boolean {
  const [next, ...rest] = below(records, record);
  if (!next || !isComment(record)) return false;
  return isComment(next) || next.afterGap || (couldBeHeader(next, rest) && valuesUnderWords(next, rest) > 0);
}

/** Counts the values in the columns that have a word in this record, and only numbers or dates below it. */
function valuesUnderWords({ fields }: CsvRecord, rows: Records): number {
  const counts = fields.map((field, at) => {
    const values = rows.map((row) => row.fields[at] ?? '').filter((value) => !isBlank(value) && !isNullWord(value));
    const isWord = /[\p{L}%\p{Sc}]/u.test(field) && !/\d/.test(field[0] ?? '') && !isNullWord(field);
    return isWord && !/^[+-]?(nan|inf(inity)?)$/i.test(field) && values.every(isValue) ? values.length : 0;
  });
  return counts.reduce((sum, count) => sum + count, 0);
}

/** `shown`: the header is known for one, by the table's names or by the values below it. */
function isPreamble(above: Records, header: CsvRecord, shown: boolean): boolean {
  const [top, ...rest] = above.filter((record) => !isComment(record));
  if (!top) return shown || above.some(({ fields }) => fields.length !== header.fields.length);
  const isTable = firstValue(top) === undefined && valuesUnderWords(top, rest) > 1;
  const { length } = filled(header);
  const isTitle = (record: CsvRecord): boolean =>
    isSparse(record, length) || (shown && (header.afterGap ? filled(record) : record.fields).length < length);
  return !isTable && (shown || header.afterGap) && [top, ...rest].every(isTitle);
}

function checkFirst(first: CsvRecord, rows: Records): Heading {
  const hint = `If the file has no header, give --no-header. If this is one, give --header-line ${first.line}, or the line of the real one.`;
  const doubted = (problem: string): Heading => ({ header: first, doubt: { problem, hint } });
  const value = firstValue(first);
  if (value !== undefined) return doubted(`"${value}" looks like a value, where the name of a column should be`);
  const second = rows.find(
    (record, at) =>
      ((at === 0 && !hasPlainNames(first)) || record.afterGap) &&
      rows.slice(0, at + 1).every((row) => row === record || valuesUnderWords(row, below(rows, record)) > 0) &&
      firstValue(record) === undefined &&
      valuesUnderWords(record, below(rows, record)) > 1,
  );
  if (second) return either(first, second, first);
  if (hasPlainNames(first)) return { header: first };
  const used = Math.max(0, ...rows.map((row) => filled(row).length));
  const isTitle = 2 * filled(first).length < used && (first.fields.length >= used || !mostFit(first, rows));
  return isTitle ? doubted('this could be a title, or a header that leaves columns without a name') : { header: first };
}

function either(first: CsvRecord, second: CsvRecord, header: CsvRecord): Heading {
  const problem = `the header could be line ${first.line} or line ${second.line}`;
  const hint = `Give --header-line ${first.line} to load all below that as rows, or --header-line ${second.line} to skip all above that.`;
  return { header, doubt: { problem, hint } };
}
