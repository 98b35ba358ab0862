// The rows of a statement's long lists are staged when its query first reads them, and others have turns meanwhile.

import type { SqlType } from '@colonnade/catalog';
import { type Batch, batchOfValues, concatenate, sliceOf } from '@colonnade/kernel';
import { constantRows } from '@colonnade/planner';
import { inLots, inTurns, type Steps, takingTurns } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  type ListStaging,
  LONGEST_PLAIN_TEXT,
  type Statement,
  sampleLists,
} from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { ReadContext } from '../session/contexts.ts';
import { planFor } from './run-query.ts';

const BATCH_BYTES = 2 ** 20;

export function* samplesFor(sql: string, statement: Statement, binding: BindContext): Steps<ListStaging['samples']> {
  return sql.length > LONGEST_PLAIN_TEXT ? yield* sampleLists(statement, binding) : new Map();
}

/**
 * Comes before the statement is bound, which is done in one step. What it gives comes after the statement has run, and
 * raises the errors of the lists that no query read.
 */
export async function readyForLists(context: ReadContext, statement: Statement): Promise<() => Promise<void>> {
  const [staged, read] = [new Map<string, () => Iterable<Branch>>(), new Set<string>()];
  context.lists = {
    samples: await inTurns(samplesFor(context.request.sql, statement, bindContext(context)), context.signal),
    stage(types, pieces, list) {
      const [stage, key] = [context.stages.create(types), JSON.stringify([list, types])];
      function* reading(): Generator<Branch> {
        yield* pieces();
        read.add(key);
      }
      staged.set(key, pieces);
      stage.fillWhenRead(joined(types, batchesOf(context, types, reading())));
      return stage.name;
    },
  };
  function* bindUnread(): Steps<void> {
    for (const [key, pieces] of staged) if (!read.has(key)) for (const _ of pieces()) yield;
  }
  return () => inTurns(bindUnread(), context.signal);
}

async function* batchesOf(
  context: ReadContext,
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
