import { MACHINE_TICK_MS, MachineWatch, type node, type Peer } from '@colonnade/protocol';

type Connect = (target: node.NodeAddress) => Peer;

/** Watches the other nodes' machines, so that no call waits long for one that is gone. */
export class Machines {
  readonly #watches = new Map<string, MachineWatch>();
  /** By address. */
  readonly #peers = new Map<string, WeakRef<Peer>[]>();
  #timer: NodeJS.Timeout | undefined;

  /** The calls of these connections fail as soon as their machine falls silent. */
  guarding(connect: Connect): Connect {
    return (target) => {
      const { address } = target;
      const peer = connect(target);
      peer.isGone = () => this.#watches.get(address)?.state === 'silent';
      this.#peers.set(address, [...(this.#peers.get(address) ?? []).filter((some) => some.deref()), new WeakRef(peer)]);
      return peer;
    };
  }

  /** Its machine is silent, or says that nothing runs there. */
  isDown({ address }: node.NodeAddress): boolean {
    return (this.#watches.get(address)?.state ?? 'answers') !== 'answers';
  }

  watch(nodes: () => readonly node.NodeAddress[], silent: (target: node.NodeAddress) => void): void {
    this.#timer = setInterval(() => {
      const watched = new Map(nodes().map((target) => [target.address, target]));
      for (const [address, watch] of this.#watches) {
        if (watched.has(address)) continue;
        watch.rest();
        this.#watches.delete(address);
      }
      for (const [address, target] of watched) {
        const watch = this.#watches.get(address) ?? new MachineWatch(address);
        this.#watches.set(address, watch);
        if (!watch.tick()) continue;
        for (const peer of this.#peers.get(address) ?? []) peer.deref()?.abandon();
        silent(target);
      }
    }, MACHINE_TICK_MS).unref();
  }

  close(): void {
    clearInterval(this.#timer);
    for (const watch of this.#watches.values()) watch.rest();
  }
}
