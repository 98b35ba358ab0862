import type { ArrowMessage, ResultMessage, Session, StatementOptions, Value } from '@colonnade/client';
import { hasCode, present } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import type { Destination } from '../output/destination.ts';
import { StatementFailure } from '../output/error.ts';
import { report } from '../output/streams.ts';
import type { Connection } from '../target/connect.ts';
import { runBackslashCommand } from './backslash-commands.ts';
import type { Input } from './splitter.ts';

/** Runs statements and backslash commands in one session, and prints what they give. */
export class Runner {
  session: Session;
  timing: boolean;
  readonly #connection: Connection;
  readonly #destination: Destination;

  private constructor(connection: Connection, session: Session, destination: Destination, timing: boolean) {
    this.session = session;
    this.timing = timing;
    this.#connection = connection;
    this.#destination = destination;
  }

  static async open(connection: Connection, destination: Destination, timing: boolean): Promise<Runner> {
    const [session] = await Promise.all([connection.db.session(), loadParser()]);
    return new Runner(connection, session, destination, timing);
  }

  async reopen(signal: AbortSignal): Promise<void> {
    const session = await this.#connection.db.session({ signal });
    await this.session.close();
    this.session = session;
  }

  async run(input: Input, signal?: AbortSignal): Promise<void> {
    try {
      if (input.kind === 'statement') await this.#runStatement(input.text, signal);
      else await runBackslashCommand(this, input.text, signal);
    } catch (error) {
      // A position in the error of a backslash command is in a query that the user never saw.
      throw new StatementFailure(error, input.kind === 'statement' ? input : { ...input, text: '' });
    }
  }

  /** Prints the rows of a statement, and its tag unless that only counts them. */
  async show(sql: string, parameters: readonly Value[], options: StatementOptions): Promise<void> {
    const messages = this.session.streamRaw(sql, parameters, { ...options, textValues: this.#destination.textValues });
    let last: ResultMessage = present((await messages.next()).value);
    async function* batches(): AsyncGenerator<ArrowMessage> {
      for await (last of messages) if (last.kind === 'batch') yield last;
    }
    const hasRows = last.kind === 'schema';
    try {
      if (last.kind === 'schema') await this.#destination.write({ schema: last.header, batches: batches() });
    } finally {
      await messages.return(undefined);
    }
    if (last.kind === 'outcome' && last.tag && (!hasRows || /^(INSERT|UPDATE|DELETE)/.test(last.tag))) report(last.tag);
  }

  async #runStatement(sql: string, signal: AbortSignal | undefined): Promise<void> {
    const started = performance.now();
    const ownPassword = this.#connection.password;
    await this.show(sql, [], { signal }).catch((error: unknown) => {
      // The password leaves this process only for a statement that the server says cannot do without it.
      if (!hasCode(error, '28P02') || ownPassword === undefined) throw error;
      return this.show(sql, [], { signal, ownPassword });
    });
    if (this.timing) report(`Time: ${(performance.now() - started).toFixed(1)} ms`);
  }
}
