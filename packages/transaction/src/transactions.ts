import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterState, Proposal } from '@colonnade/catalog';
import type { CommitLog } from '@colonnade/log';
import { hasCode } from '@colonnade/protocol';
import { Transaction } from './transaction.ts';
import { upgradeActions } from './upgrade.ts';

/** The transactions of one node. Each pins the version at which it started. */
export class Transactions {
  readonly log: CommitLog;
  readonly events = new EventEmitter<{ commit: [milliseconds: number, error?: unknown] }>();
  readonly #pins = new Set<{ version: number }>();
  #latest = 0;
  #upgraded = false;

  constructor(log: CommitLog) {
    this.log = log;
  }

  oldestPin(): number | undefined {
    return this.#pins.size === 0
      ? undefined
      : [...this.#pins].reduce((oldest, pin) => Math.min(oldest, pin.version), Infinity);
  }

  /** The caller closes it. */
  async begin(signal?: AbortSignal): Promise<Transaction> {
    // The pin comes first, so that the horizon cannot pass the head while that is on its way here.
    const pin = { version: this.#latest };
    const unpin = (): void => void this.#pins.delete(pin);
    this.#pins.add(pin);
    try {
      let head = await this.log.head(signal);
      if (!this.#upgraded) head = await this.#upgrade(head, signal);
      pin.version = head.version;
      this.#latest = Math.max(this.#latest, head.version);
      return new Transaction({ commit: (proposal) => this.#commit(proposal) }, head, unpin);
    } catch (error) {
      unpin();
      throw error;
    }
  }

  /** Runs `work` and commits, again and again from a new snapshot for as long as it loses to another transaction. */
  async autocommit<T>(work: (transaction: Transaction) => Promise<T> | T, signal?: AbortSignal): Promise<T> {
    const transaction = await this.begin(signal);
    try {
      for (let losses = 0; ; losses++) {
        const startedAt = performance.now();
        try {
          const result = await work(transaction);
          await transaction.commit(signal);
          return result;
        } catch (error) {
          if (!hasCode(error, '40001')) {
            // The leader may be holding tables for it.
            if (losses > 1) transaction.withdraw().catch(() => {});
            throw error;
          }
        }
        // Rivals spread out over a few times what an attempt takes.
        const spread = Math.min((performance.now() - startedAt) * Math.min(losses, 4), 1000);
        await sleep(Math.random() * spread, undefined, { signal });
        transaction.rollBackTo(0);
        transaction.advance(await this.log.head(signal));
      }
    } finally {
      transaction.close();
    }
  }

  /** Gives a state that needs no upgrade. But a cluster that can commit nothing can still be read as it is. */
  async #upgrade(first: ClusterState, signal: AbortSignal | undefined): Promise<ClusterState> {
    for (let head = first; ; head = await this.log.head(signal)) {
      const actions = upgradeActions(head);
      this.#upgraded = actions.length === 0;
      if (this.#upgraded) return head;
      const { version } = head;
      try {
        await this.log.commit({
          transaction: randomUUID(),
          startedAt: version,
          snapshot: version,
          created: [],
          actions,
        });
      } catch (error) {
        if (!hasCode(error, '40001')) return head;
      }
    }
  }

  async #commit(proposal: Proposal): Promise<number> {
    const startedAt = performance.now();
    try {
      const version = await this.log.commit(proposal);
      if (proposal.actions.length > 0) this.events.emit('commit', performance.now() - startedAt);
      return version;
    } catch (error) {
      this.events.emit('commit', performance.now() - startedAt, error);
      throw error;
    }
  }
}
