// A publisher as its subscriber sees it, whether it is Colonnade or PostgreSQL.

import type {
  Applied,
  History,
  Mirror,
  Progress,
  PublishedName,
  SubscribedTable,
  Subscription,
} from '@colonnade/catalog';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { postgresError } from '@colonnade/sources';
import type { Change, SentTable } from '../apply/sent-change.ts';
import type { Definer } from '../mirror/definer.ts';
import type { Doubts } from '../mirror/doubts.ts';
import type { Shapes } from '../mirror/shapes.ts';

export interface SlotRequest {
  readonly slot: string;
  readonly publications: readonly string[];
  readonly tables: readonly PublishedName[];
  readonly copy: boolean;
  /** The ids of tables that are let go of, and whose changes must all have been read. */
  readonly leaving: readonly number[];
}

export interface NewSlot {
  readonly origin: string;
  readonly position: string;
  readonly history?: History;
  readonly tables: readonly SubscribedTable[];
}

/** Asked before each delivery. */
export interface Pace {
  /** The most of the publisher's commits that it may have. */
  readonly commits: number;
  /** Whether successive changes to a row may come as one. */
  readonly merge: boolean;
}

/** Some whole commits of the publisher, or a first copy. One that has no change says that all is well. */
export interface Delivery {
  readonly firstCopy: boolean;
  readonly pinnedBytes: number;
  readonly changes?: AsyncIterable<Change> | undefined;
  /** Changes definitions in the same transaction, and has the changes applied in the midst of that. */
  define?(definer: Definer, applyChanges: () => Promise<void>): Promise<void>;
  /** Known once the changes have been read. `more` says that the publisher has others ready. */
  outcome(): Applied & { readonly history?: History; readonly mirror?: Mirror; readonly more: boolean };
  /** If the changes have failed: the position of the one commit that is to blame, where that is known. */
  readonly culprit?: (() => string | undefined) | undefined;
}

export interface Publisher {
  /** Has no password in it. */
  readonly name: string;
  listTables(publications: readonly string[]): Promise<readonly SentTable[]>;
  /** For create_tables. `locale` is its database's, unless that sorts by code point. */
  describe(publications: readonly string[]): Promise<Shapes & { readonly locale: string | undefined }>;
  /** Whether a row that is removed before a table's first copy is fetched would leave no trace. */
  losesUncopiedRows(publications: readonly string[]): Promise<boolean>;
  createSlot(request: SlotRequest): Promise<NewSlot>;
  refreshSlot(request: SlotRequest, old: Subscription, progress: Progress): Promise<readonly SubscribedTable[]>;
  /** False if it has no such slot. */
  dropSlot(subscription: Subscription, progress: Progress): Promise<boolean>;
  /** Asking for the next delivery tells the publisher that the last is durable here. */
  follow(subscription: Subscription, progress: Progress, pace: () => Pace, doubts: Doubts): AsyncGenerator<Delivery>;
  close(): Promise<void>;
}

/** The signal ends whatever the publisher is then doing. */
export type OpenPublisher = (sealedConnection: string, signal: AbortSignal) => Promise<Publisher>;

export function unreadChanges(): ColonnadeError {
  return new ColonnadeError('55006', 'a table that is no longer published may have changes that have not been read', {
    hint: 'Let the subscription catch up first. To give them up, use ALTER SUBSCRIPTION … SET PUBLICATION.',
  });
}

/** A server that is down, starting or busy needs nobody to mend it. A refused login does. */
export function isPassing({ code }: { readonly code: string }): boolean {
  return (
    (code.startsWith('08') && code !== '08004' && code !== '08P01') ||
    code.startsWith('57') ||
    ['40001', '53000', '53300', '55006'].includes(code)
  );
}

/** A server that turns everyone away for now, as one does that is starting or has no leader, has not refused the login. */
export function loginError(thrown: unknown): never {
  if (!(thrown instanceof ColonnadeError && thrown.cause && isPassing(postgresError(thrown.cause)))) throw thrown;
  throw new ColonnadeError('08001', thrown.message, { detail: thrown.detail, hint: thrown.hint });
}

/** Says whose error it is. Two codes are changed, which would make our own client log in again, or try again. */
export function publisherError(name: string, thrown: unknown): ColonnadeError {
  const { code, message, detail, hint } = toColonnadeError(thrown);
  const shown = code.startsWith('28') ? '08004' : code === '40001' ? '55006' : code;
  return new ColonnadeError(shown, `publisher ${name}: ${message}`, { detail, hint });
}
