import { type Caller, checkSameTypes } from '@colonnade/coordinator';
import type { RowRange } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ConnectionCommand } from '@colonnade/sql';
import type { Backend } from '../backend.ts';
import type { Portal } from './portals.ts';
import { type BoundStatement, noRows, type Rows } from './rows.ts';
import { forwardOnly, onlyForward, type Positioned, Scrollable } from './scrolling.ts';

/** What a SCROLL cursor keeps in memory. The rest of its rows are on disk. */
const ALLOWANCE = 2 ** 20;

type Fetch = ConnectionCommand & { kind: 'fetch' };

/** The query starts now, so it sees nothing that the transaction writes later. */
export async function declareCursor(
  backend: Backend,
  caller: Caller,
  source: BoundStatement,
  { cursor, binary, hold, scroll }: ConnectionCommand & { kind: 'declare' },
): Promise<Rows> {
  const { block } = backend.session;
  if (!block && !hold) throw new ColonnadeError('25P01', 'DECLARE CURSOR can only be used in transaction blocks');
  const running = await backend.start(caller, source);
  const rows = scroll ? new Scrollable(running, backend.coordinator.newInbox(ALLOWANCE)) : forwardOnly(running);
  try {
    const { fields } = rows;
    await backend.portals.add(
      cursor,
      { ...source, fields, binary: present(fields).map(() => binary), hold, declared: { binary, scroll }, rows },
      block,
    );
  } catch (error) {
    await rows.close();
    throw error;
  }
  return noRows('DECLARE CURSOR');
}

export async function fetchRows(
  backend: Backend,
  caller: Caller,
  request: BoundStatement,
  fetch: Fetch,
): Promise<Rows> {
  const source = await rowsOf(backend, caller, backend.portals.get(fetch.cursor, 'cursor'));
  const fields = present(source.fields);
  checkSameTypes(request.fields, fields);
  const { signal } = caller;
  const count = await aim(source, fetch, signal);
  if (fetch.move && count < 0) {
    const from = source.position;
    await source.seek(from + count, signal);
    return noRows(`MOVE ${Math.max(0, Math.min(-count, from - 1))}`);
  }
  let taken = 0;
  const take = async (limit: number, signal: AbortSignal): Promise<RowRange | undefined> => {
    const left = Math.abs(count) - taken;
    const range =
      left > 0 ? await (count > 0 ? source.take(Math.min(limit, left), signal) : previous(source, signal)) : undefined;
    if (range) taken += range.end - range.start;
    else if (source instanceof Scrollable) await source.checkUnchanged();
    return range;
  };
  if (!fetch.move)
    return { fields, take, outcome: (sent) => ({ tag: `FETCH ${sent}`, notices: [] }), close: async () => {} };
  while (await take(count, signal));
  return noRows(`MOVE ${taken}`);
}

/** Puts the cursor beside the first row that is wanted, and gives the number to read from there: negative for backward. */
async function aim(source: Positioned, { direction, count }: Fetch, signal: AbortSignal): Promise<number> {
  if (direction === 'forward' && count > 0) return count;
  const end = await source.end(signal);
  if (count < 0 && end === undefined) throw onlyForward();
  if (direction === 'forward' && count < 0) return count;
  const row = count + (direction !== 'absolute' ? source.position : count < 0 ? present(end) : 0);
  await source.seek(Math.max(0, row - 1), signal);
  return row > 0 ? 1 : 0;
}

async function previous(source: Positioned, signal: AbortSignal): Promise<RowRange | undefined> {
  const row = source.position - 1;
  await source.seek(row - 1, signal);
  return row > 0 ? source.take(1, signal) : undefined;
}

/** FETCH also reads a portal that Bind has made, which may not have started. */
async function rowsOf(backend: Backend, caller: Caller, portal: Portal): Promise<Positioned> {
  if (portal.statement.kind !== 'select') throw new ColonnadeError('55000', 'only a query can be fetched from');
  const rows = portal.rows ?? (await backend.start(caller, portal));
  const positioned = 'seek' in rows ? (rows as Positioned) : forwardOnly(rows);
  portal.rows = positioned;
  return positioned;
}
