import type { Segment } from '@colonnade/catalog';
import { TableLoader, tableSinkOf } from '@colonnade/executor';
import type { Chunk } from '@colonnade/kernel';
import type { StatementContext } from '../context.ts';
import { queryContext } from '../queries/run-query.ts';
import type { Route } from './routes.ts';

/** Chunks are converted together up to this size, so that small ones do not each pay for a query. */
const GROUP_BYTES = 8 * 2 ** 20;
const GROUP_CHUNKS = 1024;

export interface SizedChunk {
  readonly chunk: Chunk;
  readonly bytes: number;
}

/** Sends provided rows down their routes, and gives the segments written for each route. */
export async function load(
  context: StatementContext,
  routes: readonly Route[],
  chunks: AsyncIterable<SizedChunk>,
): Promise<Segment[][]> {
  const { state, transaction } = context;
  const execution = queryContext(context);
  const loaders = routes.map(
    ({ table, rows }) => new TableLoader(rows, tableSinkOf(state, table, transaction.id), execution),
  );
  try {
    for await (const group of grouped(chunks)) for (const loader of loaders) await loader.add(group);
    return await Promise.all(loaders.map((loader) => loader.finish()));
  } finally {
    for (const loader of loaders) loader.close();
  }
}

/** Adds each route's segments to the transaction, and gives the number of rows. */
export function addSegments(
  context: StatementContext,
  routes: readonly Route[],
  written: readonly Segment[][],
): number {
  const actions = routes.map(({ table }, index) => ({
    kind: 'addSegments' as const,
    table: table.id,
    cause: 'insert' as const,
    segments: written[index] ?? [],
  }));
  context.transaction.add(actions.filter(({ segments }) => segments.length > 0));
  return written.flat().reduce((rows, segment) => rows + segment.rows, 0);
}

async function* grouped(chunks: AsyncIterable<SizedChunk>): AsyncGenerator<Chunk[]> {
  let group: Chunk[] = [];
  let size = 0;
  for await (const { chunk, bytes } of chunks) {
    group.push(chunk);
    size += bytes;
    if (size < GROUP_BYTES && group.length < GROUP_CHUNKS) continue;
    yield group;
    group = [];
    size = 0;
  }
  if (group.length > 0) yield group;
}
