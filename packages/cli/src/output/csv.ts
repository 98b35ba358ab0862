import type { Data, Utf8 } from 'apache-arrow';
import { type Output, type Result, TextResult } from './format.ts';

const [QUOTE, COMMA, CR, LF] = [0x22, 0x2c, 0x0d, 0x0a];

/** As PostgreSQL's COPY writes it: NULL is an empty field, and the empty string is `""`. */
export async function* csv({ schema, batches }: Result): AsyncGenerator<Output> {
  const result = new TextResult(schema);
  yield `${result.headings.map(({ name }) => csvField(name)).join(',')}\n`;
  for await (const message of batches) {
    const { count, columns } = result.columns(message);
    yield writeRows(count, columns);
  }
}

export function csvField(text: string): string {
  return /^$|[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Works on the bytes, since a string for each value would take several times as long. */
function writeRows(count: number, columns: readonly Data<Utf8>[]): Uint8Array {
  const most = columns.reduce((bytes, { values }) => bytes + 2 * values.length + 3 * count, count);
  const output = Buffer.allocUnsafe(most);
  let end = 0;
  for (let row = 0; row < count; row++) {
    for (const column of columns) {
      if (column.getValid(row)) end = writeValue(column, row, output, end);
      output[end++] = COMMA;
    }
    if (columns.length > 0) end--;
    output[end++] = LF;
  }
  return output.subarray(0, end);
}

function writeValue({ values, valueOffsets }: Data<Utf8>, row: number, output: Uint8Array, start: number): number {
  const from = valueOffsets[row] as number;
  const to = valueOffsets[row + 1] as number;
  let quoted = from === to;
  for (let at = from; at < to && !quoted; at++) {
    const byte = values[at];
    quoted = byte === QUOTE || byte === COMMA || byte === LF || byte === CR;
  }
  let end = start;
  if (quoted) output[end++] = QUOTE;
  for (let at = from; at < to; at++) {
    const byte = values[at] as number;
    if (byte === QUOTE) output[end++] = QUOTE;
    output[end++] = byte;
  }
  if (quoted) output[end++] = QUOTE;
  return end;
}
