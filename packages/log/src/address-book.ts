import type { ClusterState, Node } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';

export interface AddressBookOptions {
  readonly known: readonly node.NodeAddress[];
  /** One more node to ask, whatever is known. */
  readonly contact: node.NodeAddress | undefined;
  /** Is given the nodes whenever they may have changed, to keep as `known` for the next start. */
  readonly save: (nodes: readonly Node[]) => void;
}

/** Where the cluster's nodes were last known to be: among them, this node looks for the leader. */
export class AddressBook {
  readonly #options: AddressBookOptions;
  readonly #learned = new Map<string, node.NodeAddress>();
  #known: readonly node.NodeAddress[];
  #seen: ClusterState['nodes'] | undefined;

  constructor(options: AddressBookOptions) {
    this.#options = options;
    this.#known = options.known;
  }

  /** A node may be here at more than one address. */
  get all(): node.NodeAddress[] {
    const { contact } = this.#options;
    return [...this.#known, ...this.#learned.values(), ...(contact ? [contact] : [])];
  }

  get knowsNodes(): boolean {
    return this.#known.length > 0;
  }

  /** Whether it has known the cluster's nodes, and that one was not among them. */
  lacks(name: string): boolean {
    return this.knowsNodes && !this.#known.some((known) => known.name === name);
  }

  latest(recorded: node.NodeAddress): node.NodeAddress {
    return this.#learned.get(recorded.name) ?? recorded;
  }

  /** Takes a node's own word for where it is, since the log cannot record a move until the two have found each other. */
  learn(target: node.NodeAddress): void {
    this.#learned.set(target.name, target);
  }

  update({ nodes }: ClusterState): void {
    const before = this.#seen;
    if (nodes === before) return;
    this.#seen = nodes;
    for (const name of this.#learned.keys())
      if (before && before.get(name)?.address !== nodes.get(name)?.address) this.#learned.delete(name);
    const current = [...nodes.values()].filter(({ status }) => status !== 'lost');
    this.#known = current;
    this.#options.save(current);
  }
}
