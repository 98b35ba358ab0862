// Group commit from the start of the way: small inserts into one table that come together become one write.

import { setImmediate } from 'node:timers/promises';
import {
  BOOLEAN,
  type ClusterState,
  keysFrom,
  type MoveAction,
  rowIn,
  type StoredTable,
  wholesOf,
} from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { hasCode, present } from '@colonnade/protocol';
import { type Branch, type Expression, expressionsOf, isNull } from '@colonnade/sql';
import { isTableLocked } from '@colonnade/transaction';
import { callsSequences, stage } from '../queries/run-query.ts';
import { hasReadValues } from '../queries/sequences/session-values.ts';
import type { BindingContext, NameContext, ReadContext, Using, WriteContext } from '../session/contexts.ts';
import { commit } from './commit.ts';
import { keepingReferences } from './constraints/end-of-statement.ts';
import { giveWay, type Numbered, numberAt, type Unnumbered, unnumbered } from './group-numbers.ts';
import { insertRows } from './insert-rows.ts';

const MAX_ROWS = 100;
/** For one table. */
const MOST_QUEUES = 100;

/** Whose statement it is, which may run in the context of another's. */
export type Guest = Pick<ReadContext, 'session' | 'running' | 'signal'>;

interface Member extends Unnumbered {
  readonly guest: Guest;
  readonly context: WriteContext & Using<'transactions'>;
  readonly table: StoredTable;
}

const draws = ({ moves }: Member): boolean => moves.length > 0;

interface Group {
  /** One that is cancelled while the group fills leaves it. The first of the rest writes for all. */
  readonly members: Set<Member>;
  /** Only once its rows are written, or have failed to be, is the commit asked for. */
  phase: 'filling' | 'writing' | 'committing';
  /** Aborts when a member is cancelled after the group has closed. */
  readonly spoiled: AbortController;
  /** False if the group failed as a whole, and nothing of it was committed. */
  readonly committed: Promise<boolean>;
}

/** The group that is being written, or the last, and the one that is filling. */
interface Queue {
  last: Promise<unknown>;
  open?: Group | undefined;
  /** Where the last group left its sequences. */
  moved: readonly MoveAction[];
}

const queues = new WeakMap<StoredTable, Map<string, Queue>>();
const keys = new WeakMap<BindingContext['environment'], string>();

/** A group is checked as its first member's statement, so its members share all that a CHECK can depend on. */
function queueFor({ environment, settings }: BindingContext, table: StoredTable): Queue {
  const common = keys.get(environment) ?? JSON.stringify({ ...environment, now: undefined, statementStart: undefined });
  keys.set(environment, common);
  // A partition may have checks that its parent lacks.
  const isChecked =
    table.checks.length > 0 ||
    table.partitionBy !== undefined ||
    table.columns.some(({ domain, type }) => domain !== undefined || rowIn(type));
  const key = isChecked ? JSON.stringify([common, settings, [...(settings.others ?? [])]]) : common;
  const byEnvironment = queues.get(table) ?? new Map<string, Queue>();
  if (byEnvironment.size >= MOST_QUEUES && !byEnvironment.has(key)) byEnvironment.clear();
  const queue = byEnvironment.get(key) ?? { last: Promise.resolve(), moved: [] };
  queues.set(table, byEnvironment.set(key, queue));
  return queue;
}

/** A few rows whose group cannot number them take their sequences' values first, in a commit of their own. */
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

/** Rows that were sent apart must not pass by referring to each other. */
export function refersToItself({ state }: NameContext, table: StoredTable): boolean {
  return keysFrom(state, table).some(({ parent }) => wholesOf(state, table).some(({ id }) => id === parent.id));
}

/**
 * For a few constants, random values and calls of `nextval`, with no transaction around them. Gives the number of rows once they are
 * committed, and nothing if they must be inserted in another way, which may be to get their own error.
 */
export async function insertInGroup(
  context: WriteContext & Using<'transactions'>,
  table: StoredTable,
  rows: Branch,
  guest: Guest = context,
): Promise<number | undefined> {
  // A group's commit would leave its rows in the table.
  if (table.onCommit || context.session?.block) return undefined;
  // A commit depends on the locks of one session only.
  if (guest.session?.process?.locks.tenure || context.process.locks.tenure) return undefined;
  const list = rows.plan.kind === 'project' ? rows.plan.input : rows.plan;
  if (list.kind !== 'values' || list.rows.length > MAX_ROWS || refersToItself(context, table)) return undefined;
  const own = unnumbered(context, table, rows);
  if (!own) return undefined;
  const { signal } = guest;
  signal.throwIfAborted();
  const queue = queueFor(context, table);
  queue.open ??= nextGroup(queue);
  if (await join(queue.open, { ...own, context, table, guest })) return own.values.rows.length;
  signal.throwIfAborted();
  return undefined;
}

/** A cancelled member spoils a group that has closed. Once the commit is asked for, only its outcome is the truth. */
function join(group: Group, member: Member): Promise<boolean> {
  const { signal } = member.guest;
  group.members.add(member);
  return new Promise((resolve, reject) => {
    const leave = (): void => {
      if (group.phase === 'filling') group.members.delete(member);
      else group.spoiled.abort(signal.reason);
      if (group.phase !== 'committing') reject(signal.reason);
    };
    // The signal is the statement's own, and so the listener ends with it.
    signal.addEventListener('abort', leave);
    group.committed.then(resolve, reject);
  });
}

function nextGroup(queue: Queue): Group {
  // It waits one turn of the event loop, for the inserts that have arrived but have not been read yet.
  const committed = queue.last.then(async () => {
    await setImmediate();
    queue.open = undefined;
    group.phase = 'writing';
    const members = [...group.members];
    const writing = write(queue, members);
    await writing.catch(() => {});
    group.phase = 'committing';
    return commitAll(queue, members, writing, group.spoiled.signal);
  });
  const group: Group = { members: new Set(), phase: 'filling', spoiled: new AbortController(), committed };
  queue.last = committed.catch(() => {});
  return group;
}

async function write(queue: Queue, members: readonly Member[]): Promise<Numbered | undefined> {
  if (!members[0]) return undefined;
  const { context, table, values } = members[0];
  const numbered = numberAt(members.some(draws) ? await stateToDrawAt(queue, members) : context.state, members);
  await keepingReferences(context, () =>
    insertRows(context, table, { plan: { ...values, rows: numbered.rows }, columns: values.columns }),
  );
  // A CHECK that calls `currval` has not seen these values.
  if (numbered.actions.length > 0 && hasReadValues(context)) throw new Error('the rows must be numbered first');
  return numbered;
}

/** The newest of their snapshots will do, unless it is from before the last group's commit. */
async function stateToDrawAt({ moved }: Queue, members: readonly Member[]): Promise<ClusterState> {
  const { context } = members.reduce((a, b) => (b.context.state.version > a.context.state.version ? b : a));
  const { state } = context;
  return moved.every(({ run, to }) => state.positions.get(run)?.last === to.last) ? state : context.head();
}

async function commitAll(
  queue: Queue,
  members: readonly Member[],
  writing: Promise<Numbered | undefined>,
  signal: AbortSignal,
): Promise<boolean> {
  if (!members[0]) return false;
  const { context, table } = members[0];
  try {
    const { actions, onCommit } = present(await writing);
    if (actions.length > 0) context.transaction.add(actions);
    context.signal.throwIfAborted();
    await commit(context, signal);
    if (actions.length > 0) queue.moved = actions;
    onCommit();
    return true;
  } catch (error) {
    // An insert that fails must still use up its values, so it draws them by itself and fails again.
    const mustDraw = members.some(draws) && !isTableLocked(error);
    if ((members.length === 1 && !mustDraw) || hasCode(error, '08007')) throw error;
    if (hasCode(error, '40001')) giveWay(table);
    context.transaction.rollBackTo(0);
    return false;
  }
}
