import { type ClusterState, heldSegments, wantedReplicas, writerStartedAt } from '@colonnade/catalog';
import { inLots, inTurns, type node, type Steps } from '@colonnade/protocol';
import type { SegmentStore } from '@colonnade/storage';
import type { Disk } from './disk.ts';

const SET_ASIDE_MS = 24 * 3_600_000;
/** What has been set aside, and then history, give way before the disk has less room than this for rows. */
const WANTED_ROOM = 2 ** 30;
/** So many are deleted at a time, with other work in between. */
const LOT = { sizeOf: () => 1, size: 200 };

/** Follows a round that has removed all that this state allows. Gives true if it wants another soon. */
type AfterRemoval = (state: ClusterState) => Promise<boolean>;

export type CollectedStore = Pick<SegmentStore, 'ids' | 'remove' | 'setAside'>;

/**
 * Garbage collection on one node, by the log as that node has followed it. A segment that this run wrote, or saw listed, is
 * deleted once the log has done with it. Any other is only set aside: a log that has lost commits would not list it either.
 */
export class Collector {
  readonly #node: string;
  readonly #store: CollectedStore;
  readonly #disk: Pick<Disk, 'hasRoom' | 'shortfall'>;
  /** Those that were here at the start, and that the log has not been seen to list. */
  readonly #unaccounted: Promise<Set<string>>;
  /** When the transaction started that may record this node as a segment's replica. */
  readonly #verifiedFor = new Map<string, number>();
  /** A restart forgets `#verifiedFor`, so all is kept until the horizon has passed this. */
  #firstVersion: number | undefined;
  #removing: Promise<unknown> = Promise.resolve();
  #rounds: Promise<unknown> = Promise.resolve();

  constructor(name: string, store: CollectedStore, disk: Pick<Disk, 'hasRoom' | 'shortfall'>) {
    this.#node = name;
    this.#store = store;
    this.#disk = disk;
    this.#unaccounted = store.ids().then((ids) => new Set(ids));
    this.#unaccounted.catch(() => {});
  }

  /** Whichever of them are here when this resolves stay until the horizon passes `startedAt`. */
  async protect(ids: readonly string[], startedAt: number): Promise<void> {
    for (const id of ids) this.#verifiedFor.set(id, Math.max(startedAt, this.#verifiedFor.get(id) ?? 0));
    await this.#removing;
  }

  /** Compares the disk with the head of the log, and with `removes` acts on it. Rounds go one at a time, so none acts on an older state than the last. */
  run(
    head: () => Promise<ClusterState>,
    removes: () => boolean,
    after?: AfterRemoval,
  ): Promise<node.CollectGarbageReply> {
    const round = this.#rounds.then(async () => this.#round(await head(), removes(), after));
    this.#rounds = round.catch(() => {});
    return round;
  }

  async #round(
    state: ClusterState,
    removes: boolean,
    after: AfterRemoval | undefined,
  ): Promise<node.CollectGarbageReply> {
    this.#firstVersion ??= state.version;
    const unaccounted = await this.#unaccounted;
    const { unused, absent } = await inTurns(compare(state, this.#node, new Set(await this.#store.ids()), unaccounted));
    const found = new Set(await this.#store.setAside.bringBack(absent));
    const missing = absent.filter((id) => !found.has(id));
    if (!removes || state.horizon <= this.#firstVersion) return { waiting: true, missing, shortfall: 0 };
    for (const [id, startedAt] of this.#verifiedFor) if (startedAt < state.horizon) this.#verifiedFor.delete(id);
    await this.#store.setAside.expire(
      this.#disk.hasRoom(WANTED_ROOM) ? Date.now() - SET_ASIDE_MS : Number.MAX_SAFE_INTEGER,
    );
    let waiting = false;
    for await (const lot of inLots(unused, LOT)) {
      // What started below the horizon can no longer commit. A name that damage has changed may give no version.
      const dead = lot.filter((id) => !(writerStartedAt(id) >= state.horizon) && !this.#verifiedFor.has(id));
      waiting ||= dead.length < lot.length;
      const removal = this.#remove(dead, unaccounted);
      this.#removing = removal.catch(() => {});
      await removal;
    }
    if (await after?.(state)) waiting = true;
    return { waiting, missing, shortfall: Math.ceil(this.#disk.shortfall(WANTED_ROOM)) };
  }

  async #remove(ids: readonly string[], unaccounted: Set<string>): Promise<void> {
    const doubtful = ids.filter((id) => unaccounted.has(id));
    if (doubtful.length > 0 && this.#disk.hasRoom(WANTED_ROOM)) await this.#store.setAside.keep(doubtful);
    if (ids.length > 0) await this.#store.remove(ids);
    for (const id of doubtful) unaccounted.delete(id);
  }
}

/** Takes those that the log lists out of `unaccounted`. */
function* compare(
  state: ClusterState,
  name: string,
  stored: Set<string>,
  unaccounted: Set<string>,
): Steps<{ unused: string[]; absent: string[] }> {
  const wanted = wantedReplicas(state);
  const inUse = new Set<string>();
  const absent: string[] = [];
  let count = 0;
  for (const { segment } of heldSegments(state)) {
    const { id, replicas, shard } = segment;
    unaccounted.delete(id);
    if (replicas.includes(name) && !stored.has(id)) absent.push(id);
    if (replicas.includes(name) || wanted(shard).includes(name)) inUse.add(id);
    if (++count % 1000 === 0) yield;
  }
  for (const { node, segment } of state.released) if (node === name) inUse.add(segment);
  return { unused: [...stored].filter((id) => !inUse.has(id)), absent };
}
