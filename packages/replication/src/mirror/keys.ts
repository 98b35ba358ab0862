// A mirrored table's keys, and its placement.
import { type Index, isConstraint, keyPartsOf, type MirroredColumn, type MirroredTable } from '@colonnade/catalog';
import { quoteIdentifier } from '@colonnade/sql';
import pg from 'pg';
import { sameColumn } from './compare.ts';
import type { Definer } from './definer.ts';
import type { TableShape } from './shapes.ts';

type Key = MirroredTable['keys'][number];

/** One that was dropped and made again is among them, since the rows may not have met it in between. */
export function lostKeys(old: MirroredTable, now: TableShape): Key[] {
  return old.keys.filter(({ id, primary }) => !now.keys.some((key) => key.id === id && key.primary === primary));
}

function keyHere(definer: Definer, table: MirroredTable, key: Key): Index | undefined {
  const wanted = key.columns.map((number) => sameColumn(table, number)?.local).join();
  const columnsIn = (index: Index): string =>
    keyPartsOf(index)
      .map(({ column }) => column)
      .join();
  return definer
    .table(table.target)
    .indexes.find(
      (index) => isConstraint(index) && (index.kind === 'primaryKey') === key.primary && columnsIn(index) === wanted,
    );
}

function namesIn(table: MirroredTable, key: Key | undefined): string {
  return key?.columns.map((number) => quoteIdentifier(sameColumn(table, number)?.name ?? '')).join() ?? '';
}

export async function dropKeys(definer: Definer, old: MirroredTable, now: TableShape): Promise<void> {
  for (const key of lostKeys(old, now)) {
    const index = keyHere(definer, old, key);
    if (index) await definer.alter(old.target, `DROP CONSTRAINT ${quoteIdentifier(index.name)}`);
  }
}

/** A key on a type that cannot be compared here is done without. */
export async function addKeys(definer: Definer, table: MirroredTable): Promise<void> {
  for (const key of table.keys) {
    if (keyHere(definer, table, key)) continue;
    const kind = key.primary ? 'PRIMARY KEY' : 'UNIQUE';
    await definer.attempt(`ALTER TABLE ${definer.sqlName(table.target)} ADD ${kind} (${namesIn(table, key)})`);
  }
}

/** Gives true if the table was sharded by one of the columns, as it now is not. */
export async function unshard(definer: Definer, target: number, columns: readonly MirroredColumn[]): Promise<boolean> {
  const { placement, indexes } = definer.table(target);
  if (placement.kind !== 'sharded' || !columns.some(({ local }) => placement.key.includes(local ?? 0))) return false;
  // RESET would shard it by its primary key. If that has one of them still, it is being retyped, and the table is empty.
  const primary = indexes.find(({ kind }) => kind === 'primaryKey')?.columns ?? [];
  const inPrimary = columns.some(({ local }) => primary.includes(local ?? 0));
  await definer.alter(target, inPrimary ? 'SET (shard = all)' : 'RESET (shard_key)');
  return true;
}

/** By its primary key, or else batch by batch. */
export async function place(definer: Definer, table: MirroredTable): Promise<void> {
  const key = namesIn(
    table,
    table.keys.find(({ primary }) => primary),
  );
  const byKey = `ALTER TABLE ${definer.sqlName(table.target)} SET (shard_key = ${pg.escapeLiteral(key)})`;
  if (!key || (await definer.attempt(byKey))) await definer.alter(table.target, 'RESET (shard_key)');
}
