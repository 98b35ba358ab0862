import type { RemoteTable } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import { type Branch, COLONNADE_DIALECT, printPlan, type RemoteDialect, typesOf } from '@colonnade/sql';
import type { Source, SqlSplit } from '../source.ts';
import type { Conversation, TableDescription } from './conversation.ts';
import { checkUnchanged, type RemoteLocation } from './remote-columns.ts';

/** The database of some remote tables. Their columns were compared at CREATE, so it is asked nothing until it is read. */
export class RemoteSource implements Source<SqlSplit> {
  readonly #conversation: Conversation;
  readonly #described = new Map<number, Promise<TableDescription>>();

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  dialect(): RemoteDialect {
    return COLONNADE_DIALECT;
  }

  describe(table: RemoteLocation, follow: boolean, signal: AbortSignal): Promise<TableDescription> {
    return this.#conversation.describe({ schema: table.remoteSchema, name: table.remoteName }, follow, signal);
  }

  /** Throws if the table is no longer what it was at CREATE. */
  async versionOf(table: RemoteTable, signal: AbortSignal): Promise<string | undefined> {
    const described = this.#described.get(table.id) ?? this.describe(table, false, signal);
    this.#described.set(table.id, described);
    return checkUnchanged(table, await described).version;
  }

  async splits(branch: Branch, signal: AbortSignal): Promise<SqlSplit[]> {
    const { sql, inputs } = printPlan(branch, 'colonnade');
    const tables = inputs.flatMap((input) =>
      input.kind === 'scan' && input.table.kind === 'remote' ? [input.table] : [],
    );
    await Promise.all(tables.map((table) => this.versionOf(table, signal)));
    return [{ sql, types: typesOf(branch) }];
  }

  read(split: SqlSplit, _alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    return this.#conversation.read(split, signal);
  }

  close(): void {
    this.#conversation.close();
  }
}

/** Whatever keeps us out of a remote database is a refused connection, so that a replica of its table may stand in. */
export function refusal(error: unknown): unknown {
  if (!(error instanceof ColonnadeError) || error.code.startsWith('08') || error.code === '42P17') return error;
  return new ColonnadeError('08004', error.message, { detail: error.detail });
}
