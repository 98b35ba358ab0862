import type { ClusterState } from '@colonnade/catalog';
import { ColonnadeError, etcd, hasCode, type node, present, toColonnadeError } from '@colonnade/protocol';
import { coalesce } from '../coalesce.ts';
import type { Point } from '../copy/chain.ts';
import type { MemoryLog } from '../copy/memory-log.ts';
import { Lease } from '../lease.ts';
import { type LogStore, notLeader, outcomeUnknown, type Tail } from '../log-store.ts';
import { firstTermOf } from '../terms.ts';
import { type EtcdKeys, encodeHead, type Head, type Series } from './etcd-keys.ts';

/**
 * For how long after reading its own epoch in etcd a leader answers from memory. etcd's own lease only says when to
 * elect another: it can be revoked early, and a member that has lost the leadership may still renew it.
 */
export const READ_LEASE_MS = 1000;
const CONFIRM_PATIENCE_MS = 2000;

/** Whether to have etcd drop its history as the log is trimmed. That is every key's, so `auto` spares a shared etcd. */
export type EtcdCompaction = 'auto' | 'on' | 'off';

export interface EtcdStoreOptions {
  readonly name: string;
  readonly keys: EtcdKeys;
  readonly compaction: EtcdCompaction;
}

/** The log in etcd, for the leader of one epoch. It takes nothing back: if it cannot learn an outcome, it ends. */
export class EtcdStore implements LogStore {
  readonly file: MemoryLog;
  readonly term: number;
  readonly settled = true;
  readonly disputed = false;
  state: ClusterState;
  /** Is told of each append, before anyone else is. */
  onCommit: ((last: Point) => void) | undefined;
  /** Reads the epoch again. */
  readonly renew = coalesce(() => this.#readEpoch());
  readonly #options: EtcdStoreOptions;
  readonly #lease = new Lease(READ_LEASE_MS);
  readonly #ending = new AbortController();
  #head: Head;
  /** Changes go one at a time, since each compares the head that the last one left. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Those in which a record may have been left unfinished. */
  readonly #untidy = new Set<Series>(['log', 'checkpoint']);
  #lastTrimRevision: number | undefined;

  constructor(options: EtcdStoreOptions, head: Head, file: MemoryLog, state: ClusterState) {
    this.#options = options;
    this.#head = head;
    this.file = file;
    this.state = state;
    this.term = firstTermOf(head.epoch);
  }

  /** Aborts when this node may no longer act as the leader. */
  get ended(): AbortSignal {
    return this.#ending.signal;
  }

  async confirm(): Promise<void> {
    if (!this.#lease.held) await this.renew();
    this.ended.throwIfAborted();
  }

  async append({ entries, encoded, state }: Tail): Promise<void> {
    const { version } = state;
    await this.#record('log', version, encoded, { version }, []);
    const links = this.file.linksFor(encoded, entries);
    this.onCommit?.(present(links.at(-1)));
    if (this.ended.aborted) return;
    this.file.add(links);
    this.state = state;
  }

  async trim(base: number): Promise<void> {
    const { keys, compaction } = this.#options;
    const checkpoint = await this.file.checkpointAt(base);
    const outdated = [keys.remove('checkpoint', 0, base), keys.remove('log', 0, base + 1)];
    const revision = await this.#record('checkpoint', base, checkpoint.parts, { base }, outdated);
    if (this.ended.aborted) return;
    this.file.rebase(checkpoint);
    // One trim behind, so that whoever else watches this etcd has had time to see each change.
    const previous = this.#lastTrimRevision;
    this.#lastTrimRevision = revision;
    if (previous === undefined || compaction === 'off' || (compaction === 'auto' && (await keys.isShared()))) return;
    await keys.client.call(etcd.KVService.compact, { revision: previous }).catch((error: Error) => {
      if (/permission denied/.test(error.message))
        throw new ColonnadeError(
          '42501',
          'etcd lets only root compact it, and will fill up: start it with --auto-compaction-retention=1h, and set etcd_compaction=off',
        );
      if (!/has been compacted/.test(error.message)) throw error;
    });
  }

  async describe(): Promise<Pick<node.LogStatus, 'followers' | 'etcd'>> {
    const { keys } = this.#options;
    return { followers: [], etcd: await keys.client.describe(keys.head) };
  }

  end(reason: string): void {
    this.#ending.abort(notLeader(this.#options.name, reason));
  }

  /** Once it has ended: tells its successor that there is no lease to wait out. */
  async vacate(): Promise<void> {
    await this.#queue;
    await this.#options.keys.change(this.#head, { ...this.#head, step: this.#head.step + 1, vacant: true }, []);
  }

  /** However many chunks it takes, only the last moves the head, and so the record is there wholly or not at all. */
  async #record(
    series: Series,
    version: number,
    encoded: readonly string[],
    moved: Partial<Head>,
    outdated: readonly etcd.RequestOp[],
  ): Promise<number> {
    const { keys } = this.#options;
    if (this.#untidy.has(series))
      await this.#change({}, [keys.remove(series, (series === 'log' ? this.#head.version : this.#head.base) + 1)]);
    this.#untidy.add(series);
    const chunks = keys.chunks(series, version, encoded);
    for (const chunk of chunks.slice(0, -1)) await this.#change({}, [chunk]);
    const revision = await this.#change(moved, [...chunks.slice(-1), ...outdated]);
    this.#untidy.delete(series);
    return revision;
  }

  #change(moved: Partial<Head>, operations: readonly etcd.RequestOp[]): Promise<number> {
    const changed = this.#queue.then(async () => {
      this.ended.throwIfAborted();
      const next = { ...this.#head, ...moved, step: this.#head.step + 1 };
      const revision = await this.#changeTo(next, operations);
      this.#head = next;
      return revision;
    });
    this.#queue = changed.catch(() => {});
    return changed;
  }

  async #changeTo(next: Head, operations: readonly etcd.RequestOp[]): Promise<number> {
    const { keys } = this.#options;
    const grant = this.#lease.ask();
    let refusal: ColonnadeError | undefined;
    try {
      const revision = await keys.change(this.#head, next, operations).catch(async (error: unknown) => {
        if (!hasCode(error, '53100')) throw error;
        // The request that crosses the quota is carried out, and reported as failed.
        const found = await keys.read(keys.head);
        if (found?.value === encodeHead(this.#head)) refusal = error;
        return found?.value === encodeHead(next) ? found.modRevision : undefined;
      });
      if (revision === undefined) throw refusal ?? new ColonnadeError('55000', 'another node has been elected');
      grant();
      return revision;
    } catch (thrown) {
      if (refusal) throw refusal;
      const error = toColonnadeError(thrown);
      this.end(error.message);
      throw outcomeUnknown(error);
    }
  }

  async #readEpoch(): Promise<void> {
    this.ended.throwIfAborted();
    const grant = this.#lease.ask();
    const { epoch } = await this.#options.keys.readHead(CONFIRM_PATIENCE_MS);
    if (epoch === this.#head.epoch) grant();
    else this.end('another node has been elected');
  }
}
