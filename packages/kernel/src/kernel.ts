import { isMainThread } from 'node:worker_threads';
import { type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, cancelled, type node, present } from '@colonnade/protocol';
import { type NativeDatabase, type NativeQuery, native } from './addon.ts';
import type { Batch } from './arrow/messages.ts';
import type { Field } from './arrow/schema.ts';
import { withHeader } from './batch.ts';
import { chunkOf } from './chunk.ts';
import { Connection } from './connection.ts';
import { nearestType } from './describe.ts';
import { readProfile } from './duckdb/profile.ts';
import { type KernelOptions, lockingStatements, openingSettings } from './duckdb/settings.ts';
import type { Sender } from './exchange/sender.ts';
import { exitWithin } from './exit-within.ts';
import { type Input, nativeInput } from './input.ts';
import { typeCode } from './native-types.ts';
import { SharedMemory } from './shared-memory.ts';
import { textsOf } from './values.ts';

export interface KernelQuery {
  /** Reads input i as `colonnade_input(i)`, whose columns are c0, c1, ... */
  readonly sql: string;
  readonly inputs: readonly Input[];
  readonly output: readonly SqlType[];
  /** Its budget in bytes, beyond which it spills. Queries that run together pool theirs. */
  readonly memoryLimit?: number | undefined;
  /** A row's part is the one of `slots` at its keys' hash slot. Without this it is 0. */
  readonly partition?: { readonly keys: readonly number[]; readonly slots: readonly number[] } | undefined;
  /** It is given all the rows, inside the kernel, and the caller gets no batch. The caller finishes it. */
  readonly sender?: Sender | undefined;
  /** Once this aborts, its own thread takes only the time that other threads leave, and a little more. */
  readonly yielding?: AbortSignal | undefined;
  /** If given, operators are counted and timed, and it is told the result once the last row has been taken. */
  readonly onProfile?: ((profile: node.OperatorProfile | undefined) => void) | undefined;
}

const MAX_IDLE_CONNECTIONS = 32;
/** What a thread's batches took stays in its own arena once they are freed, where no other thread can use it. */
const TRIM_INTERVAL_MS = 3000;
const EXIT_WAIT_MS = 2000;

/** An in-memory DuckDB that runs SQL over Arrow buffers. */
export class Kernel {
  private readonly database: NativeDatabase;
  private readonly connections = new Set<Connection>();
  private readonly idle: Connection[] = [];
  private readonly memory: SharedMemory;
  private readonly trimming = setInterval(() => void native((addon) => addon.trim()), TRIM_INTERVAL_MS).unref();
  private closed = false;

  private constructor(database: NativeDatabase, { memoryLimit, queryMemory = memoryLimit }: KernelOptions) {
    this.memory = new SharedMemory(memoryLimit, queryMemory);
    this.database = database;
    process.on('exit', this.exit);
  }

  static async open(options: KernelOptions): Promise<Kernel> {
    const kernel = new Kernel(await native((addon) => addon.open(openingSettings(options))), options);
    const connection = kernel.acquire();
    try {
      for (const statement of lockingStatements(options)) await connection.execute(statement);
    } catch (error) {
      await kernel.close();
      throw error;
    }
    kernel.release(connection);
    return kernel;
  }

  /** Streams batches of about 1 MB, working one ahead of the consumer. An abort frees the query, pulled or not. */
  async *run(query: KernelQuery, signal: AbortSignal): AsyncGenerator<Batch & { part: number }> {
    signal.throwIfAborted();
    const connection = this.acquire();
    const abort = (): void => void this.discard(connection, signal.reason);
    signal.addEventListener('abort', abort);
    const giveWay = (): void => connection.giveWay();
    query.yielding?.addEventListener('abort', giveWay);
    try {
      await this.memory.enter(connection, query.memoryLimit);
      if (query.yielding?.aborted) giveWay();
      if (query.onProfile) await connection.startProfiling();
      let pending = connection.start(nativeQuery(query), query.memoryLimit);
      for (let done = false; !done; ) {
        const step = await pending;
        done = step.done;
        if (!done) {
          pending = connection.fetch();
          // The error is thrown when the consumer comes for it, if it ever does.
          pending.catch(() => {});
        }
        for (const batch of step.batches) {
          yield { ...withHeader(batch), part: batch.part };
          connection.throwIfClosed();
        }
      }
      query.onProfile?.(readProfile(await connection.profile(), query.sql));
    } finally {
      signal.removeEventListener('abort', abort);
      query.yielding?.removeEventListener('abort', giveWay);
      this.memory.leave(query.memoryLimit);
      this.release(connection);
    }
  }

  /** The bytes that all queries hold now. */
  memoryUsed(): number {
    if (this.closed) return 0;
    const connection = this.acquire();
    const bytes = connection.memoryUsed();
    this.release(connection);
    return bytes;
  }

  /** A query's columns, each with the nearest SQL type. To run the query, cast them to those types. */
  async describe(sql: string): Promise<Field[]> {
    const output = [TEXT, TEXT];
    const query = { sql: `SELECT column_name, column_type FROM (DESCRIBE ${sql})`, inputs: [], output };
    const fields: Field[] = [];
    for await (const batch of this.run(query, new AbortController().signal)) {
      const [names = [], types = []] = chunkOf(batch, output).columns.map(textsOf);
      fields.push(...names.map((name, index) => ({ name: present(name), type: nearestType(present(types[index])) })));
    }
    return fields;
  }

  /** Queries that are still open fail. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.connections].map((connection) => this.discard(connection, shuttingDown())));
    this.stop();
    process.off('exit', this.exit);
  }

  /** A thread that is slow to heed its interrupt must not keep the process alive. */
  private readonly exit = (status: number): void => {
    if (isMainThread) exitWithin(EXIT_WAIT_MS, status);
    this.stop();
  };

  private stop(): void {
    this.closed = true;
    clearInterval(this.trimming);
    for (const connection of this.connections) connection.stop();
    native((addon) => addon.close(this.database));
  }

  private acquire(): Connection {
    if (this.closed) throw shuttingDown();
    const connection = this.idle.pop() ?? new Connection(this.database);
    this.connections.add(connection);
    return connection;
  }

  private release(connection: Connection): void {
    if (connection.reusable && this.idle.length < MAX_IDLE_CONNECTIONS) this.idle.push(connection);
    else void this.discard(connection, cancelled());
  }

  private async discard(connection: Connection, reason: unknown): Promise<void> {
    await connection.close(reason);
    this.connections.delete(connection);
  }
}

function shuttingDown(): ColonnadeError {
  return new ColonnadeError('57P01', 'terminating the query because the node is shutting down');
}

function nativeQuery({ sql, inputs, output, partition, sender }: KernelQuery): NativeQuery {
  return {
    sql,
    inputs: inputs.map(nativeInput),
    output: output.map(typeCode),
    keys: partition?.keys ?? [],
    parts: partition?.slots ?? [],
    sender: sender?.handle,
  };
}
