import { type ClusterState, type Database, OBJECT_IDS, Rights, type Role, type Table } from '@colonnade/catalog';
import { RemoteSites } from '@colonnade/executor';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError, type query } from '@colonnade/protocol';
import { type ColumnMaker, columnMaker, type Environment, type ListStaging, type Statement } from '@colonnade/sql';
import type { Transaction } from '@colonnade/transaction';
import { searchPath } from '../names/search-path.ts';
import { serverVersion } from '../settings/driver-settings.ts';
import { systemCatalog } from '../system/postgres/system-catalog.ts';
import { findSystemTable } from '../system/system-tables.ts';
import { type Authority, authorityFor } from './authority.ts';
import { checkRelayed } from './relayed.ts';
import type { RunningQuery } from './running-queries.ts';
import type { Services } from './services.ts';
import type { Session, SessionSettings } from './session.ts';
import type { Stages } from './stages.ts';

export interface Request extends query.Query {
  /** If the caller has parsed the text already. */
  readonly statement?: Statement;
  /** Is told the columns of the result before anything is committed, and may refuse them. */
  readonly onFields?: (fields: readonly Field[]) => void;
}

export interface StatementStart {
  readonly user: Role;
  readonly database: Database;
  readonly session: Session | undefined;
  readonly transaction: Transaction;
  /** The latest state, which may be past the transaction's snapshot. */
  readonly head: ClusterState;
  readonly running: RunningQuery;
  readonly request: Request;
  readonly stages: Stages;
}

/** All that one statement runs with: who asks, where, and at which snapshot. */
export class StatementContext {
  readonly services: Services;
  readonly user: Role;
  readonly database: Database;
  readonly session: Session | undefined;
  readonly settings: SessionSettings;
  readonly transaction: Transaction;
  readonly running: RunningQuery;
  readonly request: Request;
  readonly stages: Stages;
  readonly signal: AbortSignal;
  /** Whose privileges apply: the user, unless SET ROLE has chosen another. */
  readonly actor: Role;
  /** Who owns what the statement creates. */
  readonly owner: Role;
  /** What privileges are judged by. */
  readonly authority: Authority;
  readonly rights: Rights;
  readonly environment: Environment;
  readonly remotes: RemoteSites;
  readonly newColumn: ColumnMaker = columnMaker();
  readonly notices: string[] = [];
  /** Whether what has been bound has the time in it, or anything of the system catalog, and so must not be kept. */
  readsMoment = false;
  lists: ListStaging | undefined;

  constructor(services: Services, start: StatementStart) {
    const { user, session, transaction, running } = start;
    this.services = services;
    this.user = user;
    this.database = start.database;
    this.session = session;
    this.settings = session?.settings ?? {};
    this.transaction = transaction;
    this.running = running;
    this.request = start.request;
    this.stages = start.stages;
    this.signal = running.signal;
    this.authority = authorityFor(transaction, start.head);
    this.actor = this.settings.role === undefined ? user : this.#chosenRole(this.settings.role);
    this.owner = (this.actor === user && this.#roleOfUser(user.defaultRole)) || this.actor;
    this.rights = new Rights(this.authority, this.actor);
    const ofThisMoment = <T>(value: T): T => {
      this.readsMoment = true;
      return value;
    };
    const now = BigInt(session?.block?.startedAt ?? running.startedAt) * 1000n;
    const catalog = systemCatalog(this);
    this.environment = {
      get now() {
        return ofThisMoment(now);
      },
      get statementStart() {
        return ofThisMoment(BigInt(running.startedAt) * 1000n);
      },
      timeZone: this.settings.timeZone ?? 'UTC',
      database: this.database.name,
      schema: searchPath(this)[0]?.name ?? null,
      sessionUser: user.name,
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

  hasSystemTable(schema: string, name: string): boolean {
    return findSystemTable(name, schema) !== undefined;
  }

  /** How other clusters know a table of this one. */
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

  requireAdmin(action: string): void {
    if (!this.rights.admin) throw new ColonnadeError('42501', `permission denied: only an admin may ${action}`);
  }

  close(): void {
    this.remotes.close();
  }

  #roleOfUser(id: number | undefined): Role | undefined {
    return id !== undefined && new Rights(this.authority, this.user).actsAs(id)
      ? this.authority.roles.get(id)
      : undefined;
  }

  /** A role that has been revoked since SET ROLE is forgotten, after one error that says so. */
  #chosenRole(id: number): Role {
    const role = this.#roleOfUser(id);
    if (role) return role;
    if (this.session) this.session.settings = { ...this.settings, role: undefined };
    throw new ColonnadeError('42501', 'the role that this session had set has been revoked or dropped');
  }
}
