import { typeName } from '@colonnade/catalog';
import type { ArrowMessage } from '@colonnade/client';
import type { Inbox } from '@colonnade/executor';
import { ArrowImporter } from '@colonnade/kernel';
import { inTurns, query } from '@colonnade/protocol';
import {
  bindQuery,
  LONGEST_PLAIN_TEXT,
  parseLongStatement,
  parseTableName,
  type SelectStatement,
  type Statement,
  type TableName,
} from '@colonnade/sql';
import { Call } from './calls/call.ts';
import { InsertStream, type OpenRows } from './calls/insert-stream.ts';
import type { CallServices } from './calls/open-statement.ts';
import { prepare } from './calls/prepare.ts';
import { recordCall } from './calls/record-call.ts';
import { runStatement } from './calls/run-statement.ts';
import { StatementEvents } from './calls/statement-events.ts';
import { checkNoCycle } from './definitions/members/cycles.ts';
import { type DatabaseObjects, listObjects } from './names/list-objects.ts';
import { requireSelectable } from './names/lookup.ts';
import { bindContext } from './names/relations.ts';
import { parametersOf } from './queries/arrow-parameters.ts';
import { versionOf } from './queries/fingerprints.ts';
import { readyForLists } from './queries/long-lists.ts';
import { parseOnce } from './queries/parse.ts';
import { readyForPast } from './queries/past-moments.ts';
import { forClient } from './queries/run-query.ts';
import type { Caller } from './session/caller.ts';
import { type ClientSession, ownSession } from './session/client-session.ts';
import type { Request, StatementContext } from './session/contexts.ts';
import type { Prepared } from './session/prepared-statements.ts';
import { catalogVersionOf, estimatedRows } from './session/relayed.ts';
import { chargeParsing, startTimeout } from './session/timeout.ts';

/** What clients can ask of a node. */
export class Coordinator {
  readonly events: StatementEvents = new StatementEvents();
  readonly #services: CallServices;

  constructor(services: CallServices) {
    this.#services = services;
  }

  /** Yields the schema and batches of the result, if there is one, and then the outcome. */
  async *run(caller: Caller, request: Request): AsyncGenerator<ArrowMessage | query.Outcome> {
    const watch = this.events.watch();
    let call: Call | undefined;
    let { statement } = request;
    try {
      statement ??= await this.parse(caller, request);
      const { features } = this.#services;
      call = new Call(this.#services, caller, request, this.#listed(statement, request.sql), statement);
      watch.kind = features.descriptorOf(statement).traffic;
      const result = yield* runStatement(features, call, statement);
      if (result.rows) yield* [{ header: result.rows.schema, body: new Uint8Array() }, ...result.rows.batches];
      await call.checkReturned();
      await call.releaseLocks();
      yield call.outcome(result);
    } catch (error) {
      watch.error = error;
      call?.failed(error);
      await call?.releaseLocks();
      if (caller.session) this.fail(caller.session, error);
      throw error;
    } finally {
      call?.close();
      watch.end();
      if (statement && (!call?.isOwn || watch.error !== undefined))
        recordCall(this.#services, caller, { sql: request.sql, statement, running: call?.running, error: watch.error });
    }
  }

  async parse(caller: Caller, request: Pick<Request, 'sql' | 'mdx'>): Promise<Statement> {
    try {
      return await this.#parse(caller, request);
    } catch (error) {
      recordCall(this.#services, caller, { sql: request.sql, error });
      throw error;
    }
  }

  /** A long text is parsed in turns, as a call that can time out or be cancelled. */
  async #parse(caller: Caller, { sql, mdx }: Pick<Request, 'sql' | 'mdx'>): Promise<Statement> {
    if (mdx) return { kind: 'mdx', text: sql, totals: mdx.totals, explain: mdx.explain };
    if (sql.length <= LONGEST_PLAIN_TEXT) return parseOnce(sql, this.#services.features);
    // Until it has been parsed, nothing tells whether it holds a password.
    const call = new Call(this.#services, caller, query.Query.create(), 'a long statement that is being parsed');
    const startedAt = performance.now();
    const parsing = parseLongStatement(sql, this.#services.features.readers);
    const statement = await inTurns(parsing, call.signal).finally(() => call.close());
    chargeParsing(statement, performance.now() - startedAt);
    return statement;
  }

  writes(statement: Statement): boolean {
    return this.#services.features.writes(statement);
  }

  /** Whether it begins or ends a transaction block. */
  delimits(statement: Statement): boolean {
    return this.#services.features.descriptorOf(statement).delimits ?? false;
  }

  /** Before a statement that was sent with others, and so shares a transaction with them, unless it begins or ends one. */
  joinStatements(session: ClientSession, statement: Statement): void {
    if (statement.kind !== 'empty' && !this.delimits(statement)) ownSession(session).beginImplicit();
  }

  /** Throws the error, after failing the session's transaction if it is one that does so. */
  fail(session: ClientSession, error: unknown): never {
    return ownSession(session).fail(error);
  }

  /** Its client has been told of an error, so its transaction can only be rolled back. */
  abortBlock(session: ClientSession): void {
    ownSession(session).abortBlock();
  }

  /** For rows that a client's cursor keeps. */
  newInbox(allowance: number): Inbox {
    return this.#services.worker.newInbox(allowance);
  }

  /** For a caller that keeps time itself. Gives the function that stops the clock. */
  startTimeout(session: ClientSession, statement: Statement | undefined, abort: (reason: unknown) => void): () => void {
    return startTimeout(this.#services.statementTimeoutMs, session, statement, abort);
  }

  /** Binds a statement without running it. A parameter whose type is '', or is not given, takes it from its use. */
  async prepare(
    caller: Caller,
    sql: string,
    parameterTypes: readonly string[],
    statement: Statement,
  ): Promise<Prepared> {
    return this.#inCall(
      caller,
      this.#listed(statement, sql),
      (call) => prepare(this.#services.features, sql, statement, parameterTypes, () => call.context()),
      { statement },
    );
  }

  insert(
    caller: Caller,
    command: query.Insert,
    schema: Uint8Array,
    batches: AsyncIterable<ArrowMessage>,
  ): Promise<query.Outcome> {
    const stream = () =>
      new InsertStream({ ...command, table: parseTableName(command.table) }, () => ({ schema, batches }));
    return this.#insert(caller, command.table, stream);
  }

  /** An insert of rows whose form depends on the table's columns. It reads those at the snapshot that it writes at. */
  copy(caller: Caller, table: TableName, open: OpenRows): Promise<query.Outcome> {
    return this.#insert(caller, table.name, () => new InsertStream({ table }, open));
  }

  #insert(caller: Caller, table: string, start: () => InsertStream): Promise<query.Outcome> {
    const insert = async (call: Call): Promise<query.Outcome> => {
      const stream = start();
      return call.outcome(
        await call.write(async (context) => {
          await call.takeTurn(context);
          return stream.run(context);
        }),
      );
    };
    return this.#inCall(caller, `INSERT INTO ${table} (from the client)`, insert, { watched: 'write' });
  }

  describe(caller: Caller, { schema, name, follow }: query.DescribeTableRequest): Promise<query.TableDescription> {
    return this.#read(caller, `DESCRIBE ${schema}.${name}`, async (context) => {
      const table = requireSelectable(context, { schema, name });
      if (follow) await checkNoCycle(context, table);
      const columns = table.columns.map((column) => ({ name: column.name, type: typeName(column.type) }));
      return {
        columns,
        version: versionOf(context, table),
        catalog: catalogVersionOf(context),
        rows: estimatedRows(context, table),
      };
    });
  }

  /** The schema that `run` would send, which can depend on the values of the parameters. */
  resultSchema(caller: Caller, request: query.Query, statement: SelectStatement): Promise<Uint8Array> {
    return this.#read(
      caller,
      request.sql,
      async (context) => {
        await readyForPast(context);
        await readyForLists(context, statement);
        return forClient(context, bindQuery(statement.query, bindContext(context))).schema;
      },
      request,
      statement,
    );
  }

  listObjects(caller: Caller): Promise<DatabaseObjects> {
    return this.#read(caller, 'a listing of the catalog', listObjects);
  }

  /** The rows of a client's Arrow stream, as parameters. A stream with no columns stands for one row of none. */
  async *parameterRows(
    caller: Caller,
    schema: Uint8Array,
    batches: AsyncIterable<ArrowMessage>,
  ): AsyncGenerator<query.Parameter[]> {
    const importer = new ArrowImporter(schema);
    const { fields } = importer;
    if (fields.length === 0) yield [];
    for await (const { header, body } of batches) {
      const chunk = fields.length > 0 && importer.read(header, body);
      if (chunk) yield* await this.#read(caller, 'parameters', (context) => parametersOf(context, fields, chunk));
    }
  }

  #listed(statement: Statement, sql: string): string {
    return this.#services.features.descriptorOf(statement).listed?.(statement) ?? sql;
  }

  /** `label` is what sys.queries shows. */
  async #read<T>(
    caller: Caller,
    label: string,
    work: (context: StatementContext) => T | Promise<T>,
    request = query.Query.create(),
    statement?: Statement,
  ): Promise<T> {
    return this.#inCall(caller, label, async (call) => work(await call.context()), { request, statement });
  }

  /** Opens and ends each call that has one reply. One that is `watched` counts as a statement. */
  async #inCall<T>(
    caller: Caller,
    label: string,
    work: (call: Call) => Promise<T>,
    {
      request = query.Query.create(),
      watched,
      statement,
    }: { request?: query.Query; watched?: 'write'; statement?: Statement } = {},
  ): Promise<T> {
    const call = new Call(this.#services, caller, request, label, statement);
    const watch = watched && this.events.watch(watched);
    let failure: unknown;
    try {
      return await call.inTurn(() => work(call));
    } catch (error) {
      failure = error;
      if (watch) watch.error = error;
      call.failed(error);
      throw error;
    } finally {
      call.close();
      watch?.end();
      // A statement that is refused as it is prepared never comes to be run.
      if (watched || (statement && failure !== undefined))
        recordCall(this.#services, caller, {
          sql: label,
          statement,
          kind: watched,
          running: call.running,
          error: failure,
        });
    }
  }
}
