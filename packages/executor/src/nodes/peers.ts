import { node, type Peer, PeerUnreachable, present } from '@colonnade/protocol';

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

  /** What it finds is remembered. */
  async ping(target: node.NodeAddress): Promise<boolean> {
    if (target.name === this.self) return true;
    const call = this.get(target).unary(node.WorkerService.ping, {}, { signal: AbortSignal.timeout(PING_TIMEOUT_MS) });
    const known = present(this.#known.get(target.name));
    const up = await call.then(
      () => true,
      () => false,
    );
    known.probedAt = up ? undefined : Date.now();
    return up;
  }

  /** The names of those that do not answer now. */
  async findDown(targets: readonly node.NodeAddress[]): Promise<string[]> {
    const distinct = [...new Map(targets.map((target) => [target.name, target])).values()];
    const up = await Promise.all(distinct.map((target) => this.ping(target)));
    return distinct.filter((_, at) => !up[at]).map(({ name }) => name);
  }

  /** If the error says that a node is down, remembers that and gives its name. */
  blame(error: unknown): string | undefined {
    if (!(error instanceof PeerUnreachable)) return undefined;
    const [name, known] = [...this.#known].find(([, { peer }]) => peer === error.peer) ?? [];
    if (known) known.probedAt = Date.now();
    return name;
  }

  /** For a node whose machine is gone. What waits for it fails, and may be tried elsewhere. */
  abandon(target: node.NodeAddress): void {
    const known = this.#known.get(target.name);
    if (known && known.address !== target.address) return;
    this.get(target).abandon();
    present(this.#known.get(target.name)).probedAt = Date.now();
  }

  /** Never waits: a node that was down is probed in the background, for later statements. */
  seemsUp(name: string): boolean {
    const known = this.#known.get(name);
    if (name === this.self || known?.probedAt === undefined) return true;
    if (Date.now() - known.probedAt > PROBE_INTERVAL_MS) {
      known.probedAt = Date.now();
      void this.ping({ name, address: known.address });
    }
    return false;
  }

  upFirst(targets: readonly node.NodeAddress[]): node.NodeAddress[] {
    return targets.toSorted((a, b) => Number(this.seemsUp(b.name)) - Number(this.seemsUp(a.name)));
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
