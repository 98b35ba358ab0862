import { type ClusterState, columnsIndexedBy, dataOf, type Index, isWritable, type Table } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  bindConflictTarget,
  bindConflictUpdate,
  bindInsert,
  bindReturning,
  conflictOf,
  type InsertStatement,
  type InsertTarget,
  type RowPolicies,
  typesOf,
} from '@colonnade/sql';
import { labelOf, requireColumn } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { temporarySchema } from '../names/temporary.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext, Using, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import type { Result } from '../statements/result.ts';
import { partOn } from '../tables/inherit.ts';
import { addWritten } from './add-written.ts';
import { arbitersOf } from './arbiters.ts';
import type { BoundWrite, Done } from './bound-write.ts';
import { type ConflictPolicies, Upsert } from './conflicts.ts';
import { isDeletion } from './constraints/touched-rows.ts';
import { computeGenerated } from './generated.ts';
import { type Guest, insertInGroup, withOwnNumbers } from './insert-groups.ts';
import { insertWithRepeats } from './insert-repeats.ts';
import { insertRows, planRows, planStage } from './insert-rows.ts';
import { uniqueIndexes } from './keys.ts';
import { checkPolicies } from './policy-checks.ts';
import { planForClient } from './returning.ts';
import { routesInto } from './routes.ts';
import { checkedRows } from './row-rules.ts';
import { writeStaged } from './store.ts';
import { checkWritable } from './targets.ts';
import { bindOnce, type Filling, shapeOf, type Template } from './templates.ts';
import { checkViewOptions, hasCheckOption, writeTarget } from './through-views.ts';

export function inserted(rowCount: number): Result {
  return { tag: `INSERT 0 ${rowCount}`, rowCount };
}

/** A bound INSERT. `done` will hold the rows that it has inserted or updated, and `returning` reads them. */
interface Insert {
  readonly statement: InsertStatement;
  readonly table: Table;
  readonly shown: InsertTarget;
  readonly binding: BindContext;
  readonly rows: Branch;
  readonly template: Template<Branch> | undefined;
  readonly done: Stage;
  readonly conflict: ReturnType<typeof conflictOf>;
  readonly returning: ReturnType<typeof bindReturning>;
  /** What each given row must pass, whether or not it then conflicts. */
  readonly checks: RowPolicies | undefined;
  readonly onConflict: ConflictPolicies | undefined;
}

const grouped = new WeakSet<InsertStatement>();

/** Whether it has lately been filled in from a template and written by a group, as its next runs may then be. */
export const hasJoinedGroups = (statement: InsertStatement): boolean => grouped.has(statement);

export async function insert(
  context: WriteContext & Using<'transactions'>,
  statement: InsertStatement,
): Promise<Result> {
  const given = bindInsertStatement(context, statement, bindContext(context));
  if (context.request.repeats && isPlain(given) && isWritable(given.table)) {
    const each = await insertWithRepeats(context, given.table, given.rows, (parameters) => {
      const { environment } = context;
      const filling = { parameters, now: environment.now, statementStart: environment.statementStart };
      const isAlike = given.template && shapeOf(parameters) === shapeOf(given.binding.parameters);
      const filled = isAlike ? given.template?.(filling, environment) : undefined;
      return filled ?? bindInsert(statement, given.shown, { ...given.binding, parameters });
    });
    if (each !== undefined) return inserted(each);
  }
  const { table } = given;
  const inGroup = async (rows: Branch): Promise<number | undefined> =>
    isPlain(given) && isWritable(table) ? insertInGroup(context, table, rows) : undefined;
  const together = await inGroup(given.rows);
  if (together !== undefined && given.template) grouped.add(statement);
  if (together !== undefined) return inserted(together);
  const rows = await withOwnNumbers(context, given.rows);
  const numbered = rows === given.rows ? undefined : await inGroup(rows);
  if (numbered !== undefined) return inserted(numbered);
  const bound = { ...given, rows };
  if (isPlain(bound)) return inserted(await insertRows(context, table, rows));
  return planForClient(context, asWrite(context, bound)).run();
}

/** Runs the statement for others, whose login and settings are those of `context`. A run that gives nothing has done nothing. */
export function inserterFor(
  context: WriteContext & Using<'transactions'>,
  statement: InsertStatement,
): ((guest: Guest & Filling) => Promise<Result | undefined>) | undefined {
  grouped.delete(statement);
  const given = bindInsertStatement(context, statement, bindContext(context));
  const { table, template } = given;
  if (!template || !isPlain(given) || !isWritable(table) || temporarySchema(context)) return undefined;
  grouped.add(statement);
  // Each must wait for a locked table by itself.
  context.transaction.queuesForTables = true;
  const { state, database, environment } = context;
  return async (guest) => {
    const rows = !temporarySchema({ state, database, session: guest.session }) && template(guest, environment);
    const count = rows ? await insertInGroup(context, table, rows, guest) : undefined;
    return count === undefined ? undefined : inserted(count);
  };
}

export function bindInsertWrite(context: WriteContext, statement: InsertStatement, binding: BindContext): BoundWrite {
  return asWrite(context, bindInsertStatement(context, statement, binding));
}

function bindInsertStatement(context: ReadContext, statement: InsertStatement, binding: BindContext): Insert {
  const target = writeTarget(context, { ...statement, ...statement.insert }, 'insert', binding);
  const { table, shown, policies, demand } = target;
  checkWritable(table);
  const { bound: rows, template } = bindOnce(context, statement, binding, (own) => bindInsert(statement, shown, own));
  const done = context.stages.create(typesOf(rows));
  const conflict = conflictOf(statement);
  const returning = bindReturning(statement, shown, done.branch(context.newColumn), binding);
  if (conflict?.update) {
    // Its parameters need their types, and its errors must not wait for a row that conflicts.
    const { plan, columns: existing } = done.branch(context.newColumn);
    const excluded = done.branch(context.newColumn).columns;
    bindConflictUpdate(statement, shown, { plan, existing, excluded, carried: [] }, binding);
    demand('update');
  }
  const isRead = Boolean(returning?.readsTarget || conflict?.infers || conflict?.constraint);
  if (isRead) demand('select');
  const checks = policies?.written('insert', isRead);
  const onConflict =
    policies && conflict?.update
      ? { existing: policies.existing('update', true), written: policies.written('update', true) }
      : undefined;
  return { statement, table, shown, binding, rows, template, done, conflict, returning, checks, onConflict };
}

/** Whether it needs nothing back but the number of its rows. */
const isPlain = ({ conflict, returning, shown, checks }: Insert): boolean =>
  !conflict && !returning && !checks && !hasCheckOption(shown);

function asWrite(context: WriteContext, bound: Insert): BoundWrite {
  const { table, shown, rows, returning, done } = bound;
  const plan: BoundWrite['plan'] = () => {
    const { state } = context;
    const result = (rowCount: number): Done => ({ tag: inserted(rowCount).tag, rowCount, returning, state });
    if (isPlain(bound)) {
      const { attempts, run } = planRows(context, table, rows);
      return { attempts, run: async () => result(await run()) };
    }
    const { attempts, run: fill } = planStage(context, rows);
    const run = async (): Promise<Done> => {
      const given = await computeGenerated(context, table, await fill());
      await checkPolicies(context, bound.checks, given, state);
      await insertStaged(context, bound, given, state);
      await checkViewOptions(context, shown, done, state);
      return result(done.rows);
    };
    return { attempts, run };
  };
  return { returning, plan };
}

async function insertStaged(
  context: WriteContext,
  { statement, table, shown, binding, conflict, done, onConflict }: Insert,
  rows: Stage,
  planned: ClusterState,
): Promise<void> {
  if (!conflict) {
    await addWritten(context, await writeStaged(context, table, rows), { cause: 'insert' });
    return done.add(rows.batches);
  }
  if (!isWritable(table)) throw unsupported(`ON CONFLICT for ${labelOf(table)}`);
  const arbiters = arbitersOf(context, table, conflict, (columns) =>
    bindConflictTarget(statement, shown, columns, binding),
  );
  if (conflict.constraint) checkKeyReadable(table, shown, present(arbiters[0]));
  const { state: current } = context;
  const routes = await routesInto(context, table, rows);
  const start = context.transaction.actions.length;
  for (const route of routes) {
    // A partition is written with its columns in its parent's order, which is that of the rows.
    const taker = { ...route.table, columns: table.columns.map(({ name }) => requireColumn(route.table, name)) };
    // As in PostgreSQL, a row must pass its checks even if it then conflicts.
    const given = route.rows.branch(context.newColumn);
    const checked = checkedRows(context, taker, given, table);
    if (checked.plan !== given.plan) await stage(context, checked);
    const named = conflict.infers || conflict.constraint;
    const keys = named
      ? arbiters.map((index) => partOn(context.state, route.table, table, index))
      : uniqueIndexes(taker);
    const upsert = new Upsert(context, taker, route.rows, done);
    const target = shown.view
      ? { ...shown, columns: shown.columns.map((column) => ({ ...column, id: requireColumn(taker, column.name).id })) }
      : { ...taker, ...(shown.tableOid && { tableOid: shown.tableOid }) };
    const bind: Parameters<Upsert['doUpdate']>[0] = (pairs) => bindConflictUpdate(statement, target, pairs, binding);
    await (conflict.update ? upsert.doUpdate(bind, present(keys[0]), planned, onConflict) : upsert.doNothing(keys));
  }
  if (current !== planned) checkUpdatedOnce(context, start, planned);
}

/** Naming a constraint reads its columns, as listing them does. */
function checkKeyReadable(table: Table, { view, denial }: InsertTarget, key: Index): void {
  for (const { name } of table.columns.filter(({ id }) => columnsIndexedBy(key).includes(id))) {
    const message = denial?.('select', view?.columns.find(({ base }) => base === name)?.name ?? name);
    if (message !== undefined) throw new ColonnadeError('42501', message);
  }
}

function checkUpdatedOnce({ transaction }: ReadContext, start: number, planned: ClusterState): void {
  for (const { table, rows } of transaction.actions.slice(start).filter(isDeletion)) {
    const old = new Set(dataOf(planned, table).segments.map(({ id }) => id));
    if (rows.some(({ segment }) => !old.has(segment)))
      throw new ColonnadeError('21000', 'ON CONFLICT DO UPDATE command cannot affect row a second time');
  }
}
