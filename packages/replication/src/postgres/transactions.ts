import { present } from '@colonnade/protocol';
import type { Change } from '../apply/sent-change.ts';
import type { Pace } from '../subscribe/publisher.ts';
import { EnteringRows } from './entering-rows.ts';
import type { Lookups } from './lookups.ts';
import { formatLsn } from './lsn.ts';
import { PendingRows } from './pending-rows.ts';
import type { Begin, Message, Relation, RowMessage } from './pgoutput.ts';
import type { Followed, Relations } from './relations.ts';
import { sizeOf } from './row-keys.ts';
import type { WalStream } from './wal-stream.ts';

/** Pending rows are applied at this size. */
const PENDING_SIZE = 8 * 2 ** 20;
/** A delivery takes no further transaction after this long. */
const DELIVERY_MS = 2000;

export interface Reading {
  readonly stream: WalStream;
  readonly relations: Relations;
  readonly lookups: Lookups;
  /** The position of a commit whose changes are passed over. */
  readonly skip: string | undefined;
}

/** Reads PostgreSQL's transactions as changes to the subscribed tables. */
export class Transactions {
  /** All before it has been read. */
  position: bigint;
  /** The latest that has begun. */
  last: Begin | undefined;
  readonly #reading: Reading;
  readonly #pending = new Map<number, PendingRows>();
  readonly #entering = new EnteringRows();
  #size = 0;
  #isOpen = false;
  #skips = false;
  /** The first of the latest delivery. */
  #first: Begin | undefined;

  constructor(reading: Reading, position: bigint) {
    this.#reading = reading;
    this.position = position;
  }

  /** The position of the commit that a failure of the latest delivery is due to, if that is known. */
  get culprit(): string | undefined {
    const begin = this.#entering.failed ?? (this.#first === this.last ? this.#first : undefined);
    return begin && formatLsn(begin.lsn);
  }

  /** Whether a transaction begins in time. */
  async begins(waitMs: number): Promise<boolean> {
    const { stream } = this.#reading;
    for (const until = performance.now() + waitMs; !this.#isOpen; ) {
      const message = stream.next();
      if (message) this.#note(message);
      else if (performance.now() >= until) return false;
      else await stream.fill(until - performance.now());
    }
    this.#first = this.last;
    return true;
  }

  /**
   * The transaction that has begun, those that are there by the time it has been read, and those that its rows need.
   * With `end`, all that commit before that position.
   */
  async *changes({ commits, merge }: Pace, end = 0n): AsyncGenerator<Change> {
    const { stream, relations, lookups } = this.#reading;
    const until = performance.now() + DELIVERY_MS;
    const goesOn = (taken: number): boolean => taken < commits && stream.hasMore && performance.now() < until;
    for (let taken = 0; this.#isOpen || !this.#entering.isEmpty || this.position < end || goesOn(taken); ) {
      const message = stream.next();
      if (!message) await stream.fill(DELIVERY_MS);
      else if (message.kind === 'begin' && this.position < end && message.lsn >= end && this.#entering.isEmpty) {
        stream.unread();
        this.position = end;
      } else if (message.kind === 'insert' || message.kind === 'update' || message.kind === 'delete') {
        relations.noteChange(message);
        if (!this.#wanted(message.relation)) continue;
        const table = relations.known(message.relation) ?? (await relations.lookUp(message.relation, lookups));
        if (table.refusal && message.kind !== 'insert') throw table.refusal;
        const rest = this.#entering.take(table, relations.fitted(message), present(this.last));
        if (rest && this.#mustFlush(table, rest, merge)) yield* this.#flush();
        if (rest) this.#add(table, rest);
      } else if (message.kind === 'truncate') yield* this.#truncate(message.relations);
      else {
        if (message.kind === 'relation') {
          await relations.verify(present(this.last));
          yield* this.#flush();
        }
        if (message.kind === 'commit') taken++;
        this.#note(message);
      }
      if (!this.#isOpen && !this.#entering.isEmpty) yield* this.#enter();
    }
    yield* this.#flush();
  }

  #note(message: Message): void {
    if (message.kind === 'begin') {
      this.last = message;
      this.#isOpen = true;
      this.#skips = formatLsn(message.lsn) === this.#reading.skip;
    } else if (message.kind === 'relation') this.#reading.relations.define(message.relation);
    else if (message.kind === 'commit' || (message.kind === 'keepalive' && !this.#isOpen)) {
      this.#isOpen = false;
      if (message.lsn > this.position) this.position = message.lsn;
    }
  }

  #wanted(id: number): Relation | undefined {
    return this.#skips ? undefined : this.#reading.relations.wanted(id, present(this.last).lsn);
  }

  *#truncate(ids: readonly number[]): Generator<Change> {
    this.#reading.relations.noteChange();
    yield* this.#flush();
    for (const table of ids.flatMap((id) => this.#wanted(id) ?? [])) {
      this.#entering.truncate(table.id);
      yield { kind: 'truncate', table };
    }
  }

  async *#enter(): AsyncGenerator<Change> {
    for await (const [table, row] of this.#entering.completed(this.position, this.#reading.lookups)) {
      const message = { kind: 'insert' as const, relation: table.id, row };
      if (this.#mustFlush(table, message, true)) yield* this.#flush();
      this.#add(table, message);
    }
  }

  #mustFlush(table: Followed, message: RowMessage, merge: boolean): boolean {
    const pending = this.#pending.get(table.id);
    if (this.#size > PENDING_SIZE) return true;
    if (!pending) return false;
    if (pending.table !== table || pending.repeats(message)) return true;
    return (!merge || table.keyInDoubt) && pending.meets(message);
  }

  #add(table: Followed, message: RowMessage): void {
    const pending = this.#pending.get(table.id) ?? new PendingRows(table);
    this.#pending.set(table.id, pending);
    pending.add(message);
    this.#size += sizeOf(message.kind === 'delete' ? message.old : message.row);
  }

  *#flush(): Generator<Change> {
    for (const pending of this.#pending.values()) yield* pending.changes();
    this.#pending.clear();
    this.#size = 0;
  }
}
