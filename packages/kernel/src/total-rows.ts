import { compareValues, type SqlType } from '@colonnade/catalog';
import { type node, present } from '@colonnade/protocol';
import type { Column } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { chunkOf, isNullAt } from './chunk.ts';
import type { Input } from './input.ts';
import { pickRows } from './pick-rows.ts';
import { batchOfValues } from './values.ts';

/** It runs on the event loop. */
const MOST_VALUES = 2048;

type Whole = bigint | null;

const FOLDS: Readonly<Record<string, (a: bigint, b: bigint) => bigint>> = {
  sum: (a, b) => a + b,
  min: (a, b) => (compareValues(b, a) < 0 ? b : a),
  max: (a, b) => (compareValues(b, a) > 0 ? b : a),
};

/** One row of totals of whole numbers, if the inputs have few rows and no sum overflows. Otherwise it takes a query. */
export function totalRows(
  inputs: readonly Input[],
  { positions, totals }: node.Totals,
  output: readonly SqlType[],
): Batch | undefined {
  const columns: Whole[][] = positions.map(() => []);
  let values = 0;
  for (const input of inputs) {
    const batch = pickRows(input, positions);
    values += (batch?.rows ?? 0) * totals.length;
    if (!batch || values > MOST_VALUES) return undefined;
    const types = positions.map((position) => present(input.types[position]));
    for (const [at, column] of chunkOf(batch, types).columns.entries()) columns[at]?.push(...wholesOf(column));
  }
  const row = totals.map((total) => totalOf(total, columns));
  return row.every((value) => value === null || BigInt.asIntN(64, value) === value)
    ? batchOfValues(output, [row])
    : undefined;
}

function totalOf({ fold, column, unlessNull, orZero }: node.Total, columns: readonly Whole[][]): Whole {
  const tested = unlessNull === undefined ? undefined : present(columns[unlessNull]);
  const values = present(columns[column]).flatMap((value, row) => (tested?.[row] === null ? 0n : (value ?? [])));
  if (values.length === 0) return orZero ? 0n : null;
  return values.reduce(present(FOLDS[fold]));
}

/** A decimal is read by its lower half, which holds all of one that is whole. */
function wholesOf(column: Column): Whole[] {
  const { rows, width, buffers } = column;
  const bytes = Buffer.from(present(buffers[1]));
  return Array.from({ length: rows }, (_, row) => {
    if (isNullAt(column, row)) return null;
    return width >= 8 ? bytes.readBigInt64LE(row * width) : BigInt(bytes.readIntLE(row * width, width));
  });
}
