import { type ArrowMessage, decodeBatch, decodeSchema } from '@colonnade/client';
import type { Data, Utf8 } from 'apache-arrow';

export type FormatName = 'table' | 'csv' | 'json' | 'arrow' | 'parquet';

export type Output = string | Uint8Array;

export interface Result {
  readonly schema: Uint8Array;
  readonly batches: AsyncIterable<ArrowMessage>;
}

/** Turns one result into output, piece by piece. */
export type Format = (result: Result) => AsyncIterable<Output>;

export interface Heading {
  readonly name: string;
  /** As PostgreSQL spells it. */
  readonly type: string;
}

export type TextRow = readonly (string | null)[];

/** Reads a result whose values the server has sent as text. */
export class TextResult {
  readonly headings: readonly Heading[];
  readonly #schema: ReturnType<typeof decodeSchema>;

  constructor(header: Uint8Array) {
    this.#schema = decodeSchema(header);
    this.headings = this.#schema.fields.map(({ name, metadata }) => ({
      name,
      type: metadata.get('colonnade.type') ?? 'text',
    }));
  }

  columns(message: ArrowMessage): { count: number; columns: readonly Data<Utf8>[] } {
    const { numRows, data } = decodeBatch(this.#schema, message);
    return { count: numRows, columns: data.children as Data<Utf8>[] };
  }

  rows(message: ArrowMessage): TextRow[] {
    const { count, columns } = this.columns(message);
    const readers = columns.map((column) => {
      const { values, valueOffsets } = column;
      const bytes = Buffer.from(values.buffer, values.byteOffset, values.length);
      return (row: number) =>
        column.getValid(row) ? bytes.toString('utf8', valueOffsets[row], valueOffsets[row + 1]) : null;
    });
    return Array.from({ length: count }, (_, row) => readers.map((read) => read(row)));
  }
}

export function isNumberType(type: string): boolean {
  return /^(smallint|integer|bigint|real|double precision|numeric(\(.*\))?)$/.test(type);
}
