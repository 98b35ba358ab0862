import type { Caller } from '@colonnade/coordinator';
import type { RowRange } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ConnectionCommand } from '@colonnade/sql';
import type { Backend } from '../backend.ts';
import type { Portal } from './portals.ts';
import { type BoundStatement, checkSameTypes, noRows, type Rows } from './rows.ts';

/** The query starts now, so it sees nothing that the transaction writes later. */
export async function declareCursor(
  backend: Backend,
  caller: Caller,
  source: BoundStatement,
  { cursor, binary, hold }: ConnectionCommand & { kind: 'declare' },
): Promise<Rows> {
  const { block } = backend.session;
  if (!block && !hold) throw new ColonnadeError('25P01', 'DECLARE CURSOR can only be used in transaction blocks');
  const rows = await backend.start(caller, source);
  try {
    const { fields } = rows;
    await backend.portals.add(
      cursor,
      { ...source, fields, binary: present(fields).map(() => binary), hold, rows },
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
  { cursor, count, move }: ConnectionCommand & { kind: 'fetch' },
): Promise<Rows> {
  const source = await rowsOf(backend, caller, backend.portals.get(cursor, 'cursor'));
  const fields = present(source.fields);
  checkSameTypes(request.fields, fields);
  let taken = 0;
  const take = async (limit: number, signal: AbortSignal): Promise<RowRange | undefined> => {
    const range = taken < count ? await source.take(Math.min(limit, count - taken), signal) : undefined;
    if (range) taken += range.end - range.start;
    return range;
  };
  if (!move) return { fields, take, outcome: (sent) => ({ tag: `FETCH ${sent}`, notices: [] }), close: async () => {} };
  while (await take(count, caller.signal));
  return noRows(`MOVE ${taken}`);
}

/** FETCH also reads a portal that Bind has made, which may not have started. */
async function rowsOf(backend: Backend, caller: Caller, portal: Portal): Promise<Rows> {
  if (portal.statement.kind !== 'select') throw new ColonnadeError('55000', 'only a query can be fetched from');
  portal.rows ??= await backend.start(caller, portal);
  return portal.rows;
}
