// A node's share of an Iceberg table.
import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present, unsupported } from '@colonnade/protocol';
import { type Environment, isString } from '@colonnade/sql';
import pMap from 'p-map';
import { widens } from '../columns.ts';
import { conversionSql } from '../conversion.ts';
import type { NodeReading } from '../files/node-reading.ts';
import type { SelectedPiece } from '../files/parquet/piece-query.ts';
import { holdsAlike, mayMeet } from '../files/parquet/statistics.ts';
import { type FileStore, REQUESTS } from '../files/stores/store.ts';
import { cannotRead } from '../found-tables.ts';
import { replaceInputs, type Share, type ShareRows } from '../splits.ts';
import { withoutDeleted } from './deletes.ts';
import { appliesTo, type DeleteFile, type IcebergSplit, type IcebergTable } from './iceberg-table.ts';
import { type GroupTest, ScanPieces, type Shape } from './pieces.ts';
import type { IcebergField } from './schema.ts';

export type IcebergShare = Share<IcebergTable, IcebergSplit>;

export async function readShare(
  node: NodeReading,
  store: FileStore,
  share: IcebergShare,
  signal: AbortSignal,
): Promise<ShareRows> {
  const { table, splits, wanted = Number.POSITIVE_INFINITY } = share;
  const fields = share.columns.map(({ id, type }) => fieldFor(table, id, type));
  const plain: Shape = { fields, hasOrigin: false };
  const keyed: Shape = { fields: [...fields, ...table.keys], hasOrigin: true };
  const scan = new ScanPieces(node, store, table, signal);
  const [whole, thinned, deletes] = [[] as SelectedPiece[], [] as SelectedPiece[], new Set<DeleteFile>()];
  const byPartition = groupBy(table.deletes, ({ isGlobal, partition }) => (isGlobal ? 'all' : partition));
  let sureRows = 0;
  const choose = async (split: IcebergSplit): Promise<void> => {
    if (sureRows >= wanted) return;
    const { file } = split;
    const near = [...(byPartition.get('all') ?? []), ...(byPartition.get(file.partition) ?? [])];
    const own = near.filter((one) => appliesTo(one, file));
    for (const piece of await scan.choose(file, own.length > 0 ? keyed : plain, groupTest(share, split))) {
      if (sureRows >= wanted) return;
      (own.length > 0 ? thinned : whole).push(piece);
      for (const one of own) deletes.add(one);
      if (own.length === 0) sureRows += piece.rowGroup.rows;
    }
  };
  try {
    await pMap(splits, choose, { concurrency: REQUESTS });
    const queries = whole.length > 0 ? [await scan.query(whole, plain)] : [];
    if (thinned.length > 0)
      queries.push(await withoutDeleted(await scan.query(thinned, keyed), keyed.fields, [...deletes], scan));
    return {
      queries: queries.map((query) => asDeclared(query, fields, share)),
      batches: none(),
      close: () => scan.close(),
    };
  } catch (error) {
    scan.close();
    throw error;
  }
}

async function* none(): AsyncGenerator<never> {}

function fieldFor(table: IcebergTable, id: number, declared: SqlType): IcebergField {
  const { name, field } = present(table.columns.find((column) => column.id === id));
  if (!field) throw new ColonnadeError('42703', `column "${name}" does not exist in ${table.name}`);
  if (!field.type) throw unsupported(`column "${name}" of ${table.name}, whose type is ${field.nativeType},`);
  if (!convertsExactly(field.type, declared)) throw cannotRead(field, declared);
  return field;
}

function convertsExactly(from: SqlType, to: SqlType): boolean {
  if (from.kind === 'array' && to.kind === 'array') return convertsExactly(from.element, to.element);
  if (from.kind === 'json' && to.kind === 'jsonb') return true;
  return widens(from, to) || holdsAlike(from, to) || isString(from) || isString(to);
}

function groupTest({ columns, bounds }: IcebergShare, { start, end }: IcebergSplit): GroupTest {
  return (group, stored, positions) =>
    group.start >= start &&
    group.start < (end ?? Number.POSITIVE_INFINITY) &&
    bounds.every((bound) => {
      const at = columns.findIndex(({ id }) => id === bound.column);
      const [column, position = -1] = [columns[at], positions[at]];
      const [field, chunk] = [stored[position], group.statistics[position]];
      return !column || !field || !chunk || mayMeet(bound, column.type, field.type, group.rows, chunk);
    });
}

function asDeclared(query: string, fields: readonly IcebergField[], { columns, timeZone }: IcebergShare): string {
  if (fields.length === 0) return `SELECT CAST(NULL AS BOOLEAN) AS c0 FROM (${query})`;
  const names = fields.map((_, at) => `c${at}`);
  const [from, to] = [fields.map(({ type }) => present(type)), columns.map(({ type }) => type)];
  const sql = conversionSql(from, to, { timeZone } as Environment);
  return `FROM (${replaceInputs(sql, () => `(SELECT ${names} FROM (${query}))`)}) AS declared(${names})`;
}
