// One cluster's keys in etcd. docs/formats.md describes them.

import { randomInt } from 'node:crypto';
import { decodeEntry, Format, type Infer } from '@colonnade/catalog';
import { ColonnadeError, etcd, hasCode, takingTurns } from '@colonnade/protocol';
import { z } from 'zod';
import { NO_CHECKPOINT, withPart } from '../copy/checkpoints.ts';
import { MemoryLog } from '../copy/memory-log.ts';
import type { EtcdClient } from './etcd-client.ts';

/** etcd takes requests of up to 1.5 MiB by default. */
const CHUNK_BYTES = 256 * 1024;
const CHUNKS_PER_READ = 128;
const ROOT = '/colonnade/';
/** Long enough for the leader to see a bid. */
const BID_SECONDS = 3;

/** The one key that every change compares and replaces. `step` differs at each, so no two values are the same. */
export const HEAD_FORMAT = new Format(
  1,
  z.object({
    epoch: z.number(),
    step: z.number(),
    version: z.number(),
    /** The version of the checkpoint, or 0. */
    base: z.number(),
    /** The last leader has stopped serving, so the next need not wait for its lease. */
    vacant: z.boolean(),
  }),
);
export type Head = Infer<typeof HEAD_FORMAT.schema>;

/** Entries are sealed, so whoever else uses this etcd can neither read nor forge them. */
export interface Sealer {
  seal(text: string): string;
  unseal(text: string): string;
}

/** A data node's word that it cannot reach the leader, but reaches so many other nodes. */
export interface Bid {
  readonly name: string;
  readonly reach: number;
}

export type Series = 'log' | 'checkpoint';

const padded = (number: number, digits: number): string => String(number).padStart(digits, '0');

/** The first key after all that begin with a prefix, which ends in a slash. */
const endOf = (prefix: string): string => `${prefix.slice(0, -1)}0`;

export const newLeaseId = (): number => randomInt(1, 2 ** 48);

export const encodeHead = ({ epoch, step, version, base, vacant }: Head): string =>
  HEAD_FORMAT.encode({ epoch, step, version, base, vacant });

export const putKey = (key: string, value: string, lease = 0): etcd.RequestOp => ({ put: { key, value, lease } });

export const isUnchanged = (key: string, revision: number): etcd.Compare => ({
  key,
  target: etcd.Compare_Target.MOD,
  expected: { $case: 'modRevision', value: revision },
});

export class EtcdKeys {
  readonly client: EtcdClient;
  readonly head: string;
  readonly leader: string;
  readonly #cluster: string;
  readonly #prefix: string;
  readonly #sealer: Sealer;

  /** A log that has been moved here has the name of its copy. */
  constructor(client: EtcdClient, cluster: string, sealer: Sealer, copy = '') {
    this.client = client;
    this.#cluster = `${ROOT}${cluster}`;
    this.#prefix = `${this.#cluster}${copy && `.${copy}`}/`;
    this.head = `${this.#prefix}head`;
    this.leader = `${this.#prefix}keeper`;
    this.#sealer = sealer;
  }

  async read(key: string, patienceMs?: number): Promise<etcd.KeyValue | undefined> {
    return (await this.client.call(etcd.KVService.range, etcd.RangeRequest.fromPartial({ key }), patienceMs)).kvs[0];
  }

  async readHead(patienceMs?: number): Promise<Head> {
    const stored = await this.read(this.head, patienceMs);
    if (!stored) throw new ColonnadeError('58P01', `etcd has no commit log under ${this.#prefix}`);
    return HEAD_FORMAT.decode(() => 'the commit log in etcd', stored.value);
  }

  /**
   * Replaces the head, and does the rest in the same step. Gives etcd's revision, or nothing if the head or another
   * condition has changed. An attempt that finds its own head there is a repeat of one that succeeded.
   */
  async change(
    from: Head | undefined,
    to: Head,
    operations: readonly etcd.RequestOp[],
    conditions: readonly etcd.Compare[] = [],
  ): Promise<number | undefined> {
    const key = this.head;
    const unchanged: etcd.Compare = from
      ? { key, target: etcd.Compare_Target.VALUE, expected: { $case: 'value', value: encodeHead(from) } }
      : isUnchanged(key, 0);
    const { succeeded, responses, header } = await this.client.call(etcd.KVService.txn, {
      compare: [unchanged, ...conditions],
      success: [putKey(key, encodeHead(to)), ...operations],
      failure: [{ range: etcd.RangeRequest.fromPartial({ key }) }],
    });
    return succeeded || responses[0]?.range?.kvs[0]?.value === encodeHead(to) ? header?.revision : undefined;
  }

  async grant(id: number, ttl: number): Promise<void> {
    await this.client.call(etcd.LeaseService.leaseGrant, { id, ttl }).catch((error: Error) => {
      // An attempt that timed out has made it.
      if (!/lease already exists/.test(error.message)) throw error;
    });
  }

  async bid(leader: string, { name, reach }: Bid): Promise<void> {
    const lease = newLeaseId();
    await this.grant(lease, BID_SECONDS);
    const success = [putKey(`${this.#prefix}bids/${leader}/${name}`, String(reach), lease)];
    await this.client.call(etcd.KVService.txn, { compare: [], success, failure: [] });
  }

  /** Bids outlast the leader that they were made against, and are none against its successor. */
  async bids(leader: string): Promise<Bid[]> {
    const prefix = `${this.#prefix}bids/${leader}/`;
    const { kvs } = await this.client.call(etcd.KVService.range, { key: prefix, rangeEnd: endOf(prefix), limit: 0 });
    return kvs.map(({ key, value }) => ({ name: key.slice(prefix.length), reach: Number(value) }));
  }

  /** Whether this etcd has another program's keys. A user who may not look has to assume so. */
  async isShared(): Promise<boolean> {
    const hasKeys = async (key: string, rangeEnd: string): Promise<boolean> =>
      (await this.client.call(etcd.KVService.range, { key, rangeEnd, limit: 1 })).kvs.length > 0;
    try {
      // To etcd, a zero byte is the first key, and as the end of a range it means no end.
      return (await hasKeys('\0', ROOT)) || (await hasKeys(endOf(ROOT), '\0'));
    } catch (error) {
      if (hasCode(error, '08004')) return true;
      throw error;
    }
  }

  /** Erases the cluster's first log, and the copies that were made before this one. None of those can be used again. */
  eraseEarlier(): Promise<number> {
    const first = `${this.#cluster}/`;
    return this.#erase([first, endOf(first)], [`${this.#cluster}.`, this.#prefix]);
  }

  eraseThis(): Promise<number> {
    return this.#erase([this.#prefix, endOf(this.#prefix)]);
  }

  /** The puts that store a record of entries under its last version. Each fits one request. */
  chunks(series: Series, version: number, encoded: readonly string[]): etcd.RequestOp[] {
    const text = encoded.map((entry) => `${this.#sealer.seal(entry)}\n`).join('');
    return Array.from({ length: Math.ceil(text.length / CHUNK_BYTES) }, (_, index) =>
      putKey(
        this.#first(series, version) + padded(index, 6),
        text.slice(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES),
      ),
    );
  }

  /** Removes the records of the versions from one up to, but without, another. */
  remove(series: Series, from: number, before = Number.MAX_SAFE_INTEGER): etcd.RequestOp {
    return { deleteRange: { key: this.#first(series, from), rangeEnd: this.#first(series, before) } };
  }

  /** A copy in memory of the log up to this head. It fails if the log is trimmed meanwhile. */
  async load({ base, version }: Head): Promise<MemoryLog> {
    const log = new MemoryLog();
    const pause = takingTurns();
    let checkpoint = NO_CHECKPOINT;
    for await (const text of this.#entries('checkpoint', base, base)) {
      checkpoint = withPart(checkpoint, text);
      await pause();
    }
    log.rebase(checkpoint);
    for await (const text of this.#entries('log', base + 1, version)) {
      const entry = decodeEntry(text);
      if (entry.version > base) log.add(log.linksFor([text], [entry]));
      await pause();
    }
    if (log.base === base && log.head === version) return log;
    throw new ColonnadeError('XX001', `the commit log in etcd lacks entries up to version ${version}`);
  }

  /** Gives etcd's revision. */
  async #erase(...ranges: [string, string][]): Promise<number> {
    const success = ranges.map(([key, rangeEnd]) => ({ deleteRange: { key, rangeEnd } }));
    const { header } = await this.client.call(etcd.KVService.txn, { compare: [], success, failure: [] });
    return header?.revision ?? 0;
  }

  async *#entries(series: Series, first: number, last: number): AsyncGenerator<string> {
    const rangeEnd = this.#first(series, last + 1);
    let unfinished = '';
    for (let key = this.#first(series, first), more = first <= last; more; ) {
      const page = await this.client.call(etcd.KVService.range, { key, rangeEnd, limit: CHUNKS_PER_READ });
      const lines = (unfinished + page.kvs.map(({ value }) => value).join('')).split('\n');
      unfinished = lines.pop() ?? '';
      for (const line of lines) yield this.#unseal(line);
      key = `${page.kvs.at(-1)?.key}\0`;
      more = page.more;
    }
    if (unfinished !== '') throw damaged();
  }

  #unseal(line: string): string {
    try {
      return this.#sealer.unseal(line);
    } catch {
      throw damaged();
    }
  }

  #first(series: Series, version: number): string {
    return `${this.#prefix}${series}/${padded(version, 16)}/`;
  }
}

function damaged(): ColonnadeError {
  return new ColonnadeError('XX001', 'an entry of the commit log in etcd is damaged');
}
