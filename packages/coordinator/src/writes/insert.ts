import { isWritable, type Table } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { present, unsupported } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  bindConflictUpdate,
  bindInsert,
  bindReturning,
  conflictOf,
  type InsertStatement,
  typesOf,
} from '@colonnade/sql';
import { labelOf, requireColumn, requireTable } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext, Using, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';
import { fieldsOfRows, type PlannedWrite, type Result } from '../statements/result.ts';
import { partOn } from '../tables/inherit.ts';
import { addWritten } from './add-written.ts';
import { arbitersOf, Upsert } from './conflicts.ts';
import { groupable, insertInGroup } from './insert-groups.ts';
import { planRows, planStage } from './insert-rows.ts';
import { uniqueIndexes } from './keys.ts';
import { returned } from './returning.ts';
import { routesInto } from './routes.ts';
import { checkedRows } from './row-rules.ts';
import { writeStaged } from './store.ts';
import { checkWritable } from './targets.ts';

export function inserted(rowCount: number): Result {
  return { tag: `INSERT 0 ${rowCount}`, rowCount };
}

/** A bound INSERT. `done` will hold the rows that it has inserted or updated, and `returning` reads them. */
interface Insert {
  readonly statement: InsertStatement;
  readonly table: Table;
  readonly rows: Branch;
  readonly done: Stage;
  readonly conflict: ReturnType<typeof conflictOf>;
  readonly returning: ReturnType<typeof bindReturning>;
}

export async function insert(
  context: WriteContext & Using<'transactions'>,
  statement: InsertStatement,
): Promise<Result> {
  const bound = bindInsertStatement(context, statement);
  const { table, rows, conflict, returning } = bound;
  const values = !conflict && !returning && groupable(context, rows);
  if (values && isWritable(table) && (await insertInGroup(context, table, values))) return inserted(values.rows.length);
  return plan(context, bound).run();
}

export function planInsert(context: WriteContext, statement: InsertStatement): PlannedWrite {
  return plan(context, bindInsertStatement(context, statement));
}

export function bindInsertStatement(
  context: ReadContext,
  statement: InsertStatement,
  binding: BindContext = bindContext(context),
): Insert {
  const table = requireTable(context, statement.table, 'insert');
  checkWritable(table);
  const rows = bindInsert(statement, table, binding);
  const done = context.stages.create(typesOf(rows));
  const conflict = conflictOf(statement);
  const returning = bindReturning(statement, table, done.branch(context.newColumn), binding);
  if (returning || conflict?.update || conflict?.columns || conflict?.constraint)
    requireTable(context, statement.table, 'select');
  if (conflict?.update) requireTable(context, statement.table, 'update');
  return { statement, table, rows, done, conflict, returning };
}

function plan(context: WriteContext, bound: Insert): PlannedWrite {
  const { table, rows, conflict, returning, done } = bound;
  if (!conflict && !returning) {
    const { attempts, run } = planRows(context, table, rows);
    return { attempts, run: async () => inserted(await run()) };
  }
  const { state } = context;
  const { attempts, run: fill } = planStage(context, table, rows);
  const run = async (): Promise<Result> => {
    await insertStaged(context, bound, await fill());
    return { ...inserted(done.rows), rows: await returned(context, returning, state) };
  };
  return { attempts, run };
}

async function insertStaged(
  context: WriteContext,
  { statement, table, conflict, done }: Insert,
  rows: Stage,
): Promise<void> {
  if (!conflict) {
    await addWritten(context, await writeStaged(context, table, rows), { cause: 'insert' });
    return done.add(rows.batches);
  }
  if (!isWritable(table)) throw unsupported(`ON CONFLICT for ${labelOf(table)}`);
  const { state } = context;
  const arbiters = arbitersOf(table, conflict);
  for (const route of await routesInto(context, table, rows)) {
    // A partition is written with its columns in its parent's order, which is that of the rows.
    const taker = { ...route.table, columns: table.columns.map(({ name }) => requireColumn(route.table, name)) };
    // As in PostgreSQL, a row must pass its checks even if it then conflicts.
    const given = route.rows.branch(context.newColumn);
    const checked = checkedRows(context, taker, given, table);
    if (checked.plan !== given.plan) await stage(context, checked);
    const named = conflict.columns ?? conflict.constraint;
    const keys = named
      ? arbiters.map((index) => partOn(context.state, route.table, table, index))
      : uniqueIndexes(taker);
    const upsert = new Upsert(context, taker, route.rows, done);
    await (conflict.update ? upsert.doUpdate(statement, present(keys[0]), state) : upsert.doNothing(keys));
  }
}

export function insertFields(
  context: ReadContext,
  statement: InsertStatement,
  binding: BindContext,
): Field[] | undefined {
  const { table, done, conflict, returning } = bindInsertStatement(context, statement, binding);
  if (conflict?.update) {
    const { plan, columns: existing } = done.branch(context.newColumn);
    const excluded = done.branch(context.newColumn).columns;
    bindConflictUpdate(statement, table, { plan, existing, excluded, carried: [] }, binding);
  }
  return fieldsOfRows(returning);
}
