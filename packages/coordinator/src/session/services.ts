import type { Worker } from '@colonnade/executor';
import type { Sources } from '@colonnade/sources';
import type { Counters, Transactions } from '@colonnade/transaction';
import type { CubePeers } from './cube-peers.ts';
import type { Processes } from './processes.ts';
import type { QueryHistory } from './recording/query-history.ts';
import type { RoleTurns } from './role-turns.ts';
import type { RunningQueries } from './running-queries.ts';

/** What a coordinator is given by the daemon that it runs in. */
export interface Services {
  /** The cluster's id. */
  readonly cluster: string;
  readonly version: string;
  readonly transactions: Transactions;
  readonly counters: Counters;
  readonly worker: Worker;
  readonly sources: Sources;
  readonly cubePeers: CubePeers;
  readonly queries: RunningQueries;
  readonly turns: RoleTurns;
  readonly history: QueryHistory;
  readonly processes: Processes;
  /** Aborts when the node is draining, and takes no new statement outside a transaction. */
  readonly draining: AbortSignal;
  /** How many disks a commit is sure to reach, where the log cannot be made to reach more. */
  readonly logDisks: () => number | undefined;
  /** Encrypts a password for the catalog. */
  readonly seal: (password: string) => string;
  /** The default for sessions. Zero is none. */
  readonly statementTimeoutMs: number;
}
