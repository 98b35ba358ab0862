import type { ConsoleLogin, ErrorBody, SqlReply, SqlRequest, SqlResult, Whoami } from '@colonnade/protocol';
import { currentSession, keepSession, markEnded } from './session.ts';
import { isNumeric } from './values.ts';

/** The most that `POST /sql` gives. */
const MAX_ROWS = 10_000;
const CANCEL_TIMEOUT_MS = 5000;

/** Tells the statements that fill the views from those that a user typed. */
export const OWN_APPLICATION = 'console views';

export const UNREACHABLE: ErrorBody = {
  code: '08006',
  message: 'this coordinator does not answer',
  hint: 'See whether it runs, or open the console of another.',
};

export const CANCELLED: ErrorBody = { code: '57014', message: 'the request was cancelled' };

export const LEADERLESS: ErrorBody = { code: '08001', message: 'the leader is out of reach' };

/** What the functions here throw. */
class Failure extends Error {
  readonly body: ErrorBody;

  constructor(body: ErrorBody) {
    super(body.message);
    this.body = body;
  }
}

export function errorOf(thrown: unknown): ErrorBody {
  return thrown instanceof Failure ? thrown.body : { code: 'XX000', message: `the console failed: ${thrown}` };
}

/** An old bookmark may hold a login, which fetch refuses. */
const urlOf = (path: string): URL => new URL(path, location.origin + location.pathname);

async function call<Reply>(path: string, options: RequestInit): Promise<Partial<Reply> & { error?: ErrorBody }> {
  const session = currentSession();
  // With a header of its own, a request does not get a Basic login that the browser remembers.
  const headers = { authorization: `Session ${session?.key ?? 'none'}` };
  try {
    const response = await fetch(urlOf(path), { ...options, headers });
    if (response.status === 401 && session && path !== 'login') markEnded(session);
    return await response.json();
  } catch {
    const error = options.signal?.aborted ? CANCELLED : UNREACHABLE;
    return { error } as Partial<Reply> & { error: ErrorBody };
  }
}

export async function logIn(user: string, password: string): Promise<ErrorBody | undefined> {
  const reply = await call<ConsoleLogin>('login', { method: 'POST', body: JSON.stringify({ user, password }) });
  if (!reply.error) keepSession(reply as ConsoleLogin);
  return reply.error;
}

/** The page forgets its half at once, so the session is of no use here even if the server is never told. */
export function logOut(): void {
  void call('logout', { method: 'POST', keepalive: true });
  keepSession(undefined);
}

export async function whoami(signal: AbortSignal): Promise<Whoami> {
  const reply = await call<Whoami>('whoami', { signal });
  if (reply.error) throw new Failure(reply.error);
  return reply as Whoami;
}

/** It fails sooner than a statement would, which waits for a leader. */
export async function requireLeader(signal: AbortSignal): Promise<void> {
  const readiness = await fetch(urlOf('ready'), { signal }).then(
    (response) => response.text(),
    () => '',
  );
  if (readiness.includes('out of reach')) throw new Failure(LEADERLESS);
}

/** Whether the request was running on the coordinator that this reached. */
export async function cancelRequest(id: string): Promise<boolean> {
  const options = { method: 'POST', body: JSON.stringify({ id }), signal: AbortSignal.timeout(CANCEL_TIMEOUT_MS) };
  return (await call<{ cancelled: boolean }>('cancel', options)).cancelled ?? false;
}

/** Never throws. Aborting `signal` cancels the statement that is running. */
export function runSql(request: SqlRequest, signal?: AbortSignal): Promise<SqlReply> {
  return call<SqlReply>('sql', {
    method: 'POST',
    body: JSON.stringify({ application: 'console', ...request }),
    signal,
  });
}

/** Runs one statement. */
export async function resultOf(request: SqlRequest, signal?: AbortSignal): Promise<SqlResult> {
  const defaults = { parameters: [], maxRows: MAX_ROWS, application: OWN_APPLICATION };
  const { results: [result] = [], error } = await runSql({ ...defaults, ...request }, signal);
  if (result) return result;
  throw new Failure(error ?? { code: '42601', message: 'there is no statement' });
}

/** The rows of one of the console's own queries, with numbers and booleans as such. */
export async function select<Row>(request: SqlRequest, signal: AbortSignal): Promise<Row[]> {
  return (await selectWithNotices<Row>(request, signal)).rows;
}

/** For a table whose notices say what it has left out. */
export async function selectWithNotices<Row>(
  request: SqlRequest,
  signal: AbortSignal,
): Promise<{ readonly rows: Row[]; readonly notices: readonly string[] }> {
  const { columns, rows, truncated, notices } = await resultOf({ ...request, readOnly: true }, signal);
  if (truncated) {
    const hint = 'Query the system tables in the SQL view.';
    throw new Failure({ code: '54000', message: 'there is more than this view can show', hint });
  }
  const rowOf = (row: (typeof rows)[number]): Row =>
    Object.fromEntries(columns.map(({ name, type }, at) => [name, valueFor(type, row[at] ?? null)])) as Row;
  return { rows: rows.map(rowOf), notices };
}

function valueFor(type: string, text: string | null): string | number | boolean | null {
  if (text === null) return null;
  if (type === 'boolean') return text === 't';
  return isNumeric(type) ? Number(text) : text;
}
