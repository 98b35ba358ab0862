// An upsert of a stream: each row takes the place of the one that has its primary key.

import { dataOf, type Index, indexesOf, isWritable, keysTo, type StoredTable, type Table } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { labelOf, permissionDenied } from '../names/lookup.ts';
import { unguardedRelation } from '../names/relations.ts';
import { numberedNames, numberedRelation, ownQuery } from '../queries/own-query.ts';
import { stage } from '../queries/run-query.ts';
import type { DefinitionContext, ReadContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { addWritten } from './add-written.ts';
import { asUpdate } from './constraints/updates.ts';
import { deleteRows } from './delete-rows.ts';
import { amongKeys, FEW_KEYS, keysIn, rowsIn } from './keys.ts';
import { type Written, writeStaged } from './store.ts';

function primaryKeyOf(table: Table): [StoredTable, Index] {
  const key = indexesOf(table).find(({ kind }) => kind === 'primaryKey');
  if (key?.deferral) throw new ColonnadeError('55000', 'an upsert cannot find its rows by a deferrable primary key');
  if (key && isWritable(table)) return [table, key];
  throw new ColonnadeError(
    '42P10',
    `${labelOf(table)} has no primary key, by which an upsert finds the rows to replace`,
    {
      hint: 'Give it one, with ALTER TABLE … ADD PRIMARY KEY.',
    },
  );
}

/** As for ON CONFLICT DO UPDATE. */
export function checkUpsert(context: DefinitionContext, table: Table): void {
  if (!(['insert', 'update', 'select'] as const).every((privilege) => context.rights.onTable(table, privilege)))
    throw permissionDenied(table, 'An upsert needs INSERT, UPDATE and SELECT.');
  if (context.rights.isUnderPolicies(table))
    throw unsupported('an upsert of a stream under row-level security', {
      hint: 'Use INSERT … ON CONFLICT DO UPDATE.',
    });
  primaryKeyOf(table);
  context.transaction.resolvesConflicts = true;
}

/** Writes the last row of each key. For a publication's sake, those that are new go apart from those that replace. */
export async function writeLatest(context: WriteContext, target: Table, rows: Stage): Promise<Written[]> {
  const [table, { columns }] = primaryKeyOf(target);
  const key = numberedNames(table, columns);
  const latest = `SELECT ${numberedNames(table)} FROM given WHERE place IN (SELECT max(place) FROM given GROUP BY ${key})`;
  const isOld = `EXISTS (SELECT FROM old AS o (${numberedNames(table)}) WHERE (${key}) = (${key.map((name) => `given.${name}`)}))`;
  const relations = { given: rows.relation(), old: unguardedRelation(context, table) };
  const written: Written[] = [];
  for (const condition of context.state.publications.size > 0 ? [isOld, `NOT ${isOld}`] : ['true']) {
    const some = await stage(context, ownQuery(context, `${latest} AND ${condition}`, relations));
    written.push(...(await writeStaged(context, table, some)));
  }
  return written;
}

/** As `addWritten`, but first deletes the rows that have the same keys. */
export async function addReplacing(context: WriteContext, written: readonly Written[]): Promise<number> {
  let count = 0;
  for (const some of written.filter(({ segments }) => segments.length > 0)) {
    const cause = (await deleteReplaced(context, some)) > 0 ? 'update' : 'insert';
    count += await addWritten(context, [some], { cause });
  }
  return count;
}

async function deleteReplaced(context: ReadContext, { table, segments }: Written): Promise<number> {
  const { state } = context;
  const [, index] = primaryKeyOf(table);
  const fresh = { ...table, id: -table.id };
  const both = { ...state, data: new Map([...state.data, [fresh.id, { ...dataOf(state, table.id), segments }]]) };
  const relations = { old: numberedRelation(table), fresh: numberedRelation(fresh) };
  const parameters: string[] = [];
  const few = rowsIn(segments) <= FEW_KEYS && (await keysIn(context, table, index, relations.fresh, both));
  const key = numberedNames(table, index.columns);
  const among = few ? amongKeys(table, index, few, parameters) : true;
  // A foreign key must be told the new values of the rows that it refers to.
  const values = keysTo(state, table).length > 0 ? numberedNames(table).map((name) => `fresh.${name}`) : [];
  const sql = `SELECT ${[...values, 'old.row_id', 'old.segment']} FROM (SELECT * FROM old WHERE ${among}) old JOIN fresh USING (${key})`;
  const rows = await stage(context, ownQuery(context, sql, relations, parameters), both);
  const remove = (): Promise<void> =>
    deleteRows(context, { rows, at: values.length, tables: [table], state }, 'update');
  const assigned = table.columns.map(({ id }) => id).filter((id) => !index.columns.includes(id));
  await (values.length > 0 ? asUpdate(context, { target: table, rows, assigned }, remove) : remove());
  return rows.rows;
}
