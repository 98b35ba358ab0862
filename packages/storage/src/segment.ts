// The segment format (docs/formats.md).
import {
  type Bound,
  type ColumnSummary,
  encodeSketch,
  type SegmentFile,
  type SqlType,
  UNKNOWN,
} from '@colonnade/catalog';
import {
  ABSENT,
  ArrowFile,
  type Batch,
  type Chunk,
  type EncodedColumn,
  encodeBatches,
  type Field,
  type Input,
  writeArrowFile,
} from '@colonnade/kernel';
import { checkFormat, present } from '@colonnade/protocol';
import { type BatchStatistics, batchFilter } from './pruning.ts';

export interface StoredColumn {
  readonly id: number;
  readonly type: SqlType;
}

export interface SegmentScan {
  readonly chunks: Input['chunks'];
  readonly batchesPruned: number;
}

const FORMAT = 1;
const FORMAT_KEY = 'colonnade.format';
const RANGES_KEY = 'colonnade.ranges';

export async function encodeSegment(
  columns: readonly StoredColumn[],
  batches: readonly Batch[],
): Promise<Pick<SegmentFile, 'rows' | 'columns'> & { pieces: Uint8Array[] }> {
  const fields = columns.map(({ id, type }) => ({ name: String(id), type }));
  const types = columns.map(({ type }) => type);
  const encoded = await encodeBatches(types, batches);
  const ranges = JSON.stringify(encoded.columns.map((column) => column.ranges));
  return {
    rows: encoded.batches.reduce((sum, { rows }) => sum + rows, 0),
    columns: Object.fromEntries(columns.map(({ id }, at) => [id, summaryOf(present(encoded.columns[at]))])),
    pieces: writeArrowFile(fields, encoded, { [FORMAT_KEY]: String(FORMAT), [RANGES_KEY]: ranges }),
  };
}

function summaryOf({ nulls, registers, min, max }: EncodedColumn): ColumnSummary {
  return { nulls, sketch: encodeSketch(registers), ...(min <= max ? { min, max } : {}) };
}

/** A segment whose checksum has been verified. */
export class OpenSegment {
  private readonly fields: readonly Field[];
  private readonly chunks: readonly Chunk[];
  private readonly ranges: readonly EncodedColumn['ranges'][];

  constructor(id: string, bytes: Uint8Array) {
    const file = new ArrowFile(bytes);
    checkFormat(`segment ${id}`, Number(file.metadata.get(FORMAT_KEY)), FORMAT);
    ({ fields: this.fields, chunks: this.chunks } = file.read());
    this.ranges = JSON.parse(present(file.metadata.get(RANGES_KEY)));
  }

  scan(columns: readonly StoredColumn[], bounds: readonly Bound[]): SegmentScan {
    const filters = bounds.map((bound) => {
      const position = this.position(bound.column);
      return { position, mayMatch: batchFilter(bound, this.fields[position]?.type ?? UNKNOWN) };
    });
    const kept = this.chunks.filter((chunk, batch) =>
      filters.every(({ position, mayMatch }) => mayMatch(this.statistics(chunk, batch, position))),
    );
    const positions = columns.map(({ id }) => this.position(id));
    return {
      chunks: kept.map((chunk) => ({ chunk, columns: positions })),
      batchesPruned: this.chunks.length - kept.length,
    };
  }

  private position(id: number): number {
    const position = this.fields.findIndex(({ name }) => name === String(id));
    return position < 0 ? ABSENT : position;
  }

  private statistics({ rows, columns }: Chunk, batch: number, position: number): BatchStatistics {
    if (position === ABSENT) return { rows, nulls: rows, range: [] };
    return { rows, nulls: present(columns[position]).nulls, range: present(this.ranges[position]?.[batch]) };
  }
}
