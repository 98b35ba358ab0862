// Distinct counts by HyperLogLog, with a standard error of 6.5%. docs/formats.md gives the text form.
import type { ColumnSummary, SegmentFile, TableStatistics } from './segments.ts';

const REGISTERS = 256;
/** A rank is written as the character this far after it. */
const RANK_OFFSET = '0'.charCodeAt(0);
/** Two hexadecimal digits for the register, and its rank. */
const SPARSE_ENTRY = 3;

export function encodeSketch(registers: Uint8Array): string {
  let sparse = '';
  registers.forEach((rank, index) => {
    if (rank > 0) sparse += index.toString(16).padStart(2, '0') + String.fromCharCode(RANK_OFFSET + rank);
  });
  return sparse.length < REGISTERS ? sparse : String.fromCharCode(...registers.map((rank) => RANK_OFFSET + rank));
}

function mergeSketch(registers: Uint8Array, sketch: string): void {
  const raise = (index: number, at: number): void => {
    registers[index] = Math.max(registers[index] ?? 0, sketch.charCodeAt(at) - RANK_OFFSET);
  };
  if (sketch.length === REGISTERS) {
    for (let index = 0; index < REGISTERS; index++) raise(index, index);
    return;
  }
  for (let at = 0; at < sketch.length; at += SPARSE_ENTRY) raise(Number.parseInt(sketch.slice(at, at + 2), 16), at + 2);
}

function estimateDistinct(registers: Uint8Array): number {
  const empty = registers.filter((rank) => rank === 0).length;
  const bias = 0.7213 / (1 + 1.079 / REGISTERS);
  const estimate = (bias * REGISTERS ** 2) / registers.reduce((sum, rank) => sum + 2 ** -rank, 0);
  return estimate <= 2.5 * REGISTERS && empty > 0 ? REGISTERS * Math.log(REGISTERS / empty) : estimate;
}

/** A column is summarized when it is first asked for: a query reads few, and there may be thousands of segments. */
export function summarize(segments: readonly SegmentFile[]): TableStatistics {
  const rows = segments.reduce((sum, segment) => sum + segment.rows, 0);
  const known = new Map<number, ReturnType<typeof summarizeColumn>>();
  const get = (id: number): ReturnType<typeof known.get> => {
    if (!known.has(id) && segments.some(({ columns }) => id in columns))
      known.set(id, summarizeColumn(segments, id, rows));
    return known.get(id);
  };
  return { rows, columns: { get } };
}

function summarizeColumn(
  segments: readonly SegmentFile[],
  id: number,
  rows: number,
): Omit<ColumnSummary, 'sketch'> & { distinct: number } {
  const registers = new Uint8Array(REGISTERS);
  let [nulls, min, max] = [0, Infinity, -Infinity];
  const common = new Map<number, number>();
  for (const segment of segments) {
    const column = segment.columns[id] ?? { nulls: segment.rows, sketch: '' };
    nulls += column.nulls;
    min = Math.min(min, column.min ?? min);
    max = Math.max(max, column.max ?? max);
    mergeSketch(registers, column.sketch);
    for (const [slot, count] of column.common ?? []) common.set(slot, (common.get(slot) ?? 0) + count);
  }
  const distinct = Math.min(rows - nulls, Math.round(estimateDistinct(registers)));
  return { nulls, distinct, ...(min <= max && { min, max }), ...(common.size > 0 && { common: [...common] }) };
}
