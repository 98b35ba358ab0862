import { setTimeout as sleep } from 'node:timers/promises';
import { type ClusterState, dataNodes, type Entry, encodeEntry, refusalOf, replay } from '@colonnade/catalog';
import { abortable, type ColonnadeError, etcd, toColonnadeError } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';
import type { MemoryLog } from '../copy/memory-log.ts';
import { Leader } from '../leader.ts';
import { Lease, waitOutLease } from '../lease.ts';
import { repeat } from '../repeat.ts';
import { openingEntry } from '../terms.ts';
import { type EtcdKeys, type Head, isUnchanged, newLeaseId, putKey } from './etcd-keys.ts';
import { type EtcdCompaction, EtcdStore, READ_LEASE_MS } from './etcd-store.ts';
import { Rivalry } from './rivalry.ts';
import { requirePassed, type Seen } from './seen.ts';
import { askWitnesses } from './witnesses.ts';

/** For how long the leader may be silent before another is elected. */
const ELECTION_SECONDS = 3;
/** A leader that has lost etcd for so long has most likely been succeeded, and its own clients should look for that one. */
const GIVE_UP_MS = 5000;
const POLL_MS = 300;
const RENEW_MS = 400;
const RESIGN_MS = 1500;
const RIVALRY_MS = 1000;
const WITNESSES_MS = 2000;

interface EtcdLogOptions extends BackEndOptions {
  readonly compaction: EtcdCompaction;
  readonly seen: Seen;
  /** Why etcd cannot be reached, if this node knows better than its client does. */
  readonly hindrance?: (() => ColonnadeError | undefined) | undefined;
  /** In place of the default, for an etcd that is known to be near. */
  readonly electionSeconds?: number | undefined;
}

interface Won {
  readonly store: EtcdStore;
  readonly lease: number;
  readonly vacant: boolean;
}

/** Writes a new cluster's first entry. */
export async function foundInEtcd(keys: EtcdKeys, entry: Entry): Promise<void> {
  const head = { epoch: 1, step: 0, version: entry.version, base: 0, vacant: true };
  await keys.change(undefined, head, keys.chunks('log', entry.version, [encodeEntry(entry)]));
}

/** A data node's part in a log on etcd: it stands for election whenever there is no leader. */
export class EtcdLog {
  readonly #options: EtcdLogOptions;
  readonly #keys: EtcdKeys;
  readonly #rivalry: Rivalry;
  readonly #closing = new AbortController();
  readonly #running: Promise<void>;
  /** The version of the log at which this node was last found not to be a data node. */
  #unfitAt: number | undefined;
  /** The leader as last read, if it is another node. */
  #holder: string | undefined;
  /** The last state that lacked what another node had seen. It then asks before it stands, so as not to use up epochs. */
  #disputed: ClusterState | undefined;
  /** After it has given way, it leaves the election to the others for a while. */
  readonly #abstaining = new Lease(ELECTION_SECONDS * 1000);

  constructor(options: EtcdLogOptions, keys: EtcdKeys) {
    this.#options = options;
    this.#keys = keys;
    this.#rivalry = new Rivalry(options, keys);
    this.#running = this.#run();
    void repeat(async () => this.#holder && this.#rivalry.watch(this.#holder), RIVALRY_MS, this.#closing.signal);
  }

  /** A leader resigns, so that its successor starts at once. */
  async close(): Promise<void> {
    this.#closing.abort();
    await abortable(this.#running, AbortSignal.timeout(RESIGN_MS)).catch(() => {});
    this.#keys.client.close();
  }

  async #run(): Promise<void> {
    const { leadership, hindrance } = this.#options;
    const { signal } = this.#closing;
    do {
      try {
        const won = await this.#stand();
        leadership.obstacle = undefined;
        if (won) await this.#lead(won);
      } catch (error) {
        leadership.obstacle = hindrance?.() ?? toColonnadeError(error);
      }
    } while (await sleep(POLL_MS, true, { signal }).catch(() => false));
  }

  async #stand(): Promise<Won | undefined> {
    const keys = this.#keys;
    const { self, book, seen } = this.#options;
    const holder = await keys.read(keys.leader, 0);
    // A key with this node's own name was left by its last run, or its last term of office.
    this.#holder = holder?.value === self.name ? undefined : holder?.value;
    const stands = this.#holder === undefined && !this.#abstaining.held;
    // A node that has lost its list of the others learns from the log where to find the leader.
    if (!stands && book.knowsNodes) return undefined;
    const others = this.#disputed ? await askWitnesses(this.#options, this.#disputed) : [];
    const sightings = others.concat(seen.sighting ?? []);
    const head = await keys.readHead();
    if (head.version === this.#unfitAt) return undefined;
    const file = await keys.load(head);
    const state = await file.stateAt(head.version);
    requirePassed(file, state, sightings);
    this.#disputed = undefined;
    book.update(state);
    if (!stands) return undefined;
    if (this.#isFit(state)) return this.#claim(head, holder?.modRevision ?? 0, file, state);
    this.#unfitAt = head.version;
    return undefined;
  }

  async #claim(head: Head, holderRevision: number, file: MemoryLog, state: ClusterState): Promise<Won | undefined> {
    const keys = this.#keys;
    const { self, compaction } = this.#options;
    this.#closing.signal.throwIfAborted();
    const lease = newLeaseId();
    await keys.grant(lease, this.#options.electionSeconds ?? ELECTION_SECONDS);
    // Rivals write different steps, so that none takes another's head for its own.
    const next = { ...head, epoch: head.epoch + 1, step: lease, vacant: false };
    const claim = [putKey(keys.leader, self.name, lease)];
    if ((await keys.change(head, next, claim, [isUnchanged(keys.leader, holderRevision)])) === undefined)
      return undefined;
    return {
      store: new EtcdStore({ name: self.name, keys, compaction }, next, file, state),
      lease,
      vacant: head.vacant,
    };
  }

  async #lead({ store, lease, vacant }: Won): Promise<void> {
    const { self, leadership, newValidator, seen } = this.#options;
    const stop = (): void => store.end('it is stopping');
    if (this.#closing.signal.aborted) stop();
    this.#closing.signal.addEventListener('abort', stop);
    const renewing = Promise.all([
      this.#keepAlive(store, lease),
      repeat(() => store.renew(), RENEW_MS, store.ended),
      repeat(() => this.#giveWay(store), RIVALRY_MS, store.ended),
    ]);
    let served = false;
    try {
      await Promise.all([this.#compare(store), vacant || waitOutLease(READ_LEASE_MS, store.ended)]);
      const leader = new Leader(self.name, store, newValidator(), this.#options.gate);
      const opening = openingEntry(store.state, store.term, self.name, []);
      await store.append({
        entries: [opening],
        encoded: [encodeEntry(opening)],
        state: replay(store.state, [opening]),
      });
      store.ended.throwIfAborted();
      // The opening is not noted, since it is in no history if the log has moved away.
      store.onCommit = (last) => seen.note(last);
      leadership.begin(leader);
      served = true;
      await abortable(Promise.all([renewing, this.#keepComparing(store)]), store.ended);
    } catch (error) {
      if (!store.ended.aborted) throw error;
    } finally {
      stop();
      leadership.end();
      this.#closing.signal.removeEventListener('abort', stop);
      await this.#resign(served ? store : undefined, lease);
    }
  }

  async #compare(store: EtcdStore): Promise<void> {
    const sightings = await askWitnesses(this.#options, store.state);
    try {
      requirePassed(store.file, store.state, sightings);
    } catch (error) {
      this.#disputed = store.state;
      throw error;
    }
  }

  /** A node that was down at the election may be the only one that saw the last commits. */
  async #keepComparing(store: EtcdStore): Promise<void> {
    for (;;) {
      await sleep(WITNESSES_MS, undefined, { signal: store.ended });
      await this.#compare(store);
    }
  }

  #keepAlive(store: EtcdStore, id: number): Promise<void> {
    const inTouch = new Lease(GIVE_UP_MS);
    inTouch.ask()();
    return repeat(
      async () => {
        if (!this.#isFit(store.state)) return store.end('it is no longer a data node');
        const renewed = inTouch.ask();
        try {
          const { ttl } = await this.#keys.client.call(etcd.LeaseService.leaseKeepAlive, { id }, 0);
          return ttl > 0 || (await this.#reclaim(id)) ? renewed() : store.end('another node has been elected');
        } catch (error) {
          if (!inTouch.held) store.end(toColonnadeError(error).message);
        }
      },
      RENEW_MS,
      store.ended,
    );
  }

  async #giveWay(store: EtcdStore): Promise<void> {
    const better = await this.#rivalry.findBetter(store.state);
    if (better === undefined) return;
    this.#abstaining.ask()();
    store.end(`node "${better}" cannot reach it, and reaches more of the cluster`);
  }

  /** When the whole cluster is slow a lease runs out with no rival to take over, and an election would only add to the delay. */
  async #reclaim(lease: number): Promise<boolean> {
    const { client, leader } = this.#keys;
    await this.#keys.grant(lease, this.#options.electionSeconds ?? ELECTION_SECONDS);
    const claim = putKey(leader, this.#options.self.name, lease);
    await client.call(etcd.KVService.txn, { compare: [isUnchanged(leader, 0)], success: [claim], failure: [] });
    return (await this.#keys.read(leader))?.value === this.#options.self.name;
  }

  /** If this fails, the lease runs out by itself. */
  async #resign(store: EtcdStore | undefined, id: number): Promise<void> {
    await store?.vacate().catch(() => {});
    await this.#keys.client.call(etcd.LeaseService.leaseRevoke, { id }, 0).catch(() => {});
  }

  #isFit(state: ClusterState): boolean {
    const { self } = this.#options;
    return !refusalOf(state, self) && dataNodes(state).some(({ name }) => name === self.name);
  }
}
