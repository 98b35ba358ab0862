import type { Session, StatementOptions, Value } from '@colonnade/client';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import { arrowWriter } from '../output/arrow.ts';
import { csvWriter } from '../output/csv.ts';
import { StatementFailure } from '../output/error.ts';
import type { ResultWriter } from '../output/format.ts';
import { jsonWriter } from '../output/json.ts';
import { print, report } from '../output/streams.ts';
import { tableWriter } from '../output/table.ts';
import type { Connection } from '../target/options.ts';
import { runBackslashCommand } from './backslash-commands.ts';
import type { Input } from './splitter.ts';

const WRITERS = { table: tableWriter, csv: csvWriter, json: jsonWriter, arrow: arrowWriter };

export interface RunnerOptions {
  readonly format: keyof typeof WRITERS;
  readonly timing?: boolean;
}

/** Runs statements and backslash commands in one session, and prints what they give. */
export class Runner {
  session: Session;
  timing: boolean;
  readonly #connection: Connection;
  readonly #format: RunnerOptions['format'];

  private constructor(connection: Connection, session: Session, { format, timing = false }: RunnerOptions) {
    this.session = session;
    this.timing = timing;
    this.#connection = connection;
    this.#format = format;
  }

  static async open(connection: Connection, options: RunnerOptions): Promise<Runner> {
    if (options.format === 'arrow' && process.stdout.isTTY) {
      throw new ColonnadeError('22023', 'the arrow format is binary, and standard output is a terminal', {
        hint: 'Redirect it to a file or a program.',
      });
    }
    const [session] = await Promise.all([connection.db.session(), loadParser()]);
    return new Runner(connection, session, options);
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

  /** Prints the rows of a statement, or else its tag. */
  async show(sql: string, parameters: readonly Value[], options: StatementOptions): Promise<void> {
    const textValues = this.#format !== 'arrow';
    let writer: ResultWriter | undefined;
    for await (const message of this.session.streamRaw(sql, parameters, { ...options, textValues })) {
      if (message.kind === 'schema') writer = await this.#start(message.header);
      else if (writer) await print(message.kind === 'batch' ? writer.batch(message) : writer.end());
      else if (message.kind === 'outcome' && message.tag) report(message.tag);
    }
  }

  async #start(header: Uint8Array): Promise<ResultWriter> {
    const writer = WRITERS[this.#format](header);
    await print(writer.start);
    return writer;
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
