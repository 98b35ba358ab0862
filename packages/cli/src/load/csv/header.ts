// Finds a file's delimiter and its header, from its first records.
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import type { OpenFile } from '../../local/open-files.ts';
import { findColumn, type TargetTable } from '../columns.ts';
import type { LoadOptions } from '../options.ts';
import { type CsvRecord, type Dialect, isBlank, malformed, readRecords } from './records.ts';

const DELIMITERS = [',', ';', '|', '\t'];
const SAMPLE_RECORDS = 100;

export interface Layout extends Dialect {
  /** Its line is 0 if the file has none, and its names are then the table's. */
  readonly header: CsvRecord;
  /** The records above the header that are not empty. */
  readonly above: readonly CsvRecord[];
}

interface Reading {
  readonly dialect: Dialect;
  readonly records: readonly CsvRecord[];
  /** Why the records end before the sample does. */
  readonly fault?: unknown;
}

const filled = ({ fields }: CsvRecord): string[] => fields.filter((field) => !isBlank(field));
const usedWidth = ({ fields }: CsvRecord): number => fields.findLastIndex((field) => !isBlank(field)) + 1;

export async function findLayout(
  file: OpenFile,
  target: TargetTable | undefined,
  options: LoadOptions,
): Promise<Layout> {
  const usual =
    options.format === 'tsv' || /\.(tsv|tab)(\.gz)?$/i.test(file.name) ? DELIMITERS.toReversed() : DELIMITERS;
  const delimiters = options.delimiter === undefined ? usual : [options.delimiter];
  const best = async (dialects: readonly Dialect[]): Promise<Layout> => {
    const readings = await Promise.all(dialects.map((dialect) => read(file, dialect, options.headerLine)));
    const layouts = readings.flatMap((reading) => layoutOf(reading, target, options) ?? []);
    const [layout] = layouts.sort((a, b) => compareRanks(a.rank, b.rank));
    if (!layout) throw readings[0]?.fault ?? noHeader(file, options);
    return layout;
  };
  if (!options.header)
    return headless(await best(delimiters.map((delimiter) => ({ delimiter, spaced: false }))), target);
  const plain = await best(delimiters.map((delimiter) => ({ delimiter, spaced: false })));
  const [, ...others] = plain.header.fields;
  const spaced = others.length > 0 && others.every((field) => field.startsWith(' '));
  const layout = spaced ? await best([{ delimiter: plain.delimiter, spaced }]) : plain;
  if (!target && options.headerLine === undefined) checkIsHeader(file, layout.header);
  return layout;
}

/** The fields are the table's columns, in order. Every line is a row, so nothing is taken for a title. */
function headless({ header, ...dialect }: Layout, target: TargetTable | undefined): Layout {
  const fields = target?.columns.map(({ name }) => name) ?? header.fields.map((_, position) => `column${position + 1}`);
  return { ...dialect, header: { line: 0, fields, raw: '' }, above: [] };
}

async function read(file: OpenFile, dialect: Dialect, headerLine = 0): Promise<Reading> {
  const records: CsvRecord[] = [];
  try {
    for await (const record of readRecords(file, dialect)) {
      if (filled(record).length > 0) records.push(record);
      if (records.length >= SAMPLE_RECORDS + headerLine) break;
    }
    return { dialect, records };
  } catch (fault) {
    if (!hasCode(fault, '22P04')) throw fault;
    return { dialect, records, fault };
  }
}

/** The lowest rank is the likeliest layout. */
function layoutOf(
  { dialect, records }: Reading,
  target: TargetTable | undefined,
  { headerLine }: LoadOptions,
): (Layout & { rank: number[] }) | undefined {
  const width = usualWidth(records);
  const widest = Math.max(...records.map(usedWidth));
  const namesColumns = (record: CsvRecord): boolean =>
    target !== undefined && filled(record).every((field) => findColumn(target, field));
  const header = records.find((record) =>
    headerLine === undefined
      ? namesColumns(record) || !isTitle(record, Math.min(width, widest))
      : record.line === headerLine,
  );
  if (!header) return undefined;
  const faults = [!namesColumns(header), header.fields.length === 1, header.fields.length !== width].map(Number);
  const above = records.slice(0, records.indexOf(header));
  return { ...dialect, header, above, rank: [...faults, header.line, -width] };
}

function compareRanks(a: readonly number[], b: readonly number[]): number {
  return a.map((value, position) => value - (b[position] ?? 0)).find(Boolean) ?? 0;
}

/** The most common number of fields, or the greater of two that are as common. */
function usualWidth(records: readonly CsvRecord[]): number {
  const counts = new Map<number, number>();
  for (const { fields } of records) counts.set(fields.length, (counts.get(fields.length) ?? 0) + 1);
  return [...counts].sort(([a, aCount], [b, bCount]) => bCount - aCount || b - a)[0]?.[0] ?? 0;
}

/** A title or a comment, which is narrower than the table below it. */
function isTitle(record: CsvRecord, width: number): boolean {
  // Such a line is the header of one column, whose values happen to contain a delimiter.
  if (/^[a-z_][a-z\d_]*$/.test(record.raw)) return false;
  return (
    usedWidth(record) <= width / 2 ||
    (record.raw.startsWith('#') && usedWidth(record) < width) ||
    /^sep=.$/.test(record.raw)
  );
}

function noHeader(file: OpenFile, { headerLine }: LoadOptions): ColonnadeError {
  if (headerLine !== undefined) return malformed(file, headerLine, 'no header starts there');
  return new ColonnadeError('22P04', `${file.name} is empty: it does not even have a header`);
}

/** A file with no header would lose its first row to the names. Years are common enough as names. */
function checkIsHeader(file: OpenFile, header: CsvRecord): void {
  const value = header.fields.find((field) => /^\s*[+-]?\d[\d\s.,:/T-]*$/.test(field) && !/^(19|20)\d\d$/.test(field));
  if (value === undefined) return;
  const hint = `If the file has no header, give --no-header. If this is one, give --header-line ${header.line}.`;
  throw malformed(file, header.line, `"${value}" looks like a value, where the name of a column should be`, hint);
}
