// A materialized view is a stored table that keeps its query. A refresh empties and fills it in one transaction.

import { findTable, hasSegments, isColumnKey, put, type StoredQuery, type StoredTable } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { bindTableQuery, type Storage, writtenIn } from '@colonnade/sql';
import type { Transaction } from '@colonnade/transaction';
import { requireTable, schemaForNew } from '../../names/lookup.ts';
import { bindContext, invokerResolver, queryRelation } from '../../names/relations.ts';
import { firstRow } from '../../queries/run-query.ts';
import type { Using, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { addWritten } from '../../writes/add-written.ts';
import { planWrite } from '../../writes/store.ts';
import { truncateActions } from '../../writes/truncate.ts';
import { defineTable } from '../tables/create-table.ts';
import { bindText, describeQuery, queryIn } from './describe-query.ts';
import { checkLive, nextStepAsOwner } from './live.ts';

const CREATED = { tag: 'CREATE MATERIALIZED VIEW' };
const REFRESHED = { tag: 'REFRESH MATERIALIZED VIEW' };

export async function createMaterializedView(
  context: WriteContext & Using<'seal'>,
  { table: name, ifNotExists, columnNames, sql, definition, withData }: StatementOf<'createMaterializedView'>,
): Promise<Result> {
  const { stored, bound, isTemporary } = describeQuery(context, sql, (text, binding) =>
    bindTableQuery(queryIn(text), binding),
  );
  const schema = await schemaForNew(context, name);
  if (isTemporary || schema.session)
    throw new ColonnadeError('0A000', 'materialized views must not be temporary, or use temporary tables or views');
  if (ifNotExists && findTable(context.state, schema.id, name.name)) {
    context.notices.push(`relation "${name.name}" already exists, skipping`);
    return CREATED;
  }
  if (columnNames.length > bound.columns.length)
    throw new ColonnadeError('42601', 'too many column names were specified');
  const columns = bound.columns.map(({ type }, at) => ({
    name: present(columnNames[at] ?? bound.names[at]),
    type,
    notNull: false,
  }));
  const { refresh, ...storage } = definition as typeof definition & Storage;
  const table = await defineTable(context, {
    table: name,
    columns,
    definition: storage,
    constraints: [],
    temporary: false,
  });
  const materialized = { ...stored, populated: withData, ...(refresh === 'always' && { live: true }) };
  // It is refreshed with its owner's privileges, so it is owned by whoever wrote its query.
  const view = { ...(table as StoredTable), owner: context.actor.id, materialized };
  context.transaction.add([put('tables', view)]);
  if (materialized.live) checkLive(context, view);
  if (!withData) return CREATED;
  const rowCount = await (materialized.live ? countLive(context, view) : fill(context, view, stored));
  return { tag: `SELECT ${rowCount}`, rowCount };
}

export async function refreshView(
  context: WriteContext & Using<'transactions'>,
  { table: name, concurrently, withData }: StatementOf<'refreshView'>,
): Promise<Result> {
  const old = requireTable(context, name, 'control');
  if (!hasSegments(old) || !old.materialized)
    throw new ColonnadeError('0A000', `"${old.name}" is not a materialized view`);
  const { materialized } = old;
  if (concurrently) checkConcurrent(old, withData);
  const isSame = materialized.populated === withData;
  if (materialized.live && isSame && withData) {
    await catchUp(context, old.id);
    return REFRESHED;
  }
  const view = isSame ? old : { ...old, materialized: { ...materialized, populated: withData } };
  const emptying = materialized.live
    ? [{ kind: 'cover', view: view.id } as const]
    : truncateActions(context.state, view, [view]);
  context.transaction.add([...(isSame ? [] : [put('tables', view)]), ...emptying]);
  if (withData && !materialized.live) await fill(context, view, materialized);
  return REFRESHED;
}

export async function setRefresh(context: WriteContext, id: number, refresh: Storage['refresh']): Promise<void> {
  const old = context.state.tables.get(id);
  if (!refresh) return;
  if (!hasSegments(old) || !old.materialized)
    throw new ColonnadeError('22023', 'only a materialized view has the parameter "refresh"');
  const live = refresh === 'always' || undefined;
  if (live === old.materialized.live) return;
  const view = { ...old, materialized: { ...old.materialized, live } };
  if (live) checkLive(context, view);
  context.transaction.add([
    live ? { kind: 'truncate', table: id, cause: 'rewrite' } : { kind: 'cover', view: id },
    put('tables', view),
    // Rows of the old form may be on their way.
    { kind: 'constrain', table: id, checked: false },
  ]);
  if (!live && view.materialized.populated) await fill(context, view, view.materialized);
}

async function countLive(context: WriteContext, view: StoredTable): Promise<number> {
  const binding = bindContext(context, () => queryRelation(context, view));
  const query = bindText('SELECT count(*) FROM given', { ...binding, parameters: [] });
  return Number(present(await firstRow(context, query))[0]);
}

/** Does the upkeep that is due now, in commits of its own. It changes no answer, so no rollback need undo it. */
async function catchUp(context: WriteContext & Using<'transactions'>, id: number): Promise<void> {
  if (context.transaction.actions.length > 0) return;
  let began: number | undefined;
  const step = async (transaction: Transaction): Promise<boolean> => {
    const own = Object.create(context, { transaction: { value: transaction } });
    const seals = began === undefined;
    began ??= transaction.state.version;
    transaction.add(await nextStepAsOwner(own, id, seals, began));
    return transaction.actions.length > 0;
  };
  while (await context.services.transactions.autocommit(step, context.signal));
}

/** No refresh makes a reader wait. These are PostgreSQL's demands. */
function checkConcurrent(view: StoredTable, withData: boolean): void {
  if (!view.materialized?.populated)
    throw new ColonnadeError('0A000', 'CONCURRENTLY cannot be used when the materialized view is not populated');
  if (!withData) throw new ColonnadeError('42601', 'CONCURRENTLY and WITH NO DATA options cannot be used together');
  if (view.materialized.live || view.indexes.some(isColumnKey)) return;
  throw new ColonnadeError('55000', `cannot refresh materialized view "${view.name}" concurrently`, {
    hint: 'Create a unique index on it, or leave out CONCURRENTLY.',
  });
}

async function fill(context: WriteContext, view: StoredTable, query: StoredQuery): Promise<number> {
  const written = await context.asOwner(present(context.authority.roles.get(view.owner)), (owner) => {
    const binding = writtenIn(query, bindContext(owner, invokerResolver(owner, query, 0, view.owner)));
    return planWrite(owner, view, bindTableQuery(queryIn(query.sql), { ...binding, parameters: [] })).write();
  });
  return addWritten(context, [written], { cause: 'insert' });
}
