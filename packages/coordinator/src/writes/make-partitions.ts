// The partitions that a statement makes of a table with a `partition_interval`.

import { isPartitioned, type PartitionedTable, type Table, TIMESTAMP } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { formatValue, parseValue, type Span, STEP_ORIGIN } from '@colonnade/sql';
import { ownQuery } from '../queries/own-query.ts';
import { textRows } from '../queries/run-query.ts';
import type { WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { dueSpans, missingSpans, partitionFor, readInterval, spanOf } from '../tables/intervals.ts';
import { partitionColumn, partitionMapOf } from '../tables/partitions.ts';
import { addPartition } from './add-partition.ts';

/** More than this at once is a mistake in the interval or in the rows. */
const MOST_AT_ONCE = 2000;

/** Makes those that staged rows need. `at` is the position of their key. */
export async function makePartitionsFor(
  context: WriteContext,
  table: PartitionedTable,
  rows: Stage,
  at: number,
): Promise<void> {
  const { interval } = table.partitionBy;
  if (!interval) return;
  const moment =
    partitionColumn(table).type.kind === 'timestamptz' ? `(c${at} AT TIME ZONE 'UTC')` : `c${at}::timestamp`;
  const byMonth = readInterval(interval).months > 0n;
  const start = byMonth ? `date_trunc('month', ${moment})` : `date_bin($1::interval, ${moment}, $2::timestamp)`;
  const parameters = byMonth ? [] : [interval, formatValue(STEP_ORIGIN, TIMESTAMP, 'UTC')];
  const sql = `SELECT DISTINCT ${start} FROM given WHERE isfinite(c${at}) LIMIT 100000`;
  const starts = await textRows(context, ownQuery(context, sql, { given: rows.relation() }, parameters));
  const moments = starts.map(([text]) => BigInt(parseValue(present(text), TIMESTAMP, 'UTC')));
  const spans = missingSpans(context.state, table, moments);
  if (spans.length > MOST_AT_ONCE) {
    throw new ColonnadeError('54000', `these rows would make more than ${MOST_AT_ONCE} partitions of "${table.name}"`, {
      hint: 'Look for stray values, or set a longer partition_interval.',
    });
  }
  await make(context, table, spans);
}

export async function makeDuePartitions(context: WriteContext, id: number): Promise<void> {
  const table = present(context.state.tables.get(id));
  if (isPartitioned(table)) await make(context, table, dueSpans(context.state, table, context.environment.now));
}

/** Makes again one that an earlier attempt at the statement made, unless all its range is covered now. */
export async function remakePartition(context: WriteContext, table: PartitionedTable, old: Table): Promise<void> {
  if (table.partitionBy.interval)
    await make(context, table, partitionMapOf(context.state, table).gapsIn(spanOf(table, old)));
}

async function make(context: WriteContext, table: PartitionedTable, spans: readonly Span[]): Promise<void> {
  for (const span of spans) {
    context.signal.throwIfAborted();
    const id = await context.newId();
    await addPartition(context, partitionFor(context.state, table, span, id));
  }
}
