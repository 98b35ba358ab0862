import { ColonnadeError, present } from '@colonnade/protocol';
import { type RecordBatch, Schema, Table, type TypeMap } from 'apache-arrow';
import { type ArrowMessage, decodeBatch, decodeSchema } from './arrow/decode.ts';
import { encodeBatches } from './arrow/encode.ts';
import { canReadTwice, type Rows, toBatches } from './arrow/rows.ts';
import type { Route } from './connection/route.ts';
import { Cubes } from './cubes.ts';
import { type InsertOptions, type InsertSource, runInsert } from './insert.ts';
import { type Row, rowsOf } from './row-objects.ts';
import { type MdxOptions, type Outcome, type ResultMessage, runStatement, type StatementOptions } from './statement.ts';
import type { Value } from './values.ts';

const DEFAULT_MAX_BYTES = 256 * 2 ** 20;

export interface QueryOptions extends StatementOptions {
  /** The largest result to hold in memory: 256 MiB by default. */
  readonly maxBytes?: number | undefined;
}

// biome-ignore lint/suspicious/noExplicitAny: Arrow's own default, under which rows may be read by any column name
type AnyColumns = any;

/** The calls that a database and a session share. */
export class Queryable {
  readonly cubes: Cubes = new Cubes(this);
  protected readonly route: Route;
  protected readonly onNotice: StatementOptions['onNotice'];

  constructor(route: Route, onNotice: StatementOptions['onNotice']) {
    this.route = route;
    this.onNotice = onNotice;
  }

  /** Runs one statement, and gives its whole result. */
  query<Columns extends TypeMap = AnyColumns>(
    sql: string,
    parameters: readonly Value[] = [],
    options: QueryOptions = {},
  ): Promise<Table<Columns>> {
    return this.#whole(sql, parameters, options, false);
  }

  async #whole(
    sql: string,
    parameters: readonly Value[],
    options: QueryOptions,
    distinctNames: boolean,
  ): Promise<Table> {
    const { maxBytes = DEFAULT_MAX_BYTES } = options;
    const limited = { ...this.#withDefaults(options), limits: { maxBytes, distinctNames } };
    const batches: RecordBatch[] = [];
    let schema: Schema | undefined;
    let bytes = 0;
    const forget = (): void => {
      batches.length = 0;
      bytes = 0;
    };
    for await (const message of runStatement(this.route, sql, parameters, limited, forget)) {
      if (message.kind === 'schema') schema = decodeSchema(message.header);
      if (message.kind !== 'batch') continue;
      bytes += message.body.length;
      if (bytes > maxBytes) {
        throw new ColonnadeError('54000', `the result is larger than maxBytes (${maxBytes} bytes)`, {
          hint: 'Read it batch by batch with stream(), or raise maxBytes.',
        });
      }
      batches.push(decodeBatch(present(schema), message));
    }
    return new Table(schema ?? new Schema(), batches);
  }

  /** Runs an MDX query. The result has a column for each level on ROWS, and then one for each tuple on COLUMNS. */
  mdx<Columns extends TypeMap = AnyColumns>(
    text: string,
    options: MdxOptions & QueryOptions = {},
  ): Promise<Table<Columns>> {
    return this.query(text, [], { ...this.#withDefaults(options), mdx: options });
  }

  /** The server sends no faster than the loop reads, and leaving the loop cancels the statement. */
  async *stream<Columns extends TypeMap = AnyColumns>(
    sql: string,
    parameters: readonly Value[] = [],
    options: StatementOptions = {},
  ): AsyncGenerator<RecordBatch<Columns>> {
    let schema: Schema | undefined;
    for await (const message of this.streamRaw(sql, parameters, options)) {
      if (message.kind === 'schema') schema = decodeSchema(message.header);
      if (message.kind === 'batch') yield decodeBatch(present(schema), message);
    }
  }

  /** As `query`, but gives an object for each row, in which no value has lost a digit. */
  async rows<Shape extends object = Row>(
    sql: string,
    parameters: readonly Value[] = [],
    options: Omit<QueryOptions, 'textValues'> = {},
  ): Promise<Shape[]> {
    const { batches } = await this.#whole(sql, parameters, { ...this.#withDefaults(options), textValues: true }, true);
    return batches.flatMap(rowsOf) as Shape[];
  }

  /** As `stream`, but gives the objects of `rows`, one at a time. */
  async *streamRows<Shape extends object = Row>(
    sql: string,
    parameters: readonly Value[] = [],
    options: Omit<StatementOptions, 'textValues'> = {},
  ): AsyncGenerator<Shape> {
    const limited = {
      ...this.#withDefaults(options),
      textValues: true,
      limits: { maxBytes: Infinity, distinctNames: true },
    };
    for await (const batch of this.stream(sql, parameters, limited)) yield* rowsOf(batch) as Shape[];
  }

  /** As `stream`, but gives the Arrow IPC messages as they arrive, and then the outcome. */
  streamRaw(
    sql: string,
    parameters: readonly Value[] = [],
    options: StatementOptions = {},
  ): AsyncGenerator<ResultMessage> {
    return runStatement(this.route, sql, parameters, this.#withDefaults(options));
  }

  /** Runs one statement for its effect. */
  async execute(sql: string, parameters: readonly Value[] = [], options: StatementOptions = {}): Promise<Outcome> {
    let outcome: Outcome | undefined;
    for await (const message of runStatement(this.route, sql, parameters, this.#withDefaults(options), () => {})) {
      if (message.kind !== 'outcome') continue;
      const { kind: _, ...rest } = message;
      outcome = rest;
    }
    return present(outcome);
  }

  /** Inserts all the rows or none. `table` is written as in SQL, and columns match by name. */
  insert(table: string, rows: Rows, options: InsertOptions = {}): Promise<Outcome> {
    const source = { messages: () => encodeBatches(toBatches(rows)), canReadTwice: canReadTwice(rows) };
    return this.#insert(table, source, options);
  }

  /** As `insert`, but a row replaces the one that has its primary key. */
  upsert(table: string, rows: Rows, options: Omit<InsertOptions, 'create' | 'upsert'> = {}): Promise<Outcome> {
    return this.insert(table, rows, { ...this.#withDefaults(options), upsert: true });
  }

  /** As `insert`, from Arrow IPC messages: a schema, then its batches. */
  insertRaw(
    table: string,
    messages: AsyncIterable<ArrowMessage> | Iterable<ArrowMessage>,
    options: InsertOptions = {},
  ): Promise<Outcome> {
    return this.#insert(table, { messages: () => messages, canReadTwice: Array.isArray(messages) }, options);
  }

  async #insert(table: string, source: InsertSource, options: InsertOptions): Promise<Outcome> {
    // An expired token or a dead host has to be found before any of such a source is used up.
    if (!source.canReadTwice) await this.execute('', [], { signal: options.signal });
    return runInsert(this.route, table, source, this.#withDefaults(options));
  }

  #withDefaults<Options extends StatementOptions>(options: Options): Options {
    // An AbortController serves as options, and a spread would not copy its signal.
    return { ...options, signal: options.signal, onNotice: options.onNotice ?? this.onNotice };
  }
}
