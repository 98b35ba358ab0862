import type { SqlType } from '@colonnade/catalog';
import type { Session } from '@colonnade/client';
import { ArrowImporter, type Batch, type Field, type Kernel } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  coerce,
  columnMaker,
  type Environment,
  type Plan,
  parseTypeName,
  printPlan,
  quoteIdentifier,
} from '@colonnade/sql';
import { type RemoteLogin, type RemoteName, type Source, sourceName, type TableDescription } from './source.ts';

interface Context {
  readonly login: RemoteLogin;
  readonly environment: Environment;
  readonly kernel: Kernel;
}

/** A read-only transaction on another Colonnade cluster, reached as any client would reach it. */
export class RemoteCluster implements Source {
  readonly #session: Session;
  readonly #context: Context;

  private constructor(session: Session, context: Context) {
    this.#session = session;
    this.#context = context;
  }

  static async begin(session: Session, context: Context, signal: AbortSignal): Promise<RemoteCluster> {
    const { timeZone } = context.environment;
    try {
      if (timeZone !== 'UTC') await session.execute(`SET TIME ZONE ${quoteIdentifier(timeZone)}`, [], { signal });
      await session.execute('BEGIN READ ONLY', [], { signal });
      return new RemoteCluster(session, context);
    } catch (error) {
      await session.close();
      throw error;
    }
  }

  async describe(table: RemoteName, follow: boolean, signal: AbortSignal): Promise<TableDescription> {
    const { columns, version } = await this.#session
      .describeTable({ schema: table.remoteSchema, name: table.remoteName, follow }, signal)
      .catch((error: unknown) => this.#fail(error, signal));
    return { columns: columns.map(({ name, type }) => ({ name, type: parseTypeName(type) })), version };
  }

  async *run(sql: string, types: readonly SqlType[], signal: AbortSignal): AsyncGenerator<Batch> {
    let importer: ArrowImporter | undefined;
    try {
      for await (const message of this.#session.streamRaw(sql, [], { signal })) {
        if (message.kind === 'schema') importer = new ArrowImporter(message.header);
        const chunk = message.kind === 'batch' && present(importer).read(message.header, message.body);
        if (!chunk) continue;
        const { fields } = present(importer);
        const { sql, columns } = this.#conversion(fields, types);
        const input = {
          types: columns.map((position) => present(fields[position]).type),
          chunks: [{ chunk, columns }],
        };
        yield* this.#context.kernel.run({ sql, inputs: [input], output: types, timeZone: 'UTC' }, signal);
      }
    } catch (error) {
      this.#fail(error, signal);
    }
  }

  close(): void {
    void this.#session.close();
  }

  /** From values as a client gets them to values as the kernel holds them. */
  #conversion(fields: readonly Field[], types: readonly SqlType[]): { sql: string; columns: number[] } {
    const newColumn = columnMaker();
    const received = fields.map(({ name, type }) => newColumn(name, type));
    const sources = received.map((_, position) => position);
    const items = types.map((type, position) => ({
      column: newColumn('', type),
      expression: coerce(present(received[position]), type, 'explicit', this.#context.environment),
    }));
    const plan: Plan = { kind: 'project', items, input: { kind: 'provided', name: '', columns: received, sources } };
    return { sql: printPlan({ plan, columns: items.map(({ column }) => column) }, 'kernel').sql, columns: sources };
  }

  #fail(error: unknown, signal: AbortSignal): never {
    signal.throwIfAborted();
    if (!(error instanceof ColonnadeError)) throw error;
    const code = error.code.startsWith('28') ? '08004' : error.code;
    const { detail, hint } = error;
    throw new ColonnadeError(code, `remote database ${sourceName(this.#context.login)}: ${error.message}`, {
      detail,
      hint,
    });
  }
}
