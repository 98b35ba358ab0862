import { ColonnadeError } from '@colonnade/protocol';
import type { Transaction } from '@colonnade/transaction';

/** Stops a cycle of remote tables that the checks at ADD TABLE could not see. */
const MAX_REMOTE_HOPS = 8;

/** What SET has changed. */
export interface SessionSettings {
  readonly searchPath?: readonly string[] | undefined;
  readonly role?: number | undefined;
  readonly timeZone?: string | undefined;
  readonly statementTimeoutMs?: number | undefined;
}

/** What lies between BEGIN and COMMIT. */
export interface Block {
  readonly readOnly: boolean;
  readonly startedAt: number;
  readonly settingsBefore: SessionSettings;
  /** From the first statement on. */
  transaction?: Transaction;
  failed: boolean;
}

export class Session {
  /** For a session of another cluster, the tables that led it here. */
  readonly via: readonly string[];
  settings: SessionSettings = {};
  block: Block | undefined;
  #turn: Promise<unknown> = Promise.resolve();

  constructor(via: readonly string[]) {
    if (via.length > MAX_REMOTE_HOPS) {
      throw new ColonnadeError('42P17', `remote tables form a cycle, or a chain of more than ${MAX_REMOTE_HOPS}`);
    }
    this.via = via;
  }

  /** Statements that change something run one at a time. Reads may overlap. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }
}

export function requireSession(session: Session | undefined, command: string): Session {
  if (session) return session;
  throw new ColonnadeError('55000', `${command} needs a session`, { hint: 'Run it in a db.session().' });
}
