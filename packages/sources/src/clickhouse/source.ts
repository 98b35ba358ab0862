import type { ForeignTable, SqlType } from '@colonnade/catalog';
import { type Batch, foreignRowReader, type Kernel } from '@colonnade/kernel';
import { ColonnadeError, hasCode } from '@colonnade/protocol';
import type { Branch, RemoteDialect } from '@colonnade/sql';
import type { LRUCache } from 'lru-cache';
import { converted } from '../conversion.ts';
import { FoundTables } from '../found-tables.ts';
import { type FoundTable, type ServerSource, type SqlSplit, sqlSplit, type Visit } from '../source.ts';
import { clickHouseDialect } from './dialect.ts';
import { type ClickHouseHttp, clickHouseError, type Query } from './http.ts';
import { quoteText } from './names.ts';
import { changesAnswers, type Profile, under } from './profile.ts';
import { type ClickHouseColumn, columnOf } from './types.ts';
import { isWide, sentType } from './values.ts';

type ColumnRow = Record<'table' | 'name' | 'type' | 'zone', string>;

type Sizes = ReadonlyMap<string, number>;
export type KnownSizes = LRUCache<string, Sizes>;

/** ClickHouse has no snapshot that several queries could share. */
export class ClickHouseSource implements ServerSource<SqlSplit> {
  readonly #http: ClickHouseHttp;
  readonly #visit: Visit;
  readonly #kernel: Kernel;
  readonly #knownSizes: KnownSizes;
  readonly #tables: FoundTables<ClickHouseColumn>;
  readonly #profile: Profile;

  constructor(http: ClickHouseHttp, profile: Profile, visit: Visit, kernel: Kernel, knownSizes: KnownSizes) {
    this.#profile = profile;
    this.#knownSizes = knownSizes;
    this.#http = http;
    this.#visit = visit;
    this.#kernel = kernel;
    this.#tables = new FoundTables(visit.locate);
  }

  prepare(tables: readonly ForeignTable[], signal: AbortSignal): Promise<(number | undefined)[]> {
    return this.#tables.learn(tables, async (schema, names) => {
      const wanted = `database = ${quoteText(schema)} AND table IN (${names.map(quoteText).join(', ')})`;
      const [found, sizes] = await Promise.all([this.#find(wanted, signal), this.#sizes(wanted, signal)]);
      return found.map((table) => ({ ...table, rows: sizes.get(table.name) }));
    });
  }

  dialect(): RemoteDialect {
    const { modern } = this.#profile;
    const wide = this.#tables.columns.some(({ found, declared }) => isWide(found, declared, modern));
    return clickHouseDialect({ modern, wide }, this.#tables);
  }

  splits(branch: Branch): SqlSplit[] {
    return [sqlSplit(this.dialect(), branch)];
  }

  async *read({ sql, types: to }: SqlSplit, _alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    const from = to.map(sentType);
    const conversion = { from, to, kernel: this.#kernel, environment: this.#visit.environment };
    try {
      for await (const batch of this.#batches(under(this.#profile, sql, 'RowBinary'), from, signal))
        yield* converted(batch, conversion, signal);
    } catch (error) {
      // Our SQL calls `throwIf` only where a number would wrap.
      const wraps = hasCode(error, 'HV000') && error.message.includes('throwIf') && sql.includes('throwIf(');
      throw wraps ? new ColonnadeError('22003', 'a number is out of range for its type') : error;
    }
  }

  async list(schema: string, signal: AbortSignal): Promise<FoundTable[] | undefined> {
    const known = await this.#rows(`SELECT name FROM system.databases WHERE name = ${quoteText(schema)}`, signal);
    if (known.length === 0) return undefined;
    const tables = await this.#find(`database = ${quoteText(schema)}`, signal);
    // What a materialized view stores is read through the view.
    return tables.map((table) => ({ ...table, isPartition: table.name.startsWith('.inner') }));
  }

  close(): void {}

  async *#batches(query: Query, types: readonly SqlType[], signal: AbortSignal): AsyncGenerator<Batch> {
    const read = foreignRowReader('clickhouse', types);
    for await (const bytes of this.#http.query(query, signal)) {
      const { full, rest } = read(bytes);
      if (rest) throw clickHouseError(Buffer.from(rest).toString());
      yield* full;
    }
    const { full, rest } = read(new Uint8Array(), true);
    if (rest?.length) throw new ColonnadeError('08006', 'its result ends in the middle of a row');
    yield* full;
  }

  /** Every statement begins with one of these, so it is here that the server refuses to override a setting. */
  #rows<Row>(sql: string, signal: AbortSignal): Promise<Row[]> {
    const overridden = this.#profile.overridden.map(({ name, value }) => `${name} = ${quoteText(value)}`);
    return this.#http.rows<Row>(under(this.#profile, sql, 'JSONEachRow'), signal).catch((error: unknown) => {
      throw hasCode(error, '55000') && overridden.length > 0 ? changesAnswers(overridden) : error;
    });
  }

  async #find(condition: string, signal: AbortSignal): Promise<FoundTable<ClickHouseColumn>[]> {
    const sql = `SELECT table, name, type, timezone() AS zone FROM system.columns WHERE ${condition}`;
    const tables = new Map<string, ClickHouseColumn[]>();
    for (const { table, name, type, zone } of await this.#rows<ColumnRow>(sql, signal)) {
      tables.set(table, [...(tables.get(table) ?? []), columnOf(name, type, zone, this.#profile.modern)]);
    }
    return [...tables].map(([name, columns]) => ({ name, columns, rows: undefined }));
  }

  /** Known only for MergeTree tables, and only to a user who may read system.parts. */
  async #sizes(condition: string, signal: AbortSignal): Promise<Sizes> {
    const key = JSON.stringify([this.#visit.login, condition]);
    const known = this.#knownSizes.get(key);
    if (known) return known;
    const sql = `SELECT table, sum(rows) AS size FROM system.parts WHERE active AND ${condition} GROUP BY table`;
    const rows = await this.#rows<{ table: string; size: string }>(sql, signal).catch((error: unknown) =>
      hasCode(error, '42501') ? [] : Promise.reject(error),
    );
    const sizes = new Map(rows.map(({ table, size }) => [table, Number(size)]));
    this.#knownSizes.set(key, sizes);
    return sizes;
  }
}
