import type { ForeignTable, Options, Server, TableStatistics } from '@colonnade/catalog';
import type { Batch, Field } from '@colonnade/kernel';
import { type DistributedPlan, operatorsIn, type Site } from '@colonnade/planner';
import { ColonnadeError, groupBy, hasCode, present, unsupported } from '@colonnade/protocol';
import {
  type Access,
  type Endpoint,
  type Export,
  type ExportRequest,
  type ExternalTable,
  type FoundTable,
  type Reading,
  type RemoteLocation,
  type Source,
  type Sources,
  SPLITS_REFUSED,
  sourceError,
  type TableDescription,
} from '@colonnade/sources';
import type { Branch, RemoteDialect, Scan } from '@colonnade/sql';
import type { DividedScan } from './split-shares.ts';
import { tablesSentWhole } from './whole-reads.ts';

/** For a first plan, which only shows the tables that are read. */
const NOT_YET_KNOWN: RemoteDialect = {
  computes: ({ kind }) => kind === 'column',
  runs: ({ kind }) => kind === 'project' || kind === 'union',
  print: () => '',
  fixed: 'not yet known',
};

/** To read so few rows on each node costs less than an exchange does. */
const MOST_WHOLE_ROWS = 20_000;

interface Visited {
  readonly endpoint: Endpoint;
  readonly rows: Map<number, number | undefined>;
  /** The tables that its source, once prepared, would leave to the data nodes, and those that it has been let to. */
  readonly large: Set<number>;
  readonly split: Set<number>;
  /** By table, that of its largest scan. */
  readonly largest: Map<number, DividedScan>;
  /** By table and bounds. */
  readonly divided: Map<string, Promise<DividedScan>>;
  dialect: RemoteDialect;
  /** The calls that have not ended, or that the end of the statement cut short. */
  unfinished: number;
  queue?: string | undefined;
}

/** The sources that one statement reads. None is contacted until a plan needs it. */
export class RemoteSites {
  /** The sites that could not be reached. */
  readonly lost = new Set<string>();
  readonly #sources: Sources;
  readonly #reading: () => Reading;
  readonly #signal: AbortSignal;
  /** By the name of an endpoint. Several may have turned out to be one. */
  readonly #visited = new Map<string, Visited>();
  readonly #opened = new Map<Visited, Promise<Source>>();

  constructor(sources: Sources, reading: () => Reading, signal: AbortSignal) {
    this.#sources = sources;
    this.#reading = reading;
    this.#signal = signal;
  }

  siteOf(table: ExternalTable): Site {
    const { endpoint, dialect } = this.#visit(table);
    return { kind: 'remote', name: endpoint.name, dialect };
  }

  rowsOf(table: ExternalTable): number | undefined {
    return this.#visit(table).rows.get(table.id);
  }

  hasSplits(table: ForeignTable): boolean {
    const { endpoint, split } = this.#visit(table);
    return endpoint.hasSplits === true || split.has(table.id);
  }

  statisticsOf(table: ForeignTable): TableStatistics | undefined {
    return this.#visit(table).largest.get(table.id)?.statistics;
  }

  isReadWhole(table: ForeignTable): boolean {
    const { endpoint, largest } = this.#visit(table);
    const divided = endpoint.hasSplits ? largest.get(table.id) : undefined;
    return divided?.splits.length === 1 && divided.statistics.rows <= MOST_WHOLE_ROWS;
  }

  /** The same scan has the same splits throughout the statement. */
  divide(scan: Scan): Promise<DividedScan> {
    const table = scan.table as ForeignTable;
    const { bounds } = present(scan.splits);
    const site = this.#visit(table);
    const key = JSON.stringify([table.id, bounds], (_, value: unknown) =>
      Object(value) === value ? value : [String(value), typeof value].join(),
    );
    const divided =
      site.divided.get(key) ??
      this.#call(site, async (source) => ({
        ...present(await source.divide?.(table, bounds, this.#signal)),
        access: present(site.endpoint.access?.()),
        timeZone: this.#reading().environment.timeZone,
      }));
    site.divided.set(key, divided);
    return divided;
  }

  infer(server: Server, options: Options): Promise<Field[]> {
    const reading = this.#reading();
    const endpoint = this.#sources.server(server, reading.actor, reading);
    return this.#once(endpoint, async (source) => present(await source.infer?.(options, this.#signal)));
  }

  /** `write` has the nodes write the rows. If anything fails, what they wrote is removed. */
  async export<Written extends { readonly files: readonly string[] }>(
    server: Server,
    request: ExportRequest,
    write: (record: { access: Access; work: Export['work'] }) => Promise<Written>,
  ): Promise<Written> {
    const reading = this.#reading();
    const endpoint = this.#sources.server(server, reading.actor, reading);
    const begun = await this.#once(endpoint, (source) => {
      return (
        source.beginExport?.(request, this.#signal) ?? Promise.reject(unsupported(`COPY to a ${server.wrapper} server`))
      );
    });
    try {
      const written = await write({ access: present(endpoint.access?.()), work: begun.work });
      await begun.commit(written.files, this.#signal).catch((error: unknown) => this.#fail(endpoint, error));
      return written;
    } catch (error) {
      await begun.abandon();
      throw error;
    }
  }

  /** Differs whenever the rows may. Undefined if the source cannot tell. */
  versionOf(table: ExternalTable): Promise<string | undefined> {
    return this.#call(this.#visit(table), async (source) => source.versionOf?.(table, this.#signal));
  }

  /** With `origin`, it also fails if the table leads back to that one, or to another on the statement's route. */
  describe(table: RemoteLocation, origin?: string): Promise<TableDescription> {
    const { environment, via } = this.#reading();
    const endpoint = this.#sources.remote(table, { environment, via: origin ? via.with(-1, origin) : via });
    return this.#once(endpoint, (source) => source.describe(table, origin !== undefined, this.#signal));
  }

  list(server: Server, schema: string): Promise<FoundTable[]> {
    const reading = this.#reading();
    return this.#once(this.#sources.server(server, reading.actor, reading), async (source) => {
      const tables = await source.list(schema, this.#signal);
      if (tables) return tables;
      throw new ColonnadeError('HV00Q', `schema "${schema}" is not present`);
    });
  }

  /** Learns what the plan's sources hold and can compute. True if the plan was made without knowing. */
  async prepare(plan: DistributedPlan): Promise<boolean> {
    const learnt = await Promise.all([this.#prepareSites(plan), this.#prepareSplits(plan)]);
    return learnt.includes(true) || this.#splitLargeTables(plan);
  }

  /** Gives tables back to their servers, if the error is that a node could not read one. True if there were any. */
  forgoSplits(error: unknown): boolean {
    const sites = [...this.#visited.values()];
    if (!hasCode(error, SPLITS_REFUSED) || sites.every(({ split }) => split.size === 0)) return false;
    for (const { large, split } of sites) for (const tables of [large, split]) tables.clear();
    return true;
  }

  #splitLargeTables(plan: DistributedPlan): boolean {
    if ([...this.#visited.values()].every(({ large }) => large.size === 0)) return false;
    const tables = tablesSentWhole(plan).filter((table) => this.#visit(table).large.delete(table.id));
    for (const table of tables) this.#visit(table).split.add(table.id);
    return tables.length > 0;
  }

  /** A table that is scanned several times is taken to be as large as the largest of its scans. */
  async #prepareSplits({ fragments }: DistributedPlan): Promise<boolean> {
    if (this.#visited.size === 0) return false;
    const fresh = fragments
      .flatMap(({ plan }) => operatorsIn(plan))
      .flatMap((plan) => (plan.kind === 'scan' && plan.splits ? plan : []))
      .filter(({ table }) => !this.statisticsOf(table as ForeignTable));
    const learn = async (scan: Scan): Promise<void> => {
      const divided = await this.divide(scan);
      const { rows } = divided.statistics;
      const site = this.#visit(scan.table as ForeignTable);
      if (rows < (site.largest.get(scan.table.id)?.statistics.rows ?? 0)) return;
      site.largest.set(scan.table.id, divided);
      site.rows.set(scan.table.id, rows);
    };
    await Promise.all(fresh.map(learn));
    return fresh.length > 0;
  }

  async #prepareSites({ fragments }: DistributedPlan): Promise<boolean> {
    const fresh = fragments
      .flatMap(({ sites, plan }) => (sites[0]?.kind === 'remote' ? operatorsIn(plan) : []))
      .flatMap((plan) => (plan.kind === 'scan' ? [plan.table as ExternalTable] : []))
      .filter((table) => !this.#visit(table).endpoint.dialect && !this.#visit(table).rows.has(table.id));
    const bySite = (): [Visited, ExternalTable[]][] => [...groupBy(fresh, (table) => this.#visit(table))];
    await Promise.all(bySite().map(([site]) => this.#call(site, async ({ queue }) => this.#enqueue(site, queue))));
    const sites = bySite().map(([site, tables]) => ({
      queue: site.queue ?? '',
      prepare: () => this.#call(site, (source) => this.#learn(site, source, tables)),
    }));
    // Every statement queues in the same order, so no two can wait for each other.
    const inTurn = async (): Promise<void> => {
      for (const site of sites.filter(({ queue }) => queue).sort((a, b) => (a.queue < b.queue ? -1 : 1)))
        await site.prepare();
    };
    await Promise.all([inTurn(), ...sites.filter(({ queue }) => !queue).map((site) => site.prepare())]);
    return fresh.length > 0;
  }

  async *run({ name }: Site, branch: Branch, alone: boolean, signal: AbortSignal): AsyncGenerator<Batch> {
    const site = present(this.#visited.get(name));
    site.unfinished++;
    try {
      const source = await this.#open(site);
      const splits = present(await source.splits?.(branch, this.#signal));
      for (const split of splits) yield* present(source.read?.(split, alone && splits.length === 1, signal));
    } catch (error) {
      signal.throwIfAborted();
      this.#fail(site.endpoint, error);
    } finally {
      if (!this.#signal.aborted) site.unfinished--;
    }
  }

  /** A statement that was cancelled, or ran out of time, says which sources it was still reading. */
  explain(error: unknown): unknown {
    const labels = [...new Set(this.#visited.values())].flatMap((site) => (site.unfinished ? site.endpoint.label : []));
    if (!hasCode(error, '57014') || !this.#signal.aborted || labels.length === 0) return error;
    return new ColonnadeError(error.code, `${error.message}, while reading from ${labels.join(' and ')}`);
  }

  close(): void {
    for (const source of this.#opened.values()) source.then((opened) => opened.close()).catch(() => {});
  }

  #visit(table: ExternalTable): Visited {
    const endpoint = this.#sources.endpointOf(table, this.#reading());
    const { name, dialect = NOT_YET_KNOWN } = endpoint;
    const site = this.#visited.get(name) ?? {
      endpoint,
      rows: new Map(),
      large: new Set(),
      split: new Set(),
      largest: new Map(),
      divided: new Map(),
      dialect,
      unfinished: 0,
    };
    this.#visited.set(name, site);
    return site;
  }

  #open(site: Visited): Promise<Source> {
    const source = this.#opened.get(site) ?? site.endpoint.open(this.#signal);
    this.#opened.set(site, source);
    return source;
  }

  async #call<T>(site: Visited, work: (source: Source) => Promise<T>): Promise<T> {
    site.unfinished++;
    try {
      return await work(await this.#open(site));
    } catch (error) {
      return this.#fail(site.endpoint, error);
    } finally {
      if (!this.#signal.aborted) site.unfinished--;
    }
  }

  #once<Opened extends Source, T>(endpoint: Endpoint<Opened>, ask: (source: Opened) => Promise<T>): Promise<T> {
    const asking = endpoint.open(this.#signal).then((source) => ask(source).finally(() => source.close()));
    return asking.catch((error: unknown) => this.#fail(endpoint, error));
  }

  /** Two sites in one queue become one, or the statement could wait there for itself. */
  #enqueue(site: Visited, queue: string | undefined): void {
    const first = queue && [...this.#visited.values()].find((other) => other.queue === queue);
    if (first) this.#visited.set(site.endpoint.name, first);
    else site.queue = queue;
  }

  async #learn(site: Visited, source: Source, tables: readonly ExternalTable[]): Promise<void> {
    const rows = await source.prepare?.(tables, this.#signal);
    for (const [position, { id }] of tables.entries()) site.rows.set(id, rows?.[position]);
    for (const table of tables) if (table.kind === 'foreign' && source.hasSplits?.(table)) site.large.add(table.id);
    site.dialect = present(source.dialect?.());
  }

  #fail(endpoint: Endpoint, error: unknown): never {
    this.#signal.throwIfAborted();
    const named = sourceError(endpoint, error);
    if (hasCode(named, '08001', '08003', '08004', '08006', '08007')) this.lost.add(endpoint.name);
    throw named;
  }
}
