// What only tunes PostgreSQL is kept in the table's record, for dumps. Of all this, only a replica identity has an effect.

import {
  type Child,
  type ColumnTuning,
  familyOf,
  type Index,
  isColumnKey,
  type Options,
  postgresType,
  put,
  type StoredTable,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { ParameterChanges, Tuning } from '@colonnade/sql';
import { requireColumn, requireControl, requireStored, schemaOf } from '../../names/lookup.ts';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';

export function withParameters(old: Options | undefined, changes: ParameterChanges = {}): Options | undefined {
  const kept = Object.entries(old ?? {}).filter(([name]) => !(name in changes));
  const given = Object.entries(changes).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return kept.length + given.length > 0 ? Object.fromEntries([...kept, ...given]) : undefined;
}

export function tune(context: DefinitionContext, table: Child, tuning: Tuning, only: boolean): void {
  const descends = !only && tuning.kind === 'column' && !('compression' in tuning.set);
  for (const member of descends ? (familyOf(context.state, table) as Child[]) : [table]) {
    requireControl(context, member);
    const tuned =
      tuning.kind === 'column' || tuning.kind === 'columnOptions'
        ? tunedColumn(member, tuning)
        : tunedTable(context, requireStored(member, 'altered in this way', true), tuning);
    context.transaction.add([put('tables', tuned)]);
  }
}

function tunedColumn(table: Child, change: Tuning & { kind: 'column' | 'columnOptions' }): Child {
  const old = requireColumn(table, change.name);
  const set: ColumnTuning =
    change.kind === 'column' ? change.set : { options: withParameters(old.tuning?.options, change.options) };
  if ((set.compression || (set.storage ?? 'plain') !== 'plain') && postgresType(old.type).length > 0)
    throw new ColonnadeError(
      '0A000',
      `column data type ${typeName(old.type)} can only have storage PLAIN, with no compression`,
    );
  const columns = table.columns.map((column) =>
    column === old ? { ...old, tuning: { ...old.tuning, ...set } } : column,
  );
  return { ...table, columns };
}

function tunedTable(context: NameContext, table: StoredTable, change: Exclude<Tuning, { name: string }>): StoredTable {
  if (change.kind === 'table') {
    if (change.unlogged === undefined) return table;
    if (schemaOf(context, table).session)
      throw new ColonnadeError('42P16', `cannot change logged status of table "${table.name}" because it is temporary`);
    return { ...table, unlogged: change.unlogged || undefined };
  }
  const chosen = table.indexes.find(({ name }) => name === change.index);
  if (change.index !== undefined && !chosen)
    throw new ColonnadeError('42704', `index "${change.index}" for table "${table.name}" does not exist`);
  const marked = (mark: 'clustered' | 'replicaIdentity'): Index[] =>
    table.indexes.map((index) => ({ ...index, [mark]: index === chosen || undefined }));
  if (change.kind === 'cluster') {
    if (chosen?.where || (chosen?.method && chosen.method !== 'gist'))
      throw new ColonnadeError('0A000', `cannot cluster on index "${chosen.name}", which is partial or has no order`);
    return { ...table, indexes: marked('clustered') };
  }
  if (chosen) checkIdentifies(table, chosen);
  return { ...table, replicaIdentity: change.identity, indexes: marked('replicaIdentity') };
}

function checkIdentifies(table: StoredTable, index: Index): void {
  const refusal = (code: string, reason: string): ColonnadeError =>
    new ColonnadeError(code, `cannot use index "${index.name}" as replica identity: ${reason}`);
  if (index.kind === 'index') throw refusal('42809', 'it is not unique');
  if (!isColumnKey(index) || index.deferral)
    throw refusal('0A000', 'it is partial, deferrable, invalid or on an expression');
  const nullable = table.columns.find(({ id, notNull }) => !notNull && index.columns.includes(id));
  if (nullable) throw refusal('42809', `column "${nullable.name}" is nullable`);
}
