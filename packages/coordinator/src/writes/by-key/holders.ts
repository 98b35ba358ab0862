import { isPartitioned, type StoredTable, type TableColumn } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import { ChangedRows } from '../changed-rows.ts';
import { storedTablesOf } from '../targets.ts';

/** The tables that inherit from a target are left alone, as the publisher sends their changes under their own names. */
export function tablesUnder(context: NameContext, table: StoredTable, write: 'delete' | 'truncate'): StoredTable[] {
  const partitions = isPartitioned(table) ? storedTablesOf(context, table, write) : [];
  return partitions.length > 0 ? partitions : [table];
}

/** What to scan for the target's rows. Partitions that are stored alike count as one, so many plan as fast as few. */
export function scansOf(context: WriteContext, table: StoredTable): StoredTable[] {
  const holders = tablesUnder(context, table, 'delete');
  return holders.length > 1 ? (new ChangedRows(context, table, 'delete', false).tables as StoredTable[]) : holders;
}

export function columnFor(table: StoredTable, { name }: Field): TableColumn {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  throw new ColonnadeError('42703', `table "${table.name}" lacks the published column "${name}"`);
}
