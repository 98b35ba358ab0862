import type { Caller } from '@colonnade/coordinator';
import { ColonnadeError } from '@colonnade/protocol';
import type { ConnectionCommand, Statement } from '@colonnade/sql';
import type { Backend } from '../backend.ts';
import { startInBatch } from './batches.ts';
import { copyFrom, copyTo } from './copy.ts';
import { declareCursor, fetchRows } from './cursors.ts';
import type { Portal } from './portals.ts';
import { type BoundStatement, noRows, type Rows } from './rows.ts';

/** `alone` says that nothing follows in the same transaction, so the statement may commit itself, and be retried. */
export function startStatement(backend: Backend, caller: Caller, bound: BoundStatement, alone: boolean): Promise<Rows> {
  const { statement } = bound;
  if (!alone) backend.coordinator.joinStatements(backend.session, statement);
  if (!alone && statement.kind === 'insert' && bound === backend.portals.find(''))
    return startInBatch(backend, caller, bound);
  return statement.kind === 'connection'
    ? runCommand(backend, caller, bound, statement.command)
    : backend.start(caller, bound);
}

/** The cursor whose rows the statement returns, if it is a FETCH. */
export function fetchedBy({ portals }: Backend, statement: Statement): Portal | undefined {
  const command = statement.kind === 'connection' ? statement.command : undefined;
  return command?.kind === 'fetch' && !command.move ? portals.find(command.cursor) : undefined;
}

async function runCommand(
  backend: Backend,
  caller: Caller,
  bound: BoundStatement,
  command: ConnectionCommand,
): Promise<Rows> {
  const { session, portals } = backend;
  session.checkUsable();
  switch (command.kind) {
    case 'copyFrom':
      return copyFrom(backend, caller, command);
    case 'copyTo':
      return copyTo(backend, caller, { ...bound, statement: command.query }, command.options);
    case 'declare':
      return declareCursor(backend, caller, { ...bound, statement: command.query }, command);
    case 'fetch':
      return fetchRows(backend, caller, bound, command);
    case 'close':
      if (command.cursor === undefined) return portals.closeAll().then(() => noRows('CLOSE CURSOR ALL'));
      portals.get(command.cursor, 'cursor');
      await portals.close(command.cursor);
      return noRows('CLOSE CURSOR');
    case 'discard':
      if (session.block) throw new ColonnadeError('25001', 'DISCARD ALL cannot run inside a transaction block');
      await backend.reset(caller);
      return noRows('DISCARD ALL');
  }
}
