// A leader can be cut off from the cluster, and still hold its lease in etcd. A data node that cannot reach it says in
// etcd how many nodes it does reach, and the leader gives way if it reaches fewer. So the office moves only to the
// larger side of a partition, and stays with a leader whose peers are merely dead.
import { type ClusterState, dataNodes } from '@colonnade/catalog';
import type { BackEndOptions } from '../back-end.ts';
import type { EtcdKeys } from './etcd-keys.ts';

const ANSWER_MS = 1500;

export class Rivalry {
  readonly #options: BackEndOptions;
  readonly #keys: EtcdKeys;

  constructor(options: BackEndOptions, keys: EtcdKeys) {
    this.#options = options;
    this.#keys = keys;
  }

  /** Bids against the leader, unless it answers. */
  async watch(leader: string): Promise<void> {
    if ((await this.#reach((name) => name === leader)) > 0) return;
    const reach = await this.#reach((name) => name !== leader);
    if (reach > 0) await this.#keys.bid(leader, { name: this.#options.self.name, reach });
  }

  /** For the leader: a data node that cannot reach it, and reaches more nodes than it does, not counting those that bid. */
  async findBetter(state: ClusterState): Promise<string | undefined> {
    const fit = new Set(dataNodes(state).map(({ name }) => name));
    const bids = (await this.#keys.bids(this.#options.self.name)).filter(({ name }) => fit.has(name));
    if (bids.length === 0) return undefined;
    const own = await this.#reach((name) => !bids.some((bid) => bid.name === name));
    return bids.find(({ reach }) => reach > own)?.name;
  }

  /** How many of the other nodes answer. */
  async #reach(counts: (name: string) => boolean): Promise<number> {
    const { self, book, transport } = this.#options;
    const asked = book.all.filter(({ name }) => name !== self.name && counts(name));
    const answers = await Promise.allSettled(
      asked.map((target) => transport(target).locate(self, AbortSignal.timeout(ANSWER_MS))),
    );
    return new Set(asked.filter((_, at) => answers[at]?.status === 'fulfilled').map(({ name }) => name)).size;
  }
}
