// Group commit from the start of the way: small inserts into one table that come together become one write.

import { setImmediate } from 'node:timers/promises';
import { BOOLEAN, keysFrom, type StoredTable, wholesOf } from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { abortable, hasCode } from '@colonnade/protocol';
import { type Branch, type Expression, expressionsOf, isNull, type Values } from '@colonnade/sql';
import { callsSequences, stage } from '../queries/run-query.ts';
import type { BindingContext, NameContext, ReadContext, Using, WriteContext } from '../session/contexts.ts';
import { commit } from './commit.ts';
import { keepingReferences } from './constraints/end-of-statement.ts';
import { insertRows } from './insert-rows.ts';

const MAX_ROWS = 100;

interface Member {
  readonly context: WriteContext & Using<'transactions'>;
  readonly values: Values;
  readonly table: StoredTable;
}

interface Group {
  /** One that is cancelled while the group fills leaves it. The first of the rest writes for all. */
  readonly members: Set<Member>;
  /** Resolves when the group closes, which is before anything of it is written. */
  readonly closed: Promise<unknown>;
  /** Resolves when the rows are written, or have failed to be. Only then may the commit be asked for. */
  readonly written: Promise<unknown>;
  /** False if the group failed as a whole, and nothing of it was committed. */
  readonly committed: Promise<boolean>;
}

/** The group that is being written, or the last, and the one that is filling. */
interface Queue {
  last: Promise<unknown>;
  open?: Group | undefined;
}

const queues = new WeakMap<StoredTable, Map<string, Queue>>();

/** A group is checked as its first member's statement, so its members share all that a CHECK can depend on. */
function queueFor({ environment }: BindingContext, table: StoredTable): Queue {
  const key = JSON.stringify({ ...environment, now: undefined, statementStart: undefined });
  const byEnvironment = queues.get(table) ?? new Map<string, Queue>();
  const queue = byEnvironment.get(key) ?? { last: Promise.resolve() };
  queues.set(table, byEnvironment.set(key, queue));
  return queue;
}

/** A few rows take their sequences' values before they join a group, so that each session has its own `currval`. */
export async function withOwnNumbers(context: ReadContext, rows: Branch): Promise<Branch> {
  const { kind } = rows.plan.kind === 'project' ? rows.plan.input : rows.plan;
  if (kind !== 'values' || !callsSequences(rows.plan)) return rows;

  // A constant that does not fit its column fails in PostgreSQL before a value is taken.
  const casts = operatorsIn(rows.plan).flatMap(expressionsOf).flatMap(unfoldedCast);
  if (casts.length > 0) {
    const column = context.newColumn('fits', BOOLEAN);
    await stage(context, {
      plan: { kind: 'values', columns: [column], rows: casts.map((cast) => [isNull(cast)]) },
      columns: [column],
    });
  }
  return context.withSequenceValues(rows, context.state);
}

/** The value of a NOT NULL column is within a `coalesce`. */
function unfoldedCast(value: Expression): Expression[] {
  if (value.kind !== 'call' || !value.args[0]) return [];
  if (value.name === 'coalesce') return unfoldedCast(value.args[0]);
  return value.name === 'cast' && value.args[0].kind === 'literal' ? [value] : [];
}

/** The rows of an insert that can join others: a few constants, with no transaction around them. */
export function groupable(context: NameContext, { plan, columns }: Branch): Values | undefined {
  if (context.session?.block || plan.kind !== 'values' || plan.rows.length > MAX_ROWS) return undefined;
  const constant = plan.rows.every((row) => row.every(({ kind }) => kind === 'literal'));
  return constant && columns.every((column, at) => column === plan.columns[at]) ? plan : undefined;
}

/** Rows that were sent apart must not pass by referring to each other. */
export function refersToItself({ state }: NameContext, table: StoredTable): boolean {
  return keysFrom(state, table).some(({ parent }) => wholesOf(state, table).some(({ id }) => id === parent.id));
}

/** Gives true once the rows are committed, and false if they must be inserted by themselves, to get their own error. */
export async function insertInGroup(
  context: WriteContext & Using<'transactions'>,
  table: StoredTable,
  values: Values,
): Promise<boolean> {
  // A group's commit would leave its rows in the table.
  if (table.onCommit) return false;
  const { signal } = context;
  signal.throwIfAborted();
  const queue = queueFor(context, table);
  queue.open ??= nextGroup(queue);
  const { members, closed, written, committed } = queue.open;
  const member = { context, table, values };
  const leave = (): boolean => members.delete(member);
  members.add(member);
  signal.addEventListener('abort', leave);
  await abortable(closed, signal).finally(() => signal.removeEventListener('abort', leave));
  // Up to here a cancelled member spoils its group. Once the commit is asked for, only its outcome is the truth.
  await abortable(written, signal);
  return committed;
}

function nextGroup(queue: Queue): Group {
  const members = new Set<Member>();
  // It waits one turn of the event loop, for the inserts that have arrived but have not been read yet.
  const closed = queue.last
    .then(() => setImmediate())
    .then(() => {
      queue.open = undefined;
      return [...members];
    });
  const writing = closed.then(write);
  const written = writing.catch(() => {});
  const committed = written.then(async () => commitAll(await closed, writing));
  queue.last = committed.catch(() => {});
  return { members, closed, written, committed };
}

async function write(members: readonly Member[]): Promise<void> {
  if (!members[0]) return;
  const { context, table, values } = members[0];
  const rows = members.flatMap((member) => member.values.rows);
  await keepingReferences(context, () =>
    insertRows(context, table, { plan: { ...values, rows }, columns: values.columns }),
  );
}

async function commitAll(members: readonly Member[], writing: Promise<void>): Promise<boolean> {
  if (!members[0]) return false;
  const { context } = members[0];
  try {
    await writing;
    await commit(context, members.length > 1 ? AbortSignal.any(members.map((each) => each.context.signal)) : undefined);
    return true;
  } catch (error) {
    if (members.length === 1 || hasCode(error, '08007')) throw error;
    context.transaction.rollBackTo(0);
    return false;
  }
}
