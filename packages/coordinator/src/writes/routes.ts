// Which stored tables take the rows that are written to a table.

import {
  isPartitioned,
  partitionPartsOf,
  type ScalarType,
  type StoredTable,
  type Table,
  unitesMembers,
  type Value,
  valueOfPart,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindPartitionKey, type Column, type Expression, NO_PARTITION, parseValue } from '@colonnade/sql';
import { labelOf } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { firstRow, textRows } from '../queries/run-query.ts';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { ReadContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { type Divided, isDivided, partitionColumn, partitioningOf, partitionMapOf } from '../tables/partitions.ts';
import { makePartitionsFor } from './make-partitions.ts';
import { splitStage } from './split.ts';
import { requireWritable, writableMembers } from './targets.ts';

/** Up to this many rows, their keys are looked up here, which spares the kernel a search of every bound. */
const FEW_ROWS = 100;

type KeyOf = (columns: readonly Column[]) => Expression[];

export interface Route {
  readonly table: StoredTable;
  /** Its share of the rows, which have the columns that they came with. */
  readonly rows: Stage;
}

/** The first columns of `rows` are those of `target`. Between them the routes take each row once, or this fails. */
export async function routesInto(context: WriteContext, target: Table, rows: Stage): Promise<Route[]> {
  const routes: Route[] = [];
  const descend = async (table: Table, share: Stage): Promise<void> => {
    if (!isDivided(table)) return void routes.push({ table: requireWritable(table, 'insert'), rows: share });
    const keyOf: KeyOf = (columns) => bindPartitionKey(table, columnFinder(target, columns), bindContext(context));
    const isColumn = table.partitionBy.column !== undefined;
    const at = isColumn ? target.columns.findIndex(({ name }) => name === partitionColumn(table).name) : undefined;
    if (isPartitioned(table) && at !== undefined) await makePartitionsFor(context, table, share, at);
    const members = writableMembers(context, table, 'insert');
    const partitioning = partitioningOf(context.state, table);
    const parts = await (at === undefined
      ? splitStage(context, share, (columns) => partitioning.finder(keyOf(columns)))
      : splitByColumn(context, table, share, at));
    const strays = parts.get(NO_PARTITION);
    if (strays) throw await noPartition(context, table, strays, keyOf);
    for (const [position, part] of parts) await descend(present(members[position]).table, part);
  };
  if (rows.rows > 0) await descend(target, rows);
  return routes;
}

async function splitByColumn(
  context: ReadContext,
  table: Divided,
  rows: Stage,
  at: number,
): Promise<Map<number, Stage>> {
  const map = partitionMapOf(context.state, table);
  const keys = rows.rows <= FEW_ROWS ? await keysOf(context, rows, at) : undefined;
  const [only, another] = new Set(keys?.map((key) => map.find(key)));
  if (only !== undefined && another === undefined) return new Map([[only, rows]]);
  return splitStage(context, rows, (columns: readonly Column[]): Expression => map.finder(present(columns[at]), keys));
}

async function keysOf(context: ReadContext, rows: Stage, at: number): Promise<Value[]> {
  const type = rows.types[at] as ScalarType;
  const texts = await textRows(context, rows.branch(context.newColumn, at, at + 1));
  return texts.map(([text]) =>
    typeof text === 'string' ? parseValue(text, type, context.environment.timeZone) : null,
  );
}

async function noPartition(context: ReadContext, table: Divided, rows: Stage, keyOf: KeyOf): Promise<ColonnadeError> {
  const name = partitionPartsOf(table.partitionBy)
    .map((part) => part.expression?.sql ?? valueOfPart(table, part).name)
    .join(', ');
  const { plan: input, columns } = rows.branch(context.newColumn);
  const items = keyOf(columns).map((expression) => ({ column: context.newColumn('key', expression.type), expression }));
  const row = await firstRow(context, {
    plan: { kind: 'project', input, items },
    columns: items.map(({ column }) => column),
  });
  const message = unitesMembers(table)
    ? `no member of ${labelOf(table)} takes a row with this value of "${name}"`
    : `no partition of relation "${table.name}" found for row`;
  const detail = `Partition key of the failing row contains (${name}) = (${row?.map((value) => value ?? 'null').join(', ')}).`;
  return new ColonnadeError('23514', message, { detail: context.rights.readsAll(table) ? detail : undefined });
}
