import type { RemoteTable } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import { checkUnchanged, type Source, type SourceOpener, sourceName, type TableDescription } from '@colonnade/sources';
import { type Branch, printPlan } from '@colonnade/sql';

/** The remote databases that one statement reads, each under one snapshot. None is contacted until it is needed. */
export class RemoteSites {
  /** The sites that could not be reached. */
  readonly lost = new Set<string>();
  readonly #open: SourceOpener;
  readonly #signal: AbortSignal;
  readonly #sources = new Map<string, Promise<Source>>();
  readonly #descriptions = new Map<number, Promise<TableDescription>>();

  constructor(open: SourceOpener, signal: AbortSignal) {
    this.#open = open;
    this.#signal = signal;
  }

  siteOf(table: RemoteTable): string {
    return sourceName(table);
  }

  /** Throws if the table is no longer what it was at CREATE. */
  describe(table: RemoteTable): Promise<TableDescription> {
    const description =
      this.#descriptions.get(table.id) ??
      this.#source(table)
        .then((source) => source.describe(table, false, this.#signal))
        .then((found) => checkUnchanged(table, found))
        .catch((error: unknown) => this.#fail(table, error));
    this.#descriptions.set(table.id, description);
    return description;
  }

  async *run(branch: Branch, signal: AbortSignal): AsyncGenerator<Batch> {
    const { sql, inputs } = printPlan(branch, 'colonnade');
    const tables = inputs.flatMap((input) =>
      input.kind === 'scan' && input.table.kind === 'remote' ? [input.table] : [],
    );
    const [first] = tables;
    if (!first) throw new ColonnadeError('XX000', 'internal error: a remote fragment reads no remote table');
    await Promise.all(tables.map((table) => this.describe(table)));
    const types = branch.columns.map(({ type }) => type);
    try {
      yield* (await this.#source(first)).run(sql, types, signal);
    } catch (error) {
      this.#fail(first, error);
    }
  }

  close(): void {
    for (const source of this.#sources.values()) source.then((opened) => opened.close()).catch(() => {});
  }

  #source(table: RemoteTable): Promise<Source> {
    const name = sourceName(table);
    const source = this.#sources.get(name) ?? this.#open(table, this.#signal);
    this.#sources.set(name, source);
    return source;
  }

  #fail(table: RemoteTable, error: unknown): never {
    if (hasCode(error, '08001', '08003', '08004', '08006', '08007')) this.lost.add(sourceName(table));
    throw error;
  }
}
