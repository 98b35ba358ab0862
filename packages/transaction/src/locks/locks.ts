import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterState, Proposal } from '@colonnade/catalog';
import { Lease } from '@colonnade/log';
import { abortable, ColonnadeError, type locks } from '@colonnade/protocol';
import { conflict } from '../conflict.ts';
import { LEASE_MS } from './lock-keeper.ts';
import { LockLink, type LockService } from './lock-link.ts';
import { tenureOf } from './tenure.ts';

const TICK_MS = 1000;
const SUCCESSION_MS = 200;
const RETRY_MS = 100;

/** Calls the leader, which it looks for, for a while, if there is none. */
export type WithLeader = <T>(call: (service: LockService) => Promise<T>) => Promise<T>;

interface Tracked {
  readonly claim: locks.Claim;
  readonly onLost: () => void;
  /** Until it is granted. */
  waiter: { resolve(verdict: locks.Verdict): void; reject(error: unknown): void } | undefined;
}

/** A node's claims in the leader's lock table. It brings them to each new leader, and gives them up if it finds none. */
export class Locks {
  readonly #node: string;
  readonly #withLeader: WithLeader;
  readonly #run = randomUUID();
  readonly #lease = new Lease(LEASE_MS);
  readonly #claims = new Map<number, Tracked>();
  readonly #timers = [
    setInterval(() => this.#tick(), TICK_MS).unref(),
    setInterval(() => this.#leaveIfSucceeded(), SUCCESSION_MS).unref(),
  ];
  #link: LockLink | undefined;
  #count = 0;
  #tenure = 0;
  #lapsed = false;
  #closed = false;

  constructor(node: string, withLeader: WithLeader) {
    this.#node = node;
    this.#withLeader = withLeader;
    void this.#keepLinked();
  }

  get tenure(): Proposal['locks'] {
    return { node: this.#node, tenure: this.#tenure };
  }

  /** Is shown each head that this node reads, before any statement is. */
  follow(head: ClusterState): void {
    const tenure = tenureOf(head, this.#node);
    if (tenure <= this.#tenure) return;
    this.#tenure = tenure;
    this.#giveUp();
  }

  /** Gives the grant, which has the claim's id, or nothing if it does not wait and the resource is busy. */
  async take(
    wanted: Omit<locks.Claim, 'id' | 'since'>,
    onLost: () => void,
    signal: AbortSignal,
  ): Promise<locks.Verdict | undefined> {
    signal.throwIfAborted();
    const claim = { ...wanted, id: ++this.#count, since: Date.now() };
    const verdict = new Promise<locks.Verdict>((resolve, reject) => {
      this.#claims.set(claim.id, { claim, onLost, waiter: { resolve, reject } });
    });
    void this.#link?.send(({ asked }) => asked.push(claim));
    try {
      const heard = await abortable(verdict, signal);
      if (heard.outcome !== 'granted') return undefined;
      await this.confirm(signal);
      return heard;
    } catch (error) {
      void this.release(claim.id);
      throw error;
    }
  }

  /** Resolves when others can take it, unless the leader is out of reach. */
  async release(id: number): Promise<void> {
    if (!this.#claims.delete(id)) return;
    await this.#link?.send((changes) => {
      const unsent = changes.asked.findIndex((claim) => claim.id === id);
      if (unsent < 0) changes.released.push(id);
      else changes.asked.splice(unsent, 1);
    });
  }

  /** After a pause of this node, resolves once each lock is known to be still held, or its owner has been told. */
  async confirm(signal: AbortSignal): Promise<void> {
    while (!this.#lease.held && this.#held().length > 0) {
      await abortable(this.#link?.send() ?? Promise.resolve(), signal);
      if (!this.#lease.held) await abortable(sleep(RETRY_MS), signal);
    }
  }

  async list(signal: AbortSignal): Promise<locks.Listed[]> {
    return (
      await abortable(
        this.#withLeader((service) => service.list(signal)),
        signal,
      )
    ).locks;
  }

  close(): void {
    this.#closed = true;
    for (const timer of this.#timers) clearInterval(timer);
    this.#link?.close();
  }

  async #keepLinked(): Promise<void> {
    while (!this.#closed) {
      const earlier = [...this.#claims.values()];
      try {
        const service = await this.#withLeader(async (found) => found);
        if (!this.#closed) await this.#openLink(service).ended;
      } catch (error) {
        for (const { waiter } of earlier) waiter?.reject(error);
      }
      this.#link = undefined;
      await sleep(RETRY_MS, undefined, { ref: false });
    }
  }

  #openLink(service: LockService): LockLink {
    const held = this.#held().map(({ claim }) => claim);
    const [node, tenure, leased] = [this.#node, this.#tenure, this.#lease.held];
    const opening = { node, run: this.#run, serial: ++this.#count, held, leased, tenure };
    const asked = [...this.#claims.values()].flatMap(({ claim, waiter }) => (waiter ? [claim] : []));
    this.#link = new LockLink(service, this.#lease, (verdict) => this.#hear(verdict));
    void this.#link.send((changes) => Object.assign(changes, { opening, asked }));
    return this.#link;
  }

  #hear(verdict: locks.Verdict): void {
    const { claim, outcome, detail, ids } = verdict;
    const tracked = this.#claims.get(claim);
    if (!tracked) return;
    const { waiter, onLost } = tracked;
    tracked.waiter = undefined;
    if (tracked.claim.part && ids !== undefined) tracked.claim.part.ids = ids;
    if (outcome !== 'granted') this.#claims.delete(claim);
    if (outcome === 'lost') onLost();
    else if (outcome === 'deadlock') waiter?.reject(new ColonnadeError('40P01', 'deadlock detected', { detail }));
    else if (outcome === 'changed') waiter?.reject(conflict('a row was updated or deleted'));
    else waiter?.resolve(verdict);
  }

  /** A lease that has run out gets one tick to be renewed, since it may be this node that stood still. */
  #tick(): void {
    const link = this.#link;
    const lapsed = !this.#lease.held && this.#held().length > 0;
    if (lapsed && this.#lapsed) this.#giveUp();
    this.#lapsed = lapsed;
    if (this.#claims.size > 0 && link?.isAnswering) void link.send();
  }

  #giveUp(): void {
    const lost = this.#held();
    this.#link?.close();
    for (const { claim } of lost) this.#hear({ claim: claim.id, outcome: 'lost' });
  }

  /** A leader that hangs does not end its calls, and its successor waits to hear from this node. */
  #leaveIfSucceeded(): void {
    const link = this.#link;
    if (link) this.#withLeader(async ({ leader }) => leader === link.leader || link.close()).catch(() => {});
  }

  #held(): Tracked[] {
    return [...this.#claims.values()].filter(({ waiter }) => !waiter);
  }
}
