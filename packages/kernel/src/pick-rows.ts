import { native } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import { withHeader } from './batch.ts';
import { type Input, type InputChunk, nativeInput } from './input.ts';

/** It runs on the event loop, so it takes on only what it can do in a moment. */
const MOST_CHUNKS = 16;
const MOST_TESTED_ROWS = 2 ** 17;
const MOST_RUNS = 256;

/** Some columns of the rows that pass an input's tests, if they are few. Otherwise it takes a query. */
export function pickRows(input: Input, positions: readonly number[]): Batch | undefined {
  const { chunks } = input;
  const scattered = ({ selection = [] }: InputChunk): boolean =>
    !Array.isArray(selection) || selection.length > 2 * MOST_RUNS;
  if (chunks.length > MOST_CHUNKS || chunks.some(scattered)) return undefined;
  if (chunks.reduce((rows, chunk) => rows + selectedRows(chunk), 0) > MOST_TESTED_ROWS) return undefined;
  const picked = native((addon) => addon.pick(nativeInput(input), positions));
  return picked && withHeader(picked);
}

function selectedRows({ chunk, selection }: InputChunk): number {
  if (!Array.isArray(selection)) return chunk.rows;
  return selection.reduce((rows, edge, at) => rows + (at % 2 === 0 ? -edge : edge), 0);
}
