// The row that has a unique key is in the tail, which the coordinator has, or in the few files whose ranges allow it.
import {
  type ClusterState,
  dataOf,
  intersects,
  ROW_ID_COLUMN,
  SEGMENT_COLUMN,
  type Segment,
  sameType,
} from '@colonnade/catalog';
import { type Batch, cellAt, chunkOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { and, type Column, positionOf, type Scan, typesOf } from '@colonnade/sql';
import { decodeInline } from '@colonnade/storage';
import type { ReadContext } from '../../session/contexts.ts';
import { planFor } from '../run-query.ts';
import type { Row } from './evaluate.ts';
import { mayHaveKeys, placeOfKey } from './inline-keys.ts';
import type { SoughtKey } from './sought-key.ts';

/** A larger row is left to the kernel. */
export const MOST_BYTES = 2 ** 16;

/** Gives the row, or none. Without `looksUp`, it gives nothing if a node would have to be asked. */
export async function rowByKey(
  context: ReadContext,
  state: ClusterState,
  key: SoughtKey,
  looksUp: boolean,
): Promise<Row[] | undefined> {
  const { scan, table, columns, texts } = key;
  const data = dataOf(state, table.id);
  const unsure: Segment[] = [];
  // A row that is often updated has its live version last.
  for (let ordinal = data.segments.length - 1; ordinal >= 0; ordinal--) {
    const segment = data.segments[ordinal] as Segment;
    const { inline, firstRow, deleted } = segment;
    const place = inline && firstRow !== undefined ? placeOfKey(columns, inline, texts) : undefined;
    if (place === undefined) unsure.push(segment);
    else if (place >= 0 && !(deleted && intersects([present(firstRow) + place, 1], deleted)))
      return [inTail(scan, segment, ordinal, place)];
  }
  const segments = mayHaveKeys(columns, [texts], unsure);
  if (segments.length === 0) return [];
  if (!looksUp) return undefined;
  const query = { plan: { kind: 'filter', input: scan, condition: and(key.tests) } as const, columns: scan.columns };
  const narrowed = { ...state, data: new Map([[table.id, { ...data, segments }]]) };
  const batches: Batch[] = [];
  for await (const batch of planFor(context, query, narrowed).rows()) if (batch.rows > 0) batches.push(batch);
  const [batch, another] = batches;
  if (!batch) return [];
  if (another || batch.rows > 1 || batch.body.length > MOST_BYTES) return undefined;
  const found = chunkOf(batch, typesOf(query)).columns;
  const row: Row = ({ id, type }) => {
    const position = positionOf(scan, id);
    const cell = cellAt(present(found[position]), type, 0);
    if (scan.sources[position] !== SEGMENT_COLUMN) return cell;
    return BigInt(data.segments.indexOf(present(segments[Number(cell)])));
  };
  return [row];
}

function inTail(scan: Scan, segment: Segment, ordinal: number, place: number): Row {
  const inline = present(segment.inline);
  return ({ id, type }: Column) => {
    const source = scan.sources[positionOf(scan, id)];
    if (source === ROW_ID_COLUMN) return BigInt(present(segment.firstRow) + place);
    if (source === SEGMENT_COLUMN) return BigInt(ordinal);
    const position = inline.columns.findIndex((stored) => stored.id === source && sameType(stored.type, type));
    return position < 0 ? undefined : cellAt(present(decodeInline(inline).chunk.columns[position]), type, place);
  };
}
