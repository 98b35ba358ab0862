import {
  type ClusterState,
  type Database,
  OBJECT_IDS,
  Rights,
  type Role,
  type Table,
  type Value,
} from '@colonnade/catalog';
import { RemoteSites } from '@colonnade/executor';
import type { Chunk } from '@colonnade/kernel';
import type { DistributedPlan } from '@colonnade/planner';
import { ColonnadeError, present } from '@colonnade/protocol';
import { type Branch, type ColumnMaker, columnMaker, type Environment, type ListStaging } from '@colonnade/sql';
import type { Transaction } from '@colonnade/transaction';
import { searchPath } from '../names/search-path.ts';
import { checkMixedReplicas } from '../queries/fingerprints.ts';
import { setWithin } from '../queries/processes/set-within.ts';
import { withSequenceValues } from '../queries/sequences/values.ts';
import { type Authority, authorityFor } from '../session/authority.ts';
import type { Request, StatementContext, SystemRelation } from '../session/contexts.ts';
import type { Process } from '../session/process.ts';
import { checkRelayed } from '../session/relayed.ts';
import type { RunningQuery } from '../session/running-queries.ts';
import type { Services } from '../session/services.ts';
import type { Session, SessionSettings } from '../session/session.ts';
import type { Stages } from '../session/stages.ts';
import type { StatementLocks } from '../session/statement-locks.ts';
import { serverVersion } from '../settings/driver-settings.ts';
import type { Features } from '../statements/features.ts';
import { systemChunk } from '../statements/system-chunk.ts';

/** What it takes to start a statement. */
export interface CallServices extends Services {
  readonly features: Features;
}

export interface StatementStart {
  readonly user: Role;
  readonly database: Database;
  readonly session: Session | undefined;
  readonly process: Process;
  readonly transaction: Transaction;
  /** The latest state, which may be past the transaction's snapshot. */
  readonly head: ClusterState;
  readonly running: RunningQuery;
  readonly request: Request;
  readonly stages: Stages;
  readonly locks: StatementLocks | undefined;
  /** The role that it runs as, in place of the session's. */
  readonly owner?: { readonly role: Role; readonly askedBy: Role };
}

/** All that one statement runs with: who asks, where, and at which snapshot. */
export class OpenStatement implements StatementContext {
  readonly systemTables: readonly SystemRelation[];
  readonly worker: Services['worker'];
  readonly logDisks: Services['logDisks'];
  readonly counters: Services['counters'];
  readonly positions: ClusterState['positions'];
  readonly node: string;
  readonly services: CallServices;
  readonly start: StatementStart;
  readonly user: Role;
  readonly askedBy: Role | undefined;
  readonly database: Database;
  readonly session: Session | undefined;
  readonly process: Process;
  readonly processes: Services['processes'];
  readonly locks: StatementLocks | undefined;
  readonly settings: SessionSettings;
  readonly transaction: Transaction;
  readonly running: RunningQuery;
  readonly request: Request;
  readonly stages: Stages;
  readonly signal: AbortSignal;
  readonly actor: Role;
  readonly owner: Role;
  readonly authority: Authority;
  readonly rights: Rights;
  readonly environment: Environment;
  readonly remotes: RemoteSites;
  readonly newColumn: ColumnMaker = columnMaker();
  readonly notices: string[] = [];
  readsMoment = false;
  lists: ListStaging | undefined;

  constructor(services: CallServices, start: StatementStart) {
    const { session, transaction, running, owner } = start;
    this.start = start;
    this.services = services;
    this.systemTables = services.features.systemTables;
    this.worker = services.worker;
    this.logDisks = services.logDisks;
    this.counters = services.counters;
    this.positions = start.head.positions;
    this.node = services.worker.peers.self;
    this.database = start.database;
    this.session = session;
    this.process = start.process;
    this.locks = start.locks;
    this.processes = services.processes;
    this.settings = session?.settings ?? {};
    this.transaction = transaction;
    transaction.user = start.user.name;
    this.running = running;
    this.request = start.request;
    this.stages = start.stages;
    this.signal = running.signal;
    this.authority = authorityFor(transaction, start.head);
    const user =
      owner?.role ?? (this.settings.user === undefined ? start.user : this.#chosenUser(start.user, this.settings.user));
    this.user = user;
    this.askedBy = owner?.askedBy;
    this.actor = owner || this.settings.role === undefined ? user : this.#chosenRole(this.settings.role);
    this.owner = (this.actor === user && !owner && this.#roleOfUser(user.defaultRole)) || this.actor;
    this.rights = new Rights(this.authority, this.actor);
    const ofThisMoment = <T>(value: T): T => {
      this.readsMoment = true;
      return value;
    };
    const now = BigInt(session?.block?.startedAt ?? running.startedAt) * 1000n;
    const catalog = services.features.systemCatalog(this);
    this.environment = {
      get now() {
        return ofThisMoment(now);
      },
      get statementStart() {
        return ofThisMoment(BigInt(running.startedAt) * 1000n);
      },
      process: () => ofThisMoment(start.process.id),
      timeZone: this.settings.timeZone ?? 'UTC',
      defaultCollation: this.database.collation,
      database: this.database.name,
      schema: searchPath(this)[0]?.name ?? null,
      sessionUser: (this.askedBy ?? user).name,
      currentUser: this.actor.name,
      currentRole: this.owner.name,
      // Clients such as SQLAlchemy read the release that they should expect from this text.
      version: `PostgreSQL ${serverVersion(services.version)}`,
      get catalog() {
        return ofThisMoment(catalog);
      },
    };
    const reading = { actor: this.actor, environment: this.environment, via: [...this.via, services.cluster] };
    this.remotes = new RemoteSites(services.sources, () => ({ ...reading, catalog: this.state }), this.signal);
    checkRelayed(this);
  }

  get state(): ClusterState {
    return this.transaction.state;
  }

  async asOwner<T>(role: Role, work: (context: StatementContext) => Promise<T>): Promise<T> {
    const { session, transaction } = this;
    const owner = { role, askedBy: this.askedBy ?? this.user };
    const own = new OpenStatement(this.services, { ...this.start, transaction, owner });
    try {
      return await work(own);
    } finally {
      own.close();
      this.notices.push(...own.notices);
      // What it has done with `set_config` must not outlast it.
      if (session) session.settings = own.settings;
    }
  }

  setWithin(args: readonly Value[]): string {
    return setWithin(this, args);
  }

  head(): Promise<ClusterState> {
    return this.services.transactions.log.head(this.signal);
  }

  systemChunk(key: string, sources: readonly number[]): Promise<Chunk> {
    return systemChunk(this, present(this.services.features.systemTables.find((table) => table.key === key)), sources);
  }

  checkReplicas(mixed: DistributedPlan['mixedReplicas']): Promise<void> {
    return checkMixedReplicas(this, mixed);
  }

  withSequenceValues(query: Branch, state: ClusterState): Promise<Branch> {
    return withSequenceValues(this, query, state);
  }

  identityOf(table: Table): string {
    return `${this.services.cluster}:${table.id}`;
  }

  /** The way that the statement has come, from another cluster. */
  get via(): readonly string[] {
    return this.request.relayed?.via ?? this.session?.via ?? [];
  }

  newId(): Promise<number> {
    return this.services.counters.take(OBJECT_IDS);
  }

  close(): void {
    this.remotes.close();
  }

  #roleOfUser(id: number | undefined): Role | undefined {
    return id !== undefined && new Rights(this.authority, this.user).isMemberOf(id)
      ? this.authority.roles.get(id)
      : undefined;
  }

  #chosenUser(login: Role, id: number): Role {
    const user = login.admin ? this.authority.roles.get(id) : undefined;
    if (user) return user;
    if (this.session) this.session.settings = { ...this.settings, user: undefined, role: undefined };
    throw new ColonnadeError('42501', 'this session may no longer act as the user that it had set');
  }

  /** A role that has been revoked since SET ROLE is forgotten, after one error that says so. */
  #chosenRole(id: number): Role {
    const role = this.#roleOfUser(id);
    if (role) return role;
    if (this.session) this.session.settings = { ...this.settings, role: undefined };
    throw new ColonnadeError('42501', 'the role that this session had set has been revoked or dropped');
  }
}
