// Reads a file's first records with each delimiter, and takes the one reading that accounts for most of them.

import { ColonnadeError, present } from '@colonnade/protocol';
import type { Load } from '../context.ts';
import type { OpenFile } from '../local/open-files.ts';
import { findHeader, type Heading, namedColumns } from './header.ts';
import { type Dialect, malformed } from './records.ts';
import { type CsvRecord, fits, readSample, type Sample } from './sample.ts';

const DELIMITERS = [',', ';', '|', '\t'];

export interface Layout extends Dialect {
  /** Its line is 0 if the file has none, and its names are then the table's. */
  readonly header: CsvRecord;
  /** The records that are not empty: those above the header, and the first of those below it. */
  readonly above: readonly CsvRecord[];
  readonly below: readonly CsvRecord[];
}

interface Reading extends Layout, Heading {
  /** The lowest is the best. */
  readonly rank: readonly number[];
}

/** No standard says whether a file with such a delimiter quotes its values. */
export function mayBeUnquoted({ delimiter }: Dialect, { options }: Load): boolean {
  return options.quote === undefined && options.escape === undefined && !',;'.includes(delimiter);
}

export async function findLayout(load: Load, file: OpenFile): Promise<Layout> {
  const { options } = load;
  const { quote = '"', escape: mark = quote } = options;
  const declared = options.delimiter ?? /^\ufeff?"?sep=([^"\r\n])"?[\r\n]/.exec(file.head(16).toString())?.[1];
  const samples = await Promise.all(
    (declared ? [declared] : DELIMITERS).map((delimiter) =>
      sampleOf(load, file, { delimiter, quote, escape: mark, spaced: false }),
    ),
  );
  const readings = samples.flatMap((sample) => readingOf(load, file, sample) ?? []);
  const [best, next] = readings.sort(compareRanks);
  if (!best) throw samples[0]?.fault ?? noHeader(file, options.headerLine);
  const { header, delimiter, doubt } = best;
  if (next && header.fields.length > 1 && compareRanks(best, next) === 0) {
    const [one, other] = [best, next].map((reading) => `'${reading.delimiter.replace('\t', '\\t')}'`);
    const hint = `Give --delimiter ${one} or --delimiter ${other}.`;
    throw malformed(file, header.line || 1, `the fields could be separated by ${one} or by ${other}`, hint);
  }
  if (doubt) throw malformed(file, header.line, doubt.problem, doubt.hint);
  const [, ...others] = header.text.split(delimiter);
  return { ...best, spaced: others.length > 0 && others.every((field) => field.startsWith(' ')) };
}

/** Values such as `"Weird" Al` show that a file does not quote, unless others are wrapped in quotes. */
async function sampleOf(load: Load, file: OpenFile, dialect: Dialect): Promise<Sample> {
  const quoted = await readSample(file, dialect, load.options.headerLine);
  if (!mayBeUnquoted(dialect, load) || !quoted.records.some(({ broken }) => broken)) return quoted;
  const bare = await readSample(file, { ...dialect, quote: '' }, load.options.headerLine);
  const isWrapped = bare.records.some(({ fields }) => fields.some((field) => /^\s*".*"\s*$/.test(field)));
  return isWrapped || new Set(bare.records.map(({ fields }) => fields.length)).has(1) ? quoted : bare;
}

function readingOf(load: Load, file: OpenFile, { dialect, records }: Sample): Reading | undefined {
  const { target, options } = load;
  const heading = headingOf(load, records);
  if (!heading) return undefined;
  const { header } = heading;
  const width = header.fields.length;
  const above = records.filter(({ line }) => line < header.line);
  const below = records.filter(({ line }) => line > header.line);
  const misfits = below.filter((record) => !fits(record, width)).length;
  const saysTabs = options.format === 'tsv' || /\.(tsv|tab)(\.gz)?$/i.test(file.name);
  const rank = [
    -namedColumns(header, target),
    Number(header.broken),
    Number(width === 1),
    above.length + misfits,
    Number(saysTabs && dialect.delimiter !== '\t'),
  ];
  return { ...dialect, ...heading, above, below, rank };
}

function headingOf({ target, options }: Load, records: readonly CsvRecord[]): Heading | undefined {
  const first = records.find(({ line }) => line === (options.headerLine ?? line));
  if (!first) return undefined;
  if (options.header) return options.headerLine ? { header: first } : findHeader(first, records, target);
  const fields = target?.columns.map(({ name }) => name) ?? first.fields.map((_, at) => `column${at + 1}`);
  return { header: { ...first, line: 0, text: '', fields } };
}

function compareRanks(a: Reading, b: Reading): number {
  return a.rank.map((value, position) => value - present(b.rank[position])).find(Boolean) ?? 0;
}

function noHeader(file: OpenFile, headerLine: number | undefined): ColonnadeError {
  if (headerLine !== undefined) return malformed(file, headerLine, 'no header starts there');
  return new ColonnadeError('22P04', `${file.name} is empty: it does not even have a header`);
}
