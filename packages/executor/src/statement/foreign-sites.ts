import { type Catalog, type ForeignTable, mappingFor, type Role, type Server } from '@colonnade/catalog';
import type { Batch } from '@colonnade/kernel';
import type { Site } from '@colonnade/planner';
import { ColonnadeError, groupBy, hasCode, present } from '@colonnade/protocol';
import { type ForeignSource, serverError } from '@colonnade/sources';
import type { Branch, RemoteDialect } from '@colonnade/sql';

export interface ForeignContext {
  catalog(): Catalog;
  /** Whose user mappings are used, but under a view. */
  readonly actor: Role;
  open(server: Server, role: Role): Promise<ForeignSource>;
  readonly signal: AbortSignal;
}

/** For a first plan, which only shows the tables that are read. */
const NOT_YET_KNOWN: RemoteDialect = {
  computes: ({ kind }) => kind === 'column',
  runs: ({ kind }) => kind === 'project' || kind === 'union',
  print: () => '',
  fixed: 'not yet known',
};

interface Visited {
  readonly server: Server;
  readonly role: Role;
  readonly rows: Map<number, number | undefined>;
  dialect: RemoteDialect;
  /** The calls that have not ended, or that the end of the statement cut short. */
  unfinished: number;
  source?: Promise<ForeignSource>;
  queue?: string | undefined;
}

/** The foreign servers that one statement reads. None is contacted until a plan needs it. */
export class ForeignSites {
  readonly #context: ForeignContext;
  readonly #onLost: (site: string) => void;
  readonly #visited = new Map<string, Visited>();
  /** The sites that have turned out to be another. */
  readonly #same = new Map<string, string>();

  constructor(context: ForeignContext, onLost: (site: string) => void) {
    this.#context = context;
    this.#onLost = onLost;
  }

  /** A server is one site for each login with which it is read. */
  siteOf(table: ForeignTable): Site {
    const { actor } = this.#context;
    const catalog = this.#context.catalog();
    const server = present(catalog.servers.get(table.server));
    const role = catalog.roles.get(table.reader ?? actor.id) ?? actor;
    const mapping = mappingFor(server, role.id);
    const isActors = role.id === actor.id || (mapping?.user !== undefined && mapping === mappingFor(server, actor.id));
    const own = `server ${server.name}${isActors ? '' : ` for ${role.name}`}`;
    const name = this.#same.get(own) ?? own;
    const visited = this.#visited.get(name) ?? { server, role, rows: new Map(), dialect: NOT_YET_KNOWN, unfinished: 0 };
    this.#visited.set(name, visited);
    return { kind: 'remote', name, dialect: visited.dialect };
  }

  has(site: Site): boolean {
    return this.#visited.has(site.name);
  }

  rowsOf(table: ForeignTable): number | undefined {
    return this.#visited.get(this.siteOf(table).name)?.rows.get(table.id);
  }

  /** Asks the servers about those of the tables that are new. True if there were any, so that a plan is out of date. */
  async prepare(tables: readonly ForeignTable[]): Promise<boolean> {
    const fresh = tables.filter((table) => !this.#visited.get(this.siteOf(table).name)?.rows.has(table.id));
    const bySite = (): [string, ForeignTable[]][] => [...groupBy(fresh, (table) => this.siteOf(table).name)];
    await Promise.all(bySite().map(([name]) => this.#call(name, (visited) => this.#open(name, visited))));
    const sites = bySite().map(([name, own]) => ({
      queue: this.#visited.get(name)?.queue ?? '',
      prepare: () => this.#call(name, (visited) => this.#prepare(visited, own)),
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
    const visited = present(this.#visited.get(name));
    visited.unfinished++;
    try {
      yield* (await present(visited.source)).run(branch, alone, signal);
    } catch (error) {
      signal.throwIfAborted();
      this.#fail(name, error);
    } finally {
      if (!this.#context.signal.aborted) visited.unfinished--;
    }
  }

  /** A statement that was cancelled, or ran out of time, says which servers it was still reading. */
  explain(error: unknown): unknown {
    const names = [...this.#visited.values()].flatMap(({ server, unfinished }) =>
      unfinished > 0 ? `server "${server.name}"` : [],
    );
    if (!hasCode(error, '57014') || !this.#context.signal.aborted || names.length === 0) return error;
    return new ColonnadeError(error.code, `${error.message}, while reading from ${names.join(' and ')}`);
  }

  close(): void {
    for (const { source } of this.#visited.values()) source?.then((opened) => opened.close()).catch(() => {});
  }

  async #call(name: string, work: (visited: Visited) => Promise<void>): Promise<void> {
    const visited = present(this.#visited.get(name));
    visited.unfinished++;
    await work(visited).catch((error: unknown) => this.#fail(name, error));
    visited.unfinished--;
  }

  /** Two sites in one queue become one, or the statement could wait there for itself. */
  async #open(name: string, visited: Visited): Promise<void> {
    visited.source ??= this.#context.open(visited.server, visited.role);
    const { queue } = await visited.source;
    const [first] = (queue && [...this.#visited].find(([, other]) => other.queue === queue)) || [];
    if (first === undefined) visited.queue = queue;
    else this.#same.set(name, first);
  }

  async #prepare(visited: Visited, tables: readonly ForeignTable[]): Promise<void> {
    const source = await present(visited.source);
    const rows = await source.prepare(tables, this.#context.signal);
    for (const [position, { id }] of tables.entries()) visited.rows.set(id, rows[position]);
    visited.dialect = source.dialect();
  }

  #fail(name: string, error: unknown): never {
    this.#context.signal.throwIfAborted();
    const named = serverError(present(this.#visited.get(name)).server, error);
    if (hasCode(named, '08001', '08003', '08004', '08006', '08007')) this.#onLost(name);
    throw named;
  }
}
