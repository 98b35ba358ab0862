// Inline segments go to a node with its task. Those that follow each other go as one batch, so their number costs little.
import {
  BIGINT,
  INTEGER,
  type InlineRows,
  ROW_ID_COLUMN,
  runsOf,
  SEGMENT_COLUMN,
  type Segment,
  without,
} from '@colonnade/catalog';
import { batchOfColumns, chunkOf, concatenate } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import { decodeInline, type StoredColumn } from '@colonnade/storage';
import { encodeType } from '../nodes/messages.ts';

const HIDDEN = [
  { id: ROW_ID_COLUMN, type: BIGINT },
  { id: SEGMENT_COLUMN, type: INTEGER },
];

const encodeStored = ({ id, type }: StoredColumn): node.StoredColumn => ({ id, type: encodeType(type) });

/** In their order. A file is by itself, and an inline segment is with its neighbours that have the same columns. */
export function inRuns(segments: readonly Segment[]): Segment[][] {
  const runs: Segment[][] = [];
  let last: string | undefined;
  for (const segment of segments) {
    const shape = segment.inline && decodeInline(segment.inline).shape;
    if (shape !== undefined && shape === last) runs.at(-1)?.push(segment);
    else runs.push([segment]);
    last = shape;
  }
  return runs;
}

/** The live rows of a run, if it has any. `needed` are ids of columns, and `ordinals` the values of SEGMENT_COLUMN. */
export function inlineRowsOf(
  run: readonly Segment[],
  needed: readonly number[],
  ordinals: ReadonlyMap<string, number>,
): node.InlineRows | undefined {
  const all: InlineRows['columns'] = present(run[0]?.inline).columns;
  const positions = all.flatMap(({ id }, position) => (needed.includes(id) ? position : []));
  const picked = <T>(items: readonly T[]): T[] => positions.map((position) => present(items[position]));
  const slices = run.flatMap(({ id, inline, firstRow, rows, deleted }) => {
    // An upsert reads its rows before they have ids.
    const first = deleted || needed.includes(ROW_ID_COLUMN) ? present(firstRow, 'the id of a first row') : 0;
    const columns = picked(decodeInline(present(inline)).chunk.columns);
    const live = deleted ? [...runsOf(without([first, rows], deleted))] : [[first, first + rows] as const];
    return live.map(([start, end]) => ({ columns, start: start - first, end: end - first, first, id }));
  });
  if (slices.length === 0) return undefined;
  const columns = picked(all);
  const types = columns.map(({ type }) => type);
  const batch = concatenate(types, slices);
  if (!HIDDEN.some(({ id }) => needed.includes(id))) return { columns: columns.map(encodeStored), batch };

  const ids = slices.flatMap(({ start, end, first }) =>
    Array.from({ length: end - start }, (_, at) => first + start + at),
  );
  const segments = slices.flatMap(({ start, end, id }) => new Array<number>(end - start).fill(ordinals.get(id) ?? 0));
  const hiddenTypes = HIDDEN.map(({ type }) => type);
  const hidden = chunkOf(batchOfColumns(hiddenTypes, [ids, segments]), hiddenTypes);
  const whole = { columns: [...chunkOf(batch, types).columns, ...hidden.columns], start: 0, end: batch.rows };
  return {
    columns: [...columns, ...HIDDEN].map(encodeStored),
    batch: concatenate([...types, ...hiddenTypes], [whole]),
  };
}
