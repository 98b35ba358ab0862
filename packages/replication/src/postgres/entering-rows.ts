import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import { currentRows } from './current-rows.ts';
import type { Lookups } from './lookups.ts';
import { type Begin, type RowMessage, type Tuple, UNCHANGED } from './pgoutput.ts';
import type { Followed } from './relations.ts';
import { type Key, keyOf, leftOut, newValues, oldKey, sizeOf } from './row-keys.ts';

const MAX_HELD_SIZE = 256 * 2 ** 20;
const KEYS_PER_QUERY = 100;

interface Held {
  readonly relation: Followed;
  readonly values: Tuple;
  /** The transaction that it entered in, and the id of the last that changed it. */
  readonly entered: Begin;
  readonly xid: number;
  /** What the publisher had under its key, once that has been read. */
  readonly current?: Key | 'nothing' | undefined;
}

/**
 * An update that brings a row into a row filter comes as an insert, without the large values that it left alone. Those
 * are read from the publisher, which may have changed the row since. So the row is held back, and its changes are
 * followed here, until the stream has reached the moment of that read.
 */
export class EnteringRows {
  /** The transaction whose row could not be completed. */
  failed: Begin | undefined;
  readonly #held = new Map<string, Held>();
  #size = 0;
  #readAt = 0n;

  get isEmpty(): boolean {
    return this.#held.size === 0;
  }

  /** Gives what is left to apply of the message. */
  take(relation: Followed, message: RowMessage, open: Begin): RowMessage | undefined {
    const lacks = message.kind === 'insert' && message.row.includes(UNCHANGED);
    if (relation.whole || relation.key.length === 0 || (this.isEmpty && !lacks)) return message;
    const from = message.kind === 'insert' ? undefined : placeOf(relation, oldKey(relation, message));
    const held = from === undefined ? undefined : this.#release(from);
    if (held && `${held.relation.columns} ${held.relation.key}` !== `${relation.columns} ${relation.key}`)
      this.#fail(held);
    if (message.kind === 'delete') return held ? undefined : message;
    const values = message.kind === 'insert' ? message.row : newValues(message, held?.values);
    const to = placeOf(relation, keyOf(relation, values));
    // Its delete was not published, and what has its key now is another row.
    const replaced = this.#held.get(to);
    if (replaced) this.#fail(replaced);
    if (!held && !lacks) return message;
    if (!values.includes(UNCHANGED)) return { kind: 'insert', relation: relation.id, row: values };
    const current = to === from ? held?.current : undefined;
    this.#hold(to, { relation, values, entered: held?.entered ?? open, xid: open.xid, current });
    return undefined;
  }

  truncate(id: number): void {
    for (const [place, { relation }] of this.#held) if (relation.id === id) this.#release(place);
  }

  /** Between transactions: the rows that are now known whole. */
  async *completed(position: bigint, lookups: Lookups): AsyncGenerator<[Followed, Tuple]> {
    if (position < this.#readAt) return;
    for (const [place, held] of this.#held) if (held.current) yield this.#complete(place, held.current);
    for (const [relation, rows] of groupBy([...this.#held], ([, { relation }]) => relation)) {
      for (let at = 0; at < rows.length; at += KEYS_PER_QUERY)
        yield* this.#read(lookups, relation, rows.slice(at, at + KEYS_PER_QUERY));
    }
  }

  async *#read(lookups: Lookups, relation: Followed, some: [string, Held][]): AsyncGenerator<[Followed, Tuple]> {
    const keys = some.map(([, { values }]) => keyOf(relation, values));
    const wanted = some.flatMap(([, { values }]) => values.flatMap((value, at) => (value === UNCHANGED ? [at] : [])));
    const { rows, position, shows } = await currentRows(await lookups.client(), relation, keys, new Set(wanted));
    for (const [nth, [place, held]] of some.entries()) {
      if (!shows(held.xid)) throw new ColonnadeError('55006', 'a commit that it has sent is not yet visible there');
      const row = rows.get(JSON.stringify(keys[nth]));
      if (row?.xid === held.xid) yield this.#complete(place, row.values);
      else {
        this.#hold(place, { ...present(this.#release(place)), current: row?.values ?? 'nothing' });
        this.#readAt = position;
      }
    }
  }

  #complete(place: string, current: Key | 'nothing'): [Followed, Tuple] {
    const held = present(this.#release(place));
    if (current === 'nothing') return this.#fail(held);
    const values = held.values.map((value, at) => (value === UNCHANGED ? (current[at] ?? this.#fail(held)) : value));
    return [held.relation, values];
  }

  #hold(place: string, held: Held): void {
    this.#held.set(place, held);
    this.#size += weightOf(held);
    if (this.#size <= MAX_HELD_SIZE) return;
    const problem = `too many rows enter the row filter of table "${held.relation.name}" without their large values`;
    const detail = 'With REPLICA IDENTITY FULL, they are sent.';
    this.#fail(held, new ColonnadeError('54000', problem, { detail }));
  }

  #release(place: string): Held | undefined {
    const held = this.#held.get(place);
    this.#held.delete(place);
    if (held) this.#size -= weightOf(held);
    return held;
  }

  #fail({ entered, relation }: Held, error = leftOut(relation)): never {
    this.failed = entered;
    throw error;
  }
}

function placeOf({ id }: Followed, key: Key): string {
  return JSON.stringify([id, key]);
}

function weightOf({ values, current }: Held): number {
  return sizeOf(values) + (typeof current === 'object' ? sizeOf([...current]) : 0);
}
