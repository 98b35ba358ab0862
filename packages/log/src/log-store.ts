import type { ClusterState, Entry } from '@colonnade/catalog';
import { ColonnadeError, type node } from '@colonnade/protocol';
import type { MemoryLog } from './copy/memory-log.ts';

/** Entries that have yet to commit, and the state that they lead to. */
export interface Tail {
  readonly entries: readonly Entry[];
  readonly encoded: readonly string[];
  readonly state: ClusterState;
}

/** What a back end does for one leader: it makes entries durable, and knows whether there is a successor. */
export interface LogStore {
  /** The committed entries, and the state that they give. */
  readonly file: MemoryLog;
  readonly state: ClusterState;
  /** For the next entries. */
  readonly term: number;
  /** False while entries that were given up may still commit. Any append that succeeds rules them out. */
  readonly settled: boolean;
  /** Some node has commits that this log lacks. */
  readonly disputed: boolean;
  /** Resolves only if, at some moment since the call, no successor had committed anything. */
  confirm(): Promise<void>;
  /** Comes before a batch is made. It may change the term, or throw if no batch could be stored. */
  prepare?(): void;
  /** Throws if the back end could not go on from this state. */
  check?(state: ClusterState): void;
  /** After error 08007 the entries may yet commit. After any other, they never will. */
  append(tail: Tail): Promise<void>;
  /** Brings a committed entry to so many disks, or to all that are up. It holds up no append. */
  spread?(version: number, disks: number): Promise<void>;
  /** Replaces the entries up to a version with a checkpoint. */
  trim(version: number): Promise<void>;
  describe(): Promise<Pick<node.LogStatus, 'followers' | 'etcd'>>;
}

/** As if the node could not be reached: nothing was done, and the leader must be looked for again. */
export function notLeader(name: string, reason?: string): ColonnadeError {
  return new ColonnadeError('08001', `node "${name}" does not keep the commit log${reason ? `: ${reason}` : ''}`);
}

export function outcomeUnknown(cause: ColonnadeError): ColonnadeError {
  if (cause.code === '08007') return cause;
  return new ColonnadeError('08007', `the outcome of the commit is unknown: ${cause.message}`, {
    hint: 'It happens wholly or not at all. Look before you repeat it.',
  });
}
