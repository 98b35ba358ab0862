import type { StoredTable, Table } from '@colonnade/catalog';
import { TableLoader } from '@colonnade/executor';
import type { Chunk } from '@colonnade/kernel';
import { inLots } from '@colonnade/protocol';
import type { Branch, RowPolicies } from '@colonnade/sql';
import { queryContext } from '../queries/run-query.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import type { SizedChunk } from './by-key/change.ts';
import { computeGenerated } from './generated.ts';
import { checkPolicies } from './policy-checks.ts';
import { stageProvided } from './provided-rows.ts';
import { writeLatest } from './replace-rows.ts';
import { checkedRows } from './row-rules.ts';
import { type Written, writeStaged } from './store.ts';

/** Chunks are converted together up to this size, so that small ones do not each pay for a query. */
const GROUP_BYTES = 4 * 2 ** 20;
const LOT_BYTES = 64 * 2 ** 20;
const GROUP_CHUNKS = 1024;

/** Sends provided rows to a table's nodes as they come. */
export async function load(
  context: ReadContext,
  table: StoredTable,
  rows: Branch,
  chunks: AsyncIterable<SizedChunk>,
): Promise<Written> {
  const { startedAt } = context.transaction;
  const loader = new TableLoader(
    checkedRows(context, table, rows),
    { table, startedAt },
    queryContext(context),
    context.newColumn,
  );
  try {
    for await (const group of grouped(chunks, GROUP_BYTES)) await loader.add(group);
    return { table, segments: await loader.finish() };
  } finally {
    loader.close();
  }
}

/** For rows that must be numbered, routed or checked by policies: they are staged a lot at a time, in the order that they came. */
export async function loadStaged(
  context: WriteContext,
  target: Table,
  rows: Branch,
  chunks: AsyncIterable<SizedChunk>,
  policies: RowPolicies | undefined,
): Promise<Written[]> {
  const written: Written[] = [];
  for await (const lot of grouped(chunks, LOT_BYTES)) {
    const staged = await stageProvided(
      context,
      rows,
      lot.map((chunk) => [chunk]),
    );
    if (policies)
      await checkPolicies(context, policies, await computeGenerated(context, target, staged), context.state);
    written.push(...(await writeStaged(context, target, staged)));
    await context.stages.finish();
  }
  return written;
}

/** For an upsert. All the rows are staged, since a later one may replace any other. */
export async function loadLatest(
  context: WriteContext,
  target: Table,
  rows: Branch,
  chunks: AsyncIterable<SizedChunk>,
): Promise<Written[]> {
  async function* singly(): AsyncGenerator<Chunk[]> {
    for await (const { chunk } of chunks) yield [chunk];
  }
  const staged = await stageProvided(context, rows, singly());
  return writeLatest(context, target, await computeGenerated(context, target, staged));
}

async function* grouped(chunks: AsyncIterable<SizedChunk>, size: number): AsyncGenerator<Chunk[]> {
  for await (const lot of inLots(chunks, { sizeOf: ({ bytes }) => bytes, size, items: GROUP_CHUNKS }))
    yield lot.map(({ chunk }) => chunk);
}
