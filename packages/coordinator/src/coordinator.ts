import { type ClusterState, TEXT, typeName } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import { chunkOfValues, resultSchemaHeader } from '@colonnade/kernel';
import { ColonnadeError, hasCode, query } from '@colonnade/protocol';
import { parseStatement, type SelectStatement, type Statement } from '@colonnade/sql';
import { autocommit, Transaction } from '@colonnade/transaction';
import { StatementContext } from './context.ts';
import { checkNoCycle } from './members/cycles.ts';
import { versionOf } from './members/fingerprints.ts';
import { requireTable } from './names/lookup.ts';
import type { RunningQuery } from './queries/running-queries.ts';
import type { Services } from './services.ts';
import { admit, type Caller } from './session/caller.ts';
import { requireSession } from './session/session.ts';
import { listedText, runCommand, writes } from './statements/dispatch.ts';
import type { Result, StatementOf } from './statements/result.ts';
import { select } from './statements/select.ts';
import { begin, finish } from './statements/transaction-block.ts';
import { InsertStream } from './writes/insert-stream.ts';

/** One call, from when it is listed as running. */
interface Call {
  readonly caller: Caller;
  readonly request: query.Query;
  readonly running: RunningQuery;
  readonly notices: string[];
}

/** Takes a client's calls, and runs each in its session's transaction or in one of its own. */
export class Coordinator {
  readonly #services: Services;

  constructor(services: Services) {
    this.#services = services;
  }

  /** Yields the schema and batches of the result, if there is one, and then the outcome. */
  async *run(caller: Caller, request: query.Query): AsyncGenerator<ArrowMessage | query.Outcome> {
    let call: Call | undefined;
    try {
      const statement = parseStatement(request.sql);
      call = this.#start(caller, request, listedText(statement, request.sql));
      const result =
        statement.kind === 'select' ? yield* this.#select(call, statement) : await this.#command(call, statement);
      if (result.text) yield* this.#textRows(result.text, call.running.signal);
      yield outcomeOf(result, call);
    } catch (error) {
      failBlock(caller, error);
    } finally {
      call?.running.end();
    }
  }

  async insert(
    caller: Caller,
    command: query.Insert,
    schema: Uint8Array,
    batches: AsyncIterable<ArrowMessage>,
  ): Promise<query.Outcome> {
    const call = this.#start(caller, query.Query.create(), `INSERT INTO ${command.table} (from the client)`);
    try {
      const stream = new InsertStream(command, schema, batches);
      return outcomeOf(
        await this.#inTurn(caller, () => this.#transact(call, true, (context) => stream.run(context))),
        call,
      );
    } catch (error) {
      return failBlock(caller, error);
    } finally {
      call.running.end();
    }
  }

  async describe(
    caller: Caller,
    { schema, name, follow }: query.DescribeTableRequest,
  ): Promise<query.TableDescription> {
    const call = this.#start(caller, query.Query.create(), `DESCRIBE ${schema}.${name}`);
    return this.#transact(call, false, async (context) => {
      const table = requireTable(context, { schema, name }, 'select');
      if (follow) await checkNoCycle(context, table);
      const columns = table.columns.map((column) => ({ name: column.name, type: typeName(column.type) }));
      return { columns, version: versionOf(context, table) };
    }).finally(call.running.end);
  }

  #start(caller: Caller, request: query.Query, sql: string): Call {
    const { login, database, session, signal } = caller;
    const timeoutMs = session?.settings.statementTimeoutMs ?? this.#services.statementTimeoutMs;
    const running = this.#services.queries.start({ user: login.role, database, sql, timeoutMs, signal });
    return { caller, request, running, notices: [] };
  }

  async *#select(call: Call, statement: SelectStatement): AsyncGenerator<ArrowMessage, Result> {
    const context = this.#context(call, await this.#services.log.head(call.running.signal));
    try {
      return yield* select(context, statement);
    } finally {
      context.close();
    }
  }

  #command(call: Call, statement: Exclude<Statement, SelectStatement>): Promise<Result> {
    return this.#inTurn(call.caller, () => {
      if (isBlockStatement(statement)) return this.#blockStatement(call, statement);
      return this.#transact(call, writes(statement), (context) => runCommand(context, statement));
    });
  }

  async #blockStatement({ caller, running, notices }: Call, statement: BlockStatement): Promise<Result> {
    const session = requireSession(caller.session, statement.kind.toUpperCase());
    const { log } = this.#services;
    if (statement.kind !== 'rollback') admit(await log.head(running.signal), caller);
    return statement.kind === 'begin'
      ? begin(session, statement, notices)
      : finish(session, statement.kind === 'commit', log, notices);
  }

  #inTurn<T>({ session }: Caller, work: () => Promise<T>): Promise<T> {
    return session ? session.inTurn(work) : work();
  }

  async #transact<T>(call: Call, writing: boolean, work: (context: StatementContext) => Promise<T>): Promise<T> {
    const attempt = async (head: ClusterState, own?: Transaction): Promise<T> => {
      const context = this.#context(call, head, own);
      const result = await work(context).finally(() => context.close());
      call.notices.splice(0, Infinity, ...context.notices);
      return result;
    };
    const { log } = this.#services;
    const block = call.caller.session?.block;
    if (!block) return autocommit(log, (transaction) => attempt(transaction.state, transaction), call.running.signal);
    if (writing && block.readOnly) throw new ColonnadeError('25006', 'cannot write in a read-only transaction');
    return attempt(await log.head(call.running.signal));
  }

  #context({ caller, request, running }: Call, head: ClusterState, own?: Transaction): StatementContext {
    const { session } = caller;
    const admitted = admit(head, caller);
    if (session?.block?.failed) {
      throw new ColonnadeError(
        '25P02',
        'current transaction is aborted, commands ignored until end of transaction block',
      );
    }
    if (session?.block) session.block.transaction ??= new Transaction(head);
    const transaction = own ?? session?.block?.transaction ?? new Transaction(head);
    return new StatementContext(this.#services, { ...admitted, session, transaction, running, request });
  }

  async *#textRows({ name, lines }: NonNullable<Result['text']>, signal: AbortSignal): AsyncGenerator<ArrowMessage> {
    yield { header: resultSchemaHeader([{ name, type: TEXT }]), body: new Uint8Array() };
    const chunk = chunkOfValues(
      [TEXT],
      lines.map((line) => [line]),
    );
    const inputs = [{ types: [TEXT], chunks: [{ chunk, columns: [0] }] }];
    yield* this.#services.worker.kernel.run(
      { sql: 'SELECT * FROM colonnade_input(0)', inputs, output: [TEXT], timeZone: 'UTC' },
      signal,
    );
  }
}

type BlockStatement = StatementOf<'begin' | 'commit' | 'rollback'>;

function isBlockStatement(statement: Statement): statement is Extract<Statement, { kind: BlockStatement['kind'] }> {
  return statement.kind === 'begin' || statement.kind === 'commit' || statement.kind === 'rollback';
}

function outcomeOf({ tag, rowCount, text }: Result, { notices }: Call): query.Outcome {
  return { tag, rowCount: rowCount ?? text?.lines.length ?? 0, notices };
}

/** After an error, a transaction can only be rolled back. A login to be renewed is not the transaction's error. */
function failBlock({ session }: Caller, error: unknown): never {
  if (session?.block && !hasCode(error, '28000')) session.block.failed = true;
  throw error;
}
