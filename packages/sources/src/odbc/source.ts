import { type ForeignTable, TEXT } from '@colonnade/catalog';
import { type Batch, batchOfColumns, type Kernel } from '@colonnade/kernel';
import { ColonnadeError, groupBy, hasCode, present } from '@colonnade/protocol';
import type { Branch, RemoteDialect } from '@colonnade/sql';
import { converted } from '../conversion.ts';
import { FoundTables } from '../found-tables.ts';
import type { FoundColumn, FoundTable, ServerSource, Visit } from '../source.ts';
import { OdbcConnection } from './connection.ts';
import { type OdbcQuery, odbcDialect, queriesOf } from './dialect.ts';
import type { Engine, ListedColumn } from './engine.ts';
import type { Hosts } from './hosts.ts';
import { MYSQL, MYSQL_PROBE } from './mysql.ts';
import { STANDARD } from './standard.ts';

const BATCH_ROWS = 8192;
const BATCH_CHARACTERS = 2 ** 22;

const tablesOf = (columns: readonly ListedColumn[]): FoundTable<FoundColumn>[] =>
  [...groupBy(columns, ({ table }) => table)].map(([name, own]) => ({ name, columns: own, rows: undefined }));

/** Each query has a connection of its own, and so no snapshot in common with another. */
export class OdbcSource implements ServerSource<OdbcQuery> {
  readonly #visit: Visit;
  readonly #kernel: Kernel;
  readonly #hosts: Hosts;
  readonly #tables: FoundTables<FoundColumn>;
  readonly #open = new Set<OdbcConnection>();
  #engine: Engine | undefined;

  constructor(visit: Visit, kernel: Kernel, hosts: Hosts) {
    this.#visit = visit;
    this.#kernel = kernel;
    this.#hosts = hosts;
    this.#tables = new FoundTables(visit.locate);
  }

  prepare(tables: readonly ForeignTable[], signal: AbortSignal): Promise<(number | undefined)[]> {
    return this.#tables.learn(tables, (schema, names) => this.#describe(schema, names, signal));
  }

  dialect(): RemoteDialect {
    return odbcDialect(present(this.#engine), this.#tables);
  }

  splits(branch: Branch): OdbcQuery[] {
    return queriesOf(branch, present(this.#engine), this.#tables);
  }

  async *read(query: OdbcQuery, _alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    const from = query.types.map(() => TEXT);
    const environment = { ...this.#visit.environment, timeZone: 'UTC' };
    for await (const texts of this.#texts(query, signal))
      yield* converted(
        batchOfColumns(from, texts),
        { from, to: query.types, kernel: this.#kernel, environment },
        signal,
      );
  }

  async list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined> {
    const tables = await this.#describe(schema, [undefined], signal);
    return tables.length > 0 ? tables : undefined;
  }

  close(): void {
    for (const connection of this.#open) connection.close();
  }

  /** The library gives each row as an array of values, so here alone TypeScript must touch them all. */
  async *#texts({ sql, columns }: OdbcQuery, signal: AbortSignal): AsyncGenerator<(string | null)[][]> {
    const [{ setup, text }, connection] = [present(this.#engine), this.#connect()];
    const empty = (): (string | null)[][] => columns.map(() => []);
    let [texts, count, characters] = [empty(), 0, 0];
    try {
      if (setup) await connection.ask({ kind: 'query', sql: setup }, signal);
      for await (const { rows, described } of connection.rows(sql, signal)) {
        for (const [at, column] of columns.entries()) {
          for (const { [at]: cell = null } of rows) {
            const value = cell === null ? null : text(cell, column, described[at]);
            if (value?.includes('\0')) throw new ColonnadeError('22021', `column "${column.name}" has a zero byte`);
            texts[at]?.push(value);
            characters += value?.length ?? 0;
          }
        }
        count += rows.length;
        if (count < BATCH_ROWS && characters < BATCH_CHARACTERS) continue;
        yield texts;
        [texts, count, characters] = [empty(), 0, 0];
      }
      if (count > 0) yield texts;
    } finally {
      connection.close();
    }
  }

  async #describe(
    schema: string,
    names: readonly (string | undefined)[],
    signal: AbortSignal,
  ): Promise<FoundTable<FoundColumn>[]> {
    const connection = this.#connect();
    try {
      this.#engine ??= await connection.ask({ kind: 'query', sql: MYSQL_PROBE }, signal).then(
        () => MYSQL,
        (error: unknown) => (hasCode(error, 'HV000', '42703') ? STANDARD : Promise.reject(error)),
      );
      const tables: FoundTable<FoundColumn>[] = [];
      for (const name of names) {
        const columns = await present(this.#engine).columns(connection, { schema, ...(name && { name }) }, signal);
        tables.push(...tablesOf(columns));
      }
      return tables;
    } finally {
      connection.close();
    }
  }

  #connect(): OdbcConnection {
    const connection = new OdbcConnection(this.#visit.login, this.#hosts);
    this.#open.add(connection);
    return connection;
  }
}
