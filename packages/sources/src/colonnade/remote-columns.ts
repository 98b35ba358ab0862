// How a remote table's columns must relate to those of the table that it stands for.
import { type RemoteTable, type SqlType, sameType, type TableColumn, typeName } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { standsFor, widens } from '../columns.ts';
import type { TableDescription } from './conversation.ts';

export type RemoteLocation = Pick<
  RemoteTable,
  'address' | 'database' | 'user' | 'sealedPassword' | 'remoteSchema' | 'remoteName'
>;

export function sourceName({ user, address, database }: RemoteLocation): string {
  return `${user}@${address}/${database}`;
}

/** The other side's type for each declared column. A remote table may leave columns out, reorder and widen them. */
export function matchColumns(declared: readonly TableColumn[], found: TableDescription, where: string): SqlType[] {
  return declared.map(({ name, type }) => {
    const column = found.columns.find((candidate) => candidate.name === name);
    if (!column) {
      const detail = `Its columns are ${found.columns.map((candidate) => candidate.name).join(', ')}.`;
      throw new ColonnadeError('42703', `column "${name}" does not exist in ${where}`, { detail });
    }
    if (widens(column.type, type) || standsFor(type, column.type)) return column.type;
    throw new ColonnadeError(
      '42804',
      `column "${name}" is declared ${typeName(type)}, but is ${typeName(column.type)} in ${where}`,
      {
        hint: 'Declare the same type, or a wider one.',
      },
    );
  });
}

export function checkUnchanged(table: RemoteTable, found: TableDescription): TableDescription {
  for (const [position, { name }] of table.columns.entries()) {
    const was = present(table.remoteTypes[position]);
    const is = found.columns.find((column) => column.name === name)?.type;
    if (is && sameType(was, is)) continue;
    const change = is ? `was ${typeName(was)} and is now ${typeName(is)}` : 'is gone';
    throw new ColonnadeError('42804', `remote table "${table.name}" has changed: column "${name}" ${change}`, {
      hint: 'Drop the remote table, and create it again.',
    });
  }
  return found;
}
