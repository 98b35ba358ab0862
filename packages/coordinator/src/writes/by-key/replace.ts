// An updated row keeps the values that the publisher does not send: of columns that it lacks, or has left out.

import { BOOLEAN, type ClusterState, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { type Chunk, chunkOf } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import { ownQuery } from '../../queries/own-query.ts';
import { firstRow, stage } from '../../queries/run-query.ts';
import type { WriteContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import type { Written } from '../store.ts';
import { writeRows } from './add.ts';
import type { Replacement } from './change.ts';
import { stageValues } from './convert.ts';
import { columnFor, scansOf } from './holders.ts';
import { givenKey, type Search, sameKey, withOldRows } from './old-rows.ts';

/** Gives what writes one lot. `before` still has the old versions. A row with none has come from another partition. */
export function replacer(
  context: WriteContext,
  table: StoredTable,
  change: Replacement,
  before: ClusterState,
): (lot: readonly Chunk[]) => Promise<Written[]> {
  const { rows, width, origin, unchanged, whole } = change;
  const sent = rows.fields.slice(0, width).map((field) => columnFor(table, field));
  const local = table.columns.filter((column) => !sent.includes(column) && !column.generated);
  if (change.unpaired && local[0])
    throw new ColonnadeError(
      '55000',
      `column "${local[0].name}" of table "${table.name}" cannot keep its values through an update, as the published table has no key`,
    );
  if (origin.length === 0 || (local.length === 0 && unchanged.size === 0))
    return (lot) => writeRows(context, table, rows.fields.slice(0, width), lot);
  const flags = [...unchanged.values()];
  const types = rows.fields.map((field, at) => (flags.includes(at) ? BOOLEAN : columnFor(table, field).type));
  const key = origin.map((at) => ({ column: columnFor(table, present(rows.fields[at])), at }));
  return async (lot) => {
    const given = await stageValues(context, types, rows.fields, lot);
    const wanted = [...[...unchanged.keys()].map((at) => present(sent[at])), ...local];
    const search = { holders: scansOf(context, table), state: before, given, key, whole, wanted };
    const joined = await withOldRows(context, search, completed(search, change, sent, local));
    return writeJoined(context, table, joined, sent, local);
  };
}

/** Each row with its sent and its local columns, then whether it had an old version, and whether it needed one. */
function completed(
  search: Search,
  { unchanged }: Replacement,
  sent: readonly TableColumn[],
  local: readonly TableColumn[],
): string {
  const old = (column: TableColumn): string => `old.v${search.wanted.indexOf(column)}`;
  const values = sent.map((column, at) =>
    unchanged.has(at)
      ? `CASE WHEN given.c${unchanged.get(at)} THEN ${old(column)} ELSE given.c${at} END`
      : `given.c${at}`,
  );
  const needsOld = ['false', ...[...unchanged.values()].map((at) => `given.c${at}`)].join(' OR ');
  // Rows that are alike in all that is sent each keep their own local values.
  const turn = search.whole ? `row_number() OVER (PARTITION BY ${givenKey(search)})` : 1;
  return `SELECT ${[...values, ...local.map(old)]}, old.row_id IS NOT NULL, ${needsOld}
    FROM (SELECT *, ${turn} AS turn FROM given) given LEFT JOIN old ON ${sameKey(search)} AND old.nth = given.turn`;
}

async function writeJoined(
  context: WriteContext,
  table: StoredTable,
  joined: Stage,
  sent: readonly TableColumn[],
  local: readonly TableColumn[],
): Promise<Written[]> {
  const all = [...sent, ...local];
  const [found, needsOld] = [`c${all.length}`, `c${all.length + 1}`];
  const relations = { joined: joined.relation() };
  if (
    await firstRow(context, ownQuery(context, `SELECT 1 FROM joined WHERE ${needsOld} AND NOT ${found}`, relations))
  ) {
    throw new ColonnadeError(
      'P0002',
      `a row that the publisher updated is missing from table "${table.name}", and its unchanged large values were not sent`,
    );
  }
  const write = async (columns: readonly TableColumn[], condition: string): Promise<Written[]> => {
    const sql = `SELECT ${columns.map((_, at) => `c${at}`)} FROM joined WHERE ${condition}`;
    const { batches, types } = await stage(context, ownQuery(context, sql, relations));
    const chunks: Chunk[] = batches.map((batch) => chunkOf(batch, types));
    return writeRows(context, table, columns, chunks);
  };
  return [...(await write(all, found)), ...(await write(sent, `NOT ${found}`))];
}
