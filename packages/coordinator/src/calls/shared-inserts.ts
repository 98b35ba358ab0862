// Runs of one prepared INSERT that come together, with no transaction around them, share one snapshot, one check of
// privileges and one binding. The snapshot is asked for after the last has come, so each sees what it would by itself.
import { setImmediate } from 'node:timers/promises';
import { abortable, hasCode } from '@colonnade/protocol';
import type { InsertStatement } from '@colonnade/sql';
import type { Result } from '../statements/result.ts';
import { hasJoinedGroups, inserterFor } from '../writes/insert.ts';
import type { Call } from './call.ts';

const LONGEST_WAIT_MS = 5;
/** For one statement. */
const MOST_LINES = 100;

type Outcomes = ReadonlyMap<Call, Promise<Result | undefined>>;

interface Round {
  readonly calls: Call[];
  readonly started: Promise<Outcomes>;
  /** Resolves when nothing runs in the first call's context any more. */
  readonly ended: Promise<unknown>;
  onJoin?: () => void;
}

interface Line {
  open?: Round | undefined;
  last?: Promise<Pace>;
}

/** How many the next round may expect, and how long they are worth waiting for. */
interface Pace {
  readonly calls: number;
  readonly until: number;
}

const lines = new WeakMap<InsertStatement, Map<string, Line>>();

/** Gives nothing, and has changed nothing, if the call must run by itself. */
export async function insertWithOthers(call: Call, statement: InsertStatement): Promise<Result | undefined> {
  const key = hasJoinedGroups(statement) ? call.likeness() : undefined;
  if (key === undefined) return undefined;
  const byKey = lines.get(statement) ?? new Map<string, Line>();
  const line = byKey.get(key) ?? {};
  if (byKey.size >= MOST_LINES) byKey.clear();
  lines.set(statement, byKey.set(key, line));
  line.open ??= nextRound(line, statement);
  const round = line.open;
  round.calls.push(call);
  round.onJoin?.();
  const outcomes = await abortable(round.started, call.signal);
  const result = await outcomes.get(call);
  if (!result) await abortable(round.ended, call.signal);
  return result;
}

function nextRound(line: Line, statement: InsertStatement): Round {
  let closedAt = 0;
  const started = Promise.resolve(line.last).then(async (pace) => {
    if (pace && round.calls.length < pace.calls && performance.now() < pace.until) await filled(round, pace);
    await setImmediate();
    line.open = undefined;
    closedAt = performance.now();
    return start(round.calls, statement);
  });
  const ended = started.then((outcomes) => Promise.allSettled(outcomes.values()));
  const round: Round = { calls: [], started, ended };
  line.last = ended.then((): Pace => {
    const now = performance.now();
    const waiting = line.open?.calls.length ?? 0;
    return { calls: round.calls.length + waiting, until: now + Math.min((now - closedAt) / 2, LONGEST_WAIT_MS) };
  });
  return round;
}

/** Clients that have just been answered tend to send again at once, and a commit costs far more than a row. */
function filled(round: Round, { calls, until }: Pace): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, until - performance.now());
    round.onJoin = () => {
      if (round.calls.length < calls) return;
      clearTimeout(timer);
      resolve();
    };
  });
}

async function start(calls: readonly Call[], statement: InsertStatement): Promise<Outcomes> {
  const host = calls.find(({ signal }) => !signal.aborted);
  try {
    const context = await host?.context();
    const insert = context && inserterFor(context, statement);
    return new Map(insert ? calls.map((call) => [call, insert(call.asGuest(context)).catch(runAlone)]) : []);
  } catch {
    return new Map();
  }
}

/** Only by itself does a call get its own error. But one whose commit may have happened must not be run again. */
function runAlone(error: unknown): undefined {
  if (hasCode(error, '08007')) throw error;
  return undefined;
}
