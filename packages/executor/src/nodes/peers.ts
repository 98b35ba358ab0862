import { node, type Peer, PeerUnreachable } from '@colonnade/protocol';

const PROBE_INTERVAL_MS = 1000;
const PING_TIMEOUT_MS = 3000;

interface Known {
  readonly address: string;
  readonly peer: Peer;
  /** Set while it is thought to be down. */
  probedAt?: number | undefined;
}

/** This node's connections to the others, and what it has seen of their health and load. */
export class Peers {
  readonly self: string;
  readonly #connect: (target: node.NodeAddress) => Peer;
  readonly #known = new Map<string, Known>();
  readonly #tasks = new Map<string, number>();

  constructor(self: string, connect: (target: node.NodeAddress) => Peer) {
    this.self = self;
    this.#connect = connect;
  }

  get(target: node.NodeAddress): Peer {
    const known = this.#known.get(target.name);
    if (known?.address === target.address) return known.peer;
    known?.peer.close();
    const peer = this.#connect(target);
    this.#known.set(target.name, { address: target.address, peer });
    return peer;
  }

  async ping(target: node.NodeAddress): Promise<boolean> {
    if (target.name === this.self) return true;
    const options = { signal: AbortSignal.timeout(PING_TIMEOUT_MS) };
    return this.get(target)
      .unary(node.WorkerService.ping, {}, options)
      .then(
        () => true,
        () => false,
      );
  }

  /** If the error says that a node is down, remembers that and gives its name. */
  blame(error: unknown): string | undefined {
    if (!(error instanceof PeerUnreachable)) return undefined;
    const [name, known] = [...this.#known].find(([, { peer }]) => peer === error.peer) ?? [];
    if (known) known.probedAt = Date.now();
    return name;
  }

  /** Never waits: a node that was down is probed in the background, for later statements. */
  seemsUp(name: string): boolean {
    const known = this.#known.get(name);
    if (known?.probedAt === undefined) return true;
    if (Date.now() - known.probedAt > PROBE_INTERVAL_MS) {
      known.probedAt = Date.now();
      void this.ping({ name, address: known.address }).then((up) => {
        if (up) known.probedAt = undefined;
      });
    }
    return false;
  }

  /** The number of this coordinator's tasks that a node is running. */
  load(name: string): number {
    return this.#tasks.get(name) ?? 0;
  }

  addLoad(name: string, tasks: number): void {
    this.#tasks.set(name, this.load(name) + tasks);
  }

  close(): void {
    for (const { peer } of this.#known.values()) peer.close();
  }
}
