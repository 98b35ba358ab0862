// A node's share of an Iceberg table.
import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present, unsupported } from '@colonnade/protocol';
import { type Environment, isString } from '@colonnade/sql';
import { widens } from '../columns.ts';
import { conversionSql } from '../conversion.ts';
import type { ShareReading } from '../files/node-reading.ts';
import { holdsAlike, mayMeet } from '../files/parquet/statistics.ts';
import { type ChosenPiece, inWaves, piecesOf } from '../files/parquet/waves.ts';
import { cannotRead } from '../found-tables.ts';
import { replaceInputs, type Share, type ShareRows } from '../splits.ts';
import { withoutDeleted } from './deletes.ts';
import { appliesTo, type DeleteFile, type IcebergSplit, type IcebergTable } from './iceberg-table.ts';
import { type GroupTest, ScanFiles, type Shape, storedRows } from './pieces.ts';
import type { IcebergField } from './schema.ts';

export type IcebergShare = Share<IcebergTable, IcebergSplit>;

interface DataPiece extends ChosenPiece {
  readonly deletes: readonly DeleteFile[];
}

export function readShare(reading: ShareReading, share: IcebergShare): Promise<ShareRows> {
  const { table, splits, wanted = Number.POSITIVE_INFINITY } = share;
  const fields = share.columns.map(({ id, type }) => fieldFor(table, id, type));
  const plain: Shape = { fields, hasOrigin: false };
  const keyed: Shape = { fields: [...fields, ...table.keys], hasOrigin: true };
  const scan = new ScanFiles(reading, table);
  const byPartition = groupBy(table.deletes, ({ isGlobal, partition }) => (isGlobal ? 'all' : partition));
  const choose = async (split: IcebergSplit): Promise<DataPiece[]> => {
    const { file } = split;
    const near = [...(byPartition.get('all') ?? []), ...(byPartition.get(file.partition) ?? [])];
    const deletes = near.filter((one) => appliesTo(one, file));
    const pieces = await scan.choose(file, deletes.length > 0 ? keyed : plain, groupTest(share, split));
    return pieces.map((piece) => ({ ...piece, deletes }));
  };
  let sureRows = 0;
  const isEnough = ({ deletes, rowGroup }: DataPiece): boolean => {
    if (deletes.length === 0) sureRows += rowGroup.rows;
    return sureRows >= wanted;
  };
  return inWaves(reading, piecesOf(splits, choose, isEnough), async (pieces, wave) => {
    const whole = pieces.filter(({ deletes }) => deletes.length === 0);
    const thinned = pieces.filter(({ deletes }) => deletes.length > 0);
    const queries = whole.length > 0 ? [await storedRows(whole, plain, wave)] : [];
    if (thinned.length > 0) {
      const deletes = [...new Set(thinned.flatMap((piece) => piece.deletes))];
      queries.push(await withoutDeleted(await storedRows(thinned, keyed, wave), keyed.fields, deletes, scan, wave));
    }
    return queries.map((query) => asDeclared(query, fields, share));
  });
}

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
