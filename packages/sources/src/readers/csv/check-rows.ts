// The one pass over a whole file that finds its faults, before any value is read from it.
import type { Load } from '../context.ts';
import { mayBeUnquoted } from './layout.ts';
import { quotingHint } from './read-records.ts';
import { Cursor, malformed } from './records.ts';
import type { Rows } from './rows.ts';

const LF = 0x0a;

/** A test that every value of a column may pass, which spares the kernel a closer look at it. */
export interface QuickTest {
  readonly field: number;
  passes(bytes: Uint8Array, start: number, end: number): boolean;
}

export interface CsvRow {
  readonly line: number;
  readonly fields: readonly string[];
}

export interface Checked {
  readonly count: number;
  readonly blankLines: number;
  readonly emptyRows: number;
  /** Given if the file is as RFC 4180 has it, with nothing but a header and rows. */
  readonly lineEnd: '\n' | '\r\n' | undefined;
  readonly passed: readonly QuickTest[];
  /** The last two rows. */
  readonly tail: readonly CsvRow[];
}

/** Where a cursor stood before a row. */
type Place = Pick<Cursor, 'bytes' | 'next' | 'lastLine'>;

export async function checkRows(load: Load, rows: Rows, tests: readonly QuickTest[]): Promise<Checked> {
  const { header } = rows.layout;
  const doubtsQuotes = mayBeUnquoted(rows.layout, load) && header.fields.length > 1;
  let [count, blankLines, emptyRows] = [0, 0, 0];
  const tail = [0, 1].map((): Place => ({ bytes: Buffer.alloc(0), next: 0, lastLine: 0 }));
  let passed = tests;
  // The kernel loses count of lines in a header with a quote or a line break in a name.
  let standard = header.line <= 1 && !header.fields.some((name) => /["\r\n]/.test(name));
  let ending = 0;
  for await (const cursor of rows.records()) {
    while (cursor.advance()) {
      const { bytes, starts, ends, end, next } = cursor;
      const kind = rows.kindOf(cursor);
      ending ||= next - end;
      standard &&= cursor.standard && next - end === ending && bytes[next - 1] === LF;
      if (doubtsQuotes && cursor.lastLine > cursor.line && kind !== 'above') checkSpan(rows, cursor);
      if (kind === 'row') {
        const place = tail[count++ % 2] as Place;
        place.bytes = bytes;
        place.next = cursor.start;
        place.lastLine = cursor.line - 1;
        standard &&= cursor.width === header.fields.length;
        for (const test of passed) {
          const { field } = test;
          if (test.passes(bytes, starts[field] as number, ends[field] as number) || isNull(load, cursor, field))
            continue;
          passed = passed.filter((other) => other !== test);
        }
      } else if (kind !== 'above') {
        // The kernel skips a line with nothing on it by itself.
        standard &&= kind === 'blank line' && cursor.start === end;
        if (kind === 'blank line') blankLines++;
        else if (kind === 'empty row' && load.options.refusesEmptyRows) throw emptyRow(rows, cursor);
        else if (kind === 'empty row') emptyRows++;
        else if (kind !== 'footer') refuse(load, rows, cursor, kind);
      }
    }
  }
  const lineEnd = standard ? (ending === 1 ? '\n' : '\r\n') : undefined;
  return { count, blankLines, emptyRows, lineEnd, passed, tail: rowsAt(rows, tail) };
}

function emptyRow({ file }: Rows, { line }: Cursor): Error {
  const hint = "Set --keep-empty-rows to 'true' to read such a row as NULLs, or to 'false' to skip it.";
  return malformed(file, line, 'every field is empty', hint);
}

function rowsAt({ layout }: Rows, places: readonly Place[]): CsvRow[] {
  const cursors = places.map((place) => Object.assign(new Cursor(layout), place)).filter((cursor) => cursor.advance());
  return cursors.map((cursor) => ({ line: cursor.line, fields: cursor.values() })).sort((a, b) => a.line - b.line);
}

function isNull({ options }: Load, cursor: Cursor, field: number): boolean {
  if (cursor.isQuoted(field)) return false;
  return cursor.starts[field] === cursor.ends[field] || cursor.value(field) === options.null;
}

/** Two stray quotes would make one value of all the rows between them. */
function checkSpan({ file, layout }: Rows, cursor: Cursor): void {
  const lines = cursor.text().split(/[\r\n]+/);
  if (lines.some((line) => line.split(layout.delimiter).length !== layout.header.fields.length)) return;
  const problem = `this could be one row with a quoted value that ends on line ${cursor.lastLine}, or ${lines.length} rows`;
  throw malformed(file, cursor.line, problem, `Give --quote '"' or --quote none.`);
}

function refuse({ rejects }: Load, rows: Rows, cursor: Cursor, kind: string): void {
  const { file } = rows;
  const [problem, hint] = faultOf(rows, cursor, kind);
  // After a stray quote, it is not known where the next row starts.
  if (!rejects || (cursor.broken && cursor.lastLine > cursor.line)) throw malformed(file, cursor.line, problem, hint);
  rejects.add({ file: file.name, line: cursor.line, text: cursor.text(), problem });
}

function faultOf({ layout }: Rows, cursor: Cursor, kind: string): [problem: string, hint: string] {
  const { delimiter, header } = layout;
  if (kind === 'broken') return ['a value goes on after its closing quote', quotingHint(cursor.text())];
  if (kind === 'header again') {
    const hint = `Give --rejects FILE to set such rows aside, or --header-line ${header.line} to load them.`;
    return ['this row repeats the header', hint];
  }
  const problem = `there are ${header.fields.length} column(s), and this row has ${cursor.width} field(s)`;
  if (cursor.text().includes('\\"')) return [problem, quotingHint(cursor.text())];
  return cursor.width > header.fields.length
    ? [problem, `Put a value that contains "${delimiter}" in double quotes, or give --delimiter or --header-line.`]
    : [problem, 'Give --footer N if the last N rows are notes, or --rejects FILE to set such rows aside.'];
}
