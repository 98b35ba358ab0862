import { abortable, ColonnadeError, PeerUnreachable, query } from '@colonnade/protocol';
import { Admin } from './admin.ts';
import { HostRoute } from './connection/host-route.ts';
import { SessionRoute } from './connection/session-route.ts';
import { type ConnectOptions, resolveTarget } from './options.ts';
import { PublisherCalls } from './publisher.ts';
import { Queryable } from './queryable.ts';
import { relayQuery } from './relay.ts';
import type { ResultMessage } from './statement.ts';
import { retryConflicts, runTransaction, type TransactionOptions } from './transaction.ts';

export interface SessionOptions {
  /** Gives up opening the session. */
  readonly signal?: AbortSignal | undefined;
  /** For a cluster that reads a remote table: the tables that led here, by which a cycle is found. */
  readonly via?: readonly string[] | undefined;
}

/** Holds state such as SET SCHEMA, on one host, until it is closed. */
export class Session extends Queryable {
  /** A table's columns, and a version that differs whenever its rows may. */
  describeTable(table: query.DescribeTableRequest, signal?: AbortSignal): Promise<query.TableDescription> {
    return this.route.unary(query.TablesService.describe, table, { writes: false, signal });
  }

  /** Cancels whatever is still running in the session. */
  async close(): Promise<void> {
    this.route.close(new ColonnadeError('08003', 'the session is closed'));
  }
}

/** Safe for concurrent use: no statement leaves state behind for another. */
export class Database extends Queryable {
  readonly admin: Admin = new Admin(this.route);
  readonly publisher: PublisherCalls = new PublisherCalls(this.route);

  async session(options: SessionOptions = {}): Promise<Session> {
    return this.#open(new SessionRoute(), options);
  }

  /** For a cluster that reads a foreign table. */
  relay(sql: string, relayed: query.Relayed, signal: AbortSignal): AsyncGenerator<ResultMessage> {
    return relayQuery(this.route, sql, relayed, signal);
  }

  /** Commits if `work` returns, and rolls back if it throws. After a conflict or a deadlock, `work` runs again. */
  transaction<Result>(
    work: (transaction: Queryable) => Promise<Result>,
    options: TransactionOptions = {},
  ): Promise<Result> {
    let worked = false;
    const attempt = async (): Promise<Result> => {
      const route = new SessionRoute();
      const session = await this.#open(route, { signal: options.signal });
      const begun = (transaction: Queryable): Promise<Result> => {
        worked = true;
        return work(transaction);
      };
      return runTransaction(session, route, begun, options);
    };
    // A host may begin to shut down between the session's opening and its BEGIN.
    const elsewhere = (error: unknown): Promise<Result> =>
      !worked && error instanceof PeerUnreachable ? attempt() : Promise.reject(error);
    return retryConflicts(options, () => attempt().catch(elsewhere));
  }

  #open(route: SessionRoute, { signal, via = [] }: SessionOptions): Promise<Session> {
    return closedOnFailure(new Session(route, this.onNotice), abortable(route.open(this.route, [...via]), signal));
  }

  /** Ends the sessions too, and cancels whatever is still running. */
  async close(): Promise<void> {
    this.route.close(new ColonnadeError('08003', 'the connection is closed'));
  }
}

/** Logs in and enters the database, so that a wrong password, or a missing or locked database, fails here. */
export async function connect(target: string | ConnectOptions): Promise<Database> {
  const options = typeof target === 'string' ? { url: target } : target;
  const resolved = resolveTarget(options);
  const route = new HostRoute(resolved);
  const database = new Database(route, options.onNotice);
  const check = resolved.database === null ? route.link() : database.execute('');
  return closedOnFailure(database, abortable<unknown>(check, options.signal));
}

async function closedOnFailure<Opened extends Session | Database>(
  opened: Opened,
  check: Promise<unknown>,
): Promise<Opened> {
  try {
    await check;
    return opened;
  } catch (error) {
    await opened.close();
    throw error;
  }
}
