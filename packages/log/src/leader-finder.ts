import { setTimeout as sleep } from 'node:timers/promises';
import { ColonnadeError, type node, toColonnadeError } from '@colonnade/protocol';
import type { AddressBook } from './address-book.ts';
import type { LogCache } from './log-cache.ts';
import type { Transport } from './log-service.ts';
import { notLeader } from './log-store.ts';
import { RemoteLeader } from './remote-leader.ts';

const ASK_TIMEOUT_MS = 5000;
const ASK_INTERVAL_MS = 150;
/** A leader that is silent for so long may have been succeeded. */
const SUSPICION_MS = 1000;

interface Asked {
  readonly target: node.NodeAddress;
  /** Settles when the node has answered or failed, and may be asked again. */
  asking?: Promise<void> | undefined;
  /** Why it was not the leader when it was last asked. */
  refusal?: string;
  remedy?: string | undefined;
  /** When the question was put that it refused. Silence would be slow to hear again, and so never goes out of date. */
  refusedAt?: number;
}

const keyOf = ({ name, address }: node.NodeAddress): string => `${name}@${address}`;

/** Finds the leader among the other nodes, by asking all that this one knows of, and all that they know of. */
export class LeaderFinder {
  readonly #self: node.NodeAddress;
  readonly #book: AddressBook;
  readonly #transport: Transport;
  readonly #cache: LogCache;
  readonly #asked = new Map<string, Asked>();
  #leader: RemoteLeader | undefined;
  /** Whether `#leader` has been found since it last failed. */
  #trusted = false;
  #wake: (() => void) | undefined;
  #round: Promise<void> | undefined;

  constructor(self: node.NodeAddress, book: AddressBook, transport: Transport, cache: LogCache) {
    this.#cache = cache;
    this.#self = self;
    this.#book = book;
    this.#transport = transport;
  }

  get current(): RemoteLeader | undefined {
    return this.#trusted ? this.#leader : undefined;
  }

  /** Whether every node has been asked in vain since then. An earlier answer may be from before a promotion. */
  askedAllSince(moment: number): boolean {
    return [...this.#asked.values()].every(({ refusedAt = -Infinity }) => refusedAt >= moment);
  }

  /** Calls that are with it already go on, since it may well be found again. */
  doubt(leader: unknown): void {
    if (leader === this.#leader) this.#trusted = false;
  }

  /** Asks around. Resolves when the leader is found, or it is time to ask again. */
  search(): Promise<void> {
    this.#round ??= new Promise<void>((resolve) => {
      this.#wake = resolve;
      void sleep(ASK_INTERVAL_MS).then(resolve);
      const heardOf = [...this.#asked.values()].map(({ target }) => target);
      for (const target of [...this.#book.all, ...heardOf]) this.#ask(target);
    }).finally(() => {
      this.#round = undefined;
    });
    return this.#round;
  }

  /** A leader that hangs fails no call for a long time, so its successor has to be looked for meanwhile. */
  searchIfSilent(): void {
    if (this.#leader && this.#leader.silentMs > SUSPICION_MS) void this.search();
  }

  notFound(obstacle: ColonnadeError | undefined): ColonnadeError {
    const own = obstacle && { refusal: notLeader(this.#self.name, obstacle.message).message, remedy: obstacle.hint };
    const answers = [...(own ? [own] : []), ...this.#asked.values()];
    const reasons = answers.flatMap(({ refusal }) => refusal ?? []);
    return new ColonnadeError('08001', ['found no leader of the commit log', ...reasons].join('; '), {
      hint:
        answers.find(({ remedy }) => remedy)?.remedy ??
        'Start what is down. If the leader of an embedded log is gone for good, see: colonnade promote --help',
    });
  }

  close(): void {
    this.#leader?.close();
  }

  #ask(target: node.NodeAddress): void {
    if (target.name === this.#self.name) return;
    const key = keyOf(target);
    const asked = this.#asked.get(key) ?? { target };
    this.#asked.set(key, asked);
    const askedAt = performance.now();
    asked.asking ??= this.#transport(target)
      .locate(this.#self, AbortSignal.timeout(ASK_TIMEOUT_MS))
      .then((location) => this.#hear(asked, askedAt, location))
      .catch((error: Error) => {
        const timedOut = error.name === 'TimeoutError';
        asked.refusal = timedOut ? `node "${target.name}" does not answer` : toColonnadeError(error).message;
        asked.refusedAt = timedOut ? Infinity : askedAt;
      })
      .finally(() => {
        asked.asking = undefined;
      });
  }

  #hear(asked: Asked, askedAt: number, { epoch, obstacle, remedy, known }: node.Location): void {
    const { target } = asked;
    asked.remedy = remedy;
    const old = this.#leader;
    if (epoch === undefined || epoch < (old?.epoch ?? 0)) {
      asked.refusal = notLeader(target.name, obstacle).message;
      asked.refusedAt = askedAt;
      // To go on from an answer that comes after the leader's would start the search again, and so for ever.
      if (this.#asked.get(keyOf(target)) !== asked) return;
      for (const other of known) if (!this.#asked.has(keyOf(other))) this.#ask(other);
      return;
    }
    if (old?.epoch !== epoch || old.node.address !== target.address) {
      old?.close();
      this.#leader = new RemoteLeader(target, epoch, this.#transport(target), this.#cache);
    }
    this.#trusted = true;
    this.#asked.clear();
    this.#wake?.();
  }
}
