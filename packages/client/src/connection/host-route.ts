import { type CallOptions, ColonnadeError } from '@colonnade/protocol';
import type { Target } from '../options.ts';
import { Link } from './link.ts';
import { Route } from './route.ts';

/** Keeps to one host until it fails, and then to the first that answers after it. */
export class HostRoute extends Route {
  readonly #target: Target;
  #position = 0;
  #current: Link | undefined;
  #opening: Promise<Link> | undefined;

  constructor(target: Target) {
    super();
    this.#target = target;
  }

  override async link(): Promise<Link> {
    if (this.#current) return this.#current;
    this.#opening ??= this.#open().finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  protected override headers(link: Link): CallOptions['headers'] {
    return link.headers;
  }

  // The next link fetches the certificate again, so a server that has a new one is logged in to afresh.
  protected override lose(link: Link): boolean {
    if (this.#current === link) {
      link.release();
      this.#current = undefined;
      this.#position++;
    }
    return true;
  }

  override close(reason: unknown): void {
    super.close(reason);
    this.#current?.peer.close();
  }

  async #open(): Promise<Link> {
    const { hosts } = this.#target;
    const start = this.#position % hosts.length;
    const failures: ColonnadeError[] = [];
    for (const address of [...hosts.slice(start), ...hosts.slice(0, start)]) {
      try {
        this.#current = await Link.open(address, this.#target, this.closed, failures.length === hosts.length - 1);
        return this.#current;
      } catch (error) {
        if (this.closed.aborted || !isUnavailable(error)) throw error;
        failures.push(error);
        this.#position++;
      }
    }
    const reasons = failures.map(({ message }) => message).join('; ');
    throw new ColonnadeError('08001', reasons, { hint: failures[0]?.hint });
  }
}

/** A refused login is the same on every host, but a host that is down, starting or stopping is not. */
function isUnavailable(error: unknown): error is ColonnadeError {
  return error instanceof ColonnadeError && (error.code.startsWith('08') || error.code.startsWith('57P'));
}
