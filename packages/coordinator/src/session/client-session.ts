import { ColonnadeError } from '@colonnade/protocol';
import { type Block, Session } from './session.ts';

export interface BlockStatus extends Readonly<Pick<Block, 'implicit' | 'failed'>> {
  /** Only to be told apart. */
  readonly savepoints: readonly object[];
}

/** A session as its protocol has it, which sees a transaction's state and must ask the coordinator to change it. */
export interface ClientSession
  extends Readonly<
    Pick<
      Session,
      | 'id'
      | 'via'
      | 'prepared'
      | 'settings'
      | 'defaults'
      | 'idleTimeoutMs'
      | 'startWith'
      | 'checkUsable'
      | 'close'
      | 'process'
      | 'runIn'
      | 'listCursorsWith'
    >
  > {
  readonly block: BlockStatus | undefined;
}

export function openSession(via: readonly string[], idleTimeoutMs: number): ClientSession {
  return new Session(via, idleTimeoutMs);
}

/** For this package alone. */
export function ownSession(session: ClientSession): Session {
  if (session instanceof Session) return session;
  throw new ColonnadeError('XX000', 'internal error: a session that the coordinator did not open');
}
