import { createHash, randomInt } from 'node:crypto';
import { type Catalog, coordinators } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { ColonnadeError, node, PeerUnreachable, SHUTTING_DOWN } from '@colonnade/protocol';
import type { Locks } from '@colonnade/transaction';
import { checkRoom, isLimited } from './connection-limits.ts';
import { type Client, Process } from './process.ts';

/** A process's number is in one of the ranges, which is its node's. */
const RANGES = 2047;
const RANGE = 2 ** 20;

export type ListedProcess = node.Process & { readonly coordinator: node.NodeAddress };

/** The processes of this coordinator, and a view of the others'. */
export class Processes {
  readonly locks: Locks;
  readonly #peers: Peers;
  readonly #open = new Map<number, Process>();
  #first: number | undefined;
  /** So that a number from before a restart is unlikely to name a process. */
  #count = randomInt(RANGE);

  constructor(peers: Peers, locks: Locks) {
    this.#peers = peers;
    this.locks = locks;
  }

  /** For a session, which counts against its connection limits on all the coordinators together. */
  async connect(catalog: Catalog, client: Client, signal: AbortSignal): Promise<Process> {
    const process = this.open(catalog, client);
    if (!isLimited(catalog, client)) return process;
    try {
      const others = (await this.list(catalog, signal)).filter(({ id }) => id !== process.id);
      checkRoom(catalog, client, others);
      return process;
    } catch (error) {
      process.close();
      throw error;
    }
  }

  /** The caller closes it. Only this coordinator's processes count against the connection limits. */
  open(catalog: Catalog, client: Client): Process {
    if (isLimited(catalog, client)) checkRoom(catalog, client, this.listHere());
    this.#first ??= rangeOf(catalog, this.#peers.self) * RANGE;
    let id: number;
    do id = this.#first + (this.#count++ % RANGE);
    while (this.#open.has(id));
    const process = new Process(id, client, this.locks, () => this.#open.delete(id));
    this.#open.set(id, process);
    return process;
  }

  listHere(): node.Process[] {
    return [...this.#open.values()].map((process) => process.describe());
  }

  signalHere({ process, terminate }: node.ProcessSignal): void {
    const found = this.#open.get(process);
    if (!terminate) found?.cancel();
    else found?.terminate(new ColonnadeError(SHUTTING_DOWN, 'terminating connection due to administrator command'));
  }

  /** A coordinator that is down has none. */
  async list(catalog: Catalog, signal: AbortSignal): Promise<ListedProcess[]> {
    const lists = coordinators(catalog).map(async (coordinator) => {
      const here = coordinator.name === this.#peers.self;
      const processes = here ? this.listHere() : await this.#listAt(coordinator, signal);
      return processes.map((process) => ({ ...process, coordinator }));
    });
    return (await Promise.all(lists)).flat();
  }

  async signal({ id, coordinator }: ListedProcess, terminate: boolean, signal: AbortSignal): Promise<void> {
    const request = { process: id, terminate };
    if (coordinator.name === this.#peers.self) this.signalHere(request);
    else await this.#peers.get(coordinator).unary(node.CoordinatorService.signalProcess, request, { signal });
  }

  async #listAt(coordinator: node.NodeAddress, signal: AbortSignal): Promise<node.Process[]> {
    try {
      return (await this.#peers.get(coordinator).unary(node.CoordinatorService.listProcesses, {}, { signal }))
        .processes;
    } catch (error) {
      if (error instanceof PeerUnreachable) return [];
      throw error;
    }
  }
}

/** Each node takes the first range from its name's hash on that no node before it has. So a login writes nothing. */
function rangeOf({ nodes }: Catalog, self: string): number {
  const taken = new Set<number>();
  let range = 0;
  for (const name of [...nodes.keys(), self]) {
    range = createHash('sha256').update(name).digest().readUInt32BE() % RANGES;
    while (taken.has(range) && taken.size < RANGES) range = (range + 1) % RANGES;
    if (name === self) break;
    taken.add(range);
  }
  return range + 1;
}
