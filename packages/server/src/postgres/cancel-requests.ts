import { randomInt } from 'node:crypto';
import { coordinators } from '@colonnade/catalog';
import { node } from '@colonnade/protocol';
import { forNodes, type ServiceContext } from '../services/service-context.ts';

const RELAY_TIMEOUT_MS = 2000;

const textOf = ({ process, secret }: node.BackendKey): string => `${process} ${secret}`;

/** A cancel request comes on a connection of its own, which a load balancer may give to any coordinator. */
export class CancelRequests {
  readonly #context: ServiceContext;
  readonly #cancels = new Map<string, () => void>();

  constructor(context: ServiceContext) {
    this.#context = context;
    const cancel = async (key: node.BackendKey): Promise<node.Nothing> => {
      this.#cancels.get(textOf(key))?.();
      return {};
    };
    context.server.addService(node.BackendsService, {
      cancel: context.handlers.unary(forNodes(context, cancel)),
    } satisfies node.BackendsServer);
  }

  /** Gives the two numbers that a request must have. Anyone can see the first. */
  add(process: number, cancel: () => void): node.BackendKey {
    const key = { process, secret: randomInt(-(2 ** 31), 2 ** 31) };
    this.#cancels.set(textOf(key), cancel);
    return key;
  }

  remove(key: node.BackendKey): void {
    this.#cancels.delete(textOf(key));
  }

  /** The client is told nothing, whatever comes of it. */
  async serve(key: node.BackendKey): Promise<void> {
    const { log, peers } = this.#context;
    const here = this.#cancels.get(textOf(key));
    if (here) return here();
    const signal = AbortSignal.timeout(RELAY_TIMEOUT_MS);
    const others = await log.head(signal).then(coordinators, () => []);
    const relays = others
      .filter(({ name }) => name !== peers.self)
      .map((other) => peers.get(other).unary(node.BackendsService.cancel, key, { signal }));
    await Promise.allSettled(relays);
  }
}
