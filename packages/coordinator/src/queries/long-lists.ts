// The rows of a statement's long lists are staged when its query first reads them, and others have turns meanwhile.
import type { SqlType } from '@colonnade/catalog';
import { constantRows } from '@colonnade/executor';
import { type Batch, batchOfValues, concatenate, sliceOf } from '@colonnade/kernel';
import { inLots, inTurns, type Steps, takingTurns } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  type ListStaging,
  LONGEST_PLAIN_TEXT,
  type Statement,
  sampleLists,
} from '@colonnade/sql';
import type { StatementContext } from '../context.ts';
import { bindContext } from '../names/relations.ts';
import { planFor } from './run-query.ts';

const BATCH_BYTES = 2 ** 20;

export function* samplesFor(sql: string, statement: Statement, binding: BindContext): Steps<ListStaging['samples']> {
  return sql.length > LONGEST_PLAIN_TEXT ? yield* sampleLists(statement, binding) : new Map();
}

/** Comes before the statement is bound, which is done in one step. */
export async function readyForLists(context: StatementContext, statement: Statement): Promise<StatementContext> {
  context.lists = {
    samples: await inTurns(samplesFor(context.request.sql, statement, bindContext(context)), context.signal),
    stage(types, pieces) {
      const stage = context.stages.create(types);
      stage.fillWhenRead(joined(types, batchesOf(context, types, pieces)));
      return stage.name;
    },
  };
  return context;
}

async function* batchesOf(
  context: StatementContext,
  types: readonly SqlType[],
  pieces: Iterable<Branch>,
): AsyncGenerator<Batch> {
  const pause = takingTurns(context.signal);
  for (const piece of pieces) {
    const rows = constantRows(piece, Number.POSITIVE_INFINITY);
    if (rows) yield batchOfValues(types, rows);
    else yield* planFor(context, piece).rows();
    await pause();
  }
}

async function* joined(types: readonly SqlType[], batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  for await (const lot of inLots(batches, { sizeOf: ({ body }) => body.length, size: BATCH_BYTES }))
    yield concatenate(
      types,
      lot.map((batch) => sliceOf(batch, types)),
    );
}
