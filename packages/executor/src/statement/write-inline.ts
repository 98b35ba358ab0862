import { randomInt } from 'node:crypto';
import { type ClusterState, dataOf, type Segment, SLOT_COUNT, type SqlType, tailSize } from '@colonnade/catalog';
import { type Batch, chunkOf, concatenate, hashColumns } from '@colonnade/kernel';
import { groupBy, type node, present } from '@colonnade/protocol';
import { InlineBatches } from '../worker/inline-batches.ts';
import type { SiteContext } from './site-work.ts';
import { usableBy } from './topology.ts';
import { type TableWrite, tableSinkOf } from './write-targets.ts';

const BUSY_TAIL_SEGMENTS = 16;
const RUN_VERSIONS = 2048;

/** Makes inline segments of a few rows of the table, with no plan and no task. It gives nothing if they must be files. */
export async function writeInline(
  { state, worker }: Pick<SiteContext, 'state' | 'worker'>,
  batches: readonly Batch[],
  write: TableWrite,
): Promise<Segment[] | undefined> {
  const sink = tableSinkOf(state, write, usableBy(worker.peers, new Set()));
  const { inlineBytes = 0, partitioning, targets } = sink;
  if (batches.reduce((bytes, { body }) => bytes + body.length, 0) >= inlineBytes) return undefined;
  const types = write.table.columns.map(({ type }) => type);
  const any = anyTarget(state, write.table.id, targets);
  const parts = batches.flatMap((batch) => (partitioning ? partsOf(batch, types, partitioning) : { batch, part: any }));
  const inline = new InlineBatches(sink);
  return parts.every(({ batch, part }) => inline.add(batch, part)) ? inline.segments() : undefined;
}

/** Rows that may go to any shard go in long runs if they keep coming, since each shard's part of a tail needs a flush of its own. */
function anyTarget(state: ClusterState, table: number, targets: readonly node.WriteTarget[]): number {
  const { segments } = dataOf(state, table);
  const isBusy = tailSize(segments).segments >= BUSY_TAIL_SEGMENTS;
  return isBusy ? (Math.floor(state.version / RUN_VERSIONS) + table) % targets.length : randomInt(targets.length);
}

function partsOf(
  batch: Batch,
  types: readonly SqlType[],
  { keys, slots }: node.Partitioning,
): { batch: Batch; part: number }[] {
  const { columns, rows } = chunkOf(batch, types);
  const ofKey = <T>(items: readonly T[]): T[] => keys.map((position) => present(items[position]));
  const hashed = hashColumns(ofKey(types), ofKey(columns), rows);
  const slices = hashed.map((hash, row) => ({ columns, start: row, end: row + 1, hash }));
  const parts = groupBy(slices, ({ hash }) => present(slots[Number(hash % BigInt(SLOT_COUNT))]));
  return [...parts].map(([part, own]) => ({ batch: parts.size === 1 ? batch : concatenate(types, own), part }));
}
