import { setTimeout as sleep } from 'node:timers/promises';
import { dataNodes } from '@colonnade/catalog';
import { type ColonnadeError, hasCode, type node, present, toColonnadeError } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';
import type { MarkFile } from '../copy/mark.ts';
import { Leader } from '../leader.ts';
import { Lease } from '../lease.ts';
import type { FollowerService } from '../log-service.ts';
import { Follower } from './follower.ts';
import type { LogFile } from './log-file.ts';
import { type Candidate, promote } from './promote.ts';
import { isVouchedFor, resume } from './resume.ts';
import { LEASE_MS, TwoDisks } from './two-disks.ts';

const HEARTBEAT_MS = 500;
const RESUME_MS = 250;

export interface EmbeddedOptions extends BackEndOptions {
  readonly file: LogFile;
  /** In the machine's memory, which no copy of a disk puts back. */
  readonly memory: MarkFile | undefined;
}

/** A data node's part in the embedded log: it follows the leader, or is the leader. */
export class EmbeddedLog implements FollowerService {
  readonly #options: EmbeddedOptions & Candidate;
  readonly #own: Follower;
  readonly #heartbeat = setInterval(() => this.#store?.heartbeat(), HEARTBEAT_MS);
  #store: TwoDisks | undefined;
  /** The leader that last brought this copy up to date, and the lease that it was given. */
  #followed: { readonly leader: node.NodeAddress; readonly lease: Lease } | undefined;
  /** Attempts to become the leader go one at a time. */
  #attempts: Promise<unknown> = Promise.resolve();
  #resuming = false;
  #closed = false;

  constructor(options: EmbeddedOptions) {
    this.#own = new Follower(options.self.name, options.file, (term) => this.#depose(term));
    this.#options = { ...options, own: this.#own };
  }

  /** Whether this copy has been compared with the cluster's log since the start, and is the same. */
  get agrees(): boolean {
    if (this.#store) return this.#store.established;
    const { file, self } = this.#options;
    const follows = dataNodes(file.membershipAt(file.head)).some(({ name }) => name === self.name);
    return !hasCode(this.#own.failure, 'XX001') && (this.#followed !== undefined || !follows);
  }

  /** Why this copy does not keep up, if that is its own fault. */
  get failure(): ColonnadeError | undefined {
    return this.#store ? this.#store.failure : this.#own.failure;
  }

  /** Takes up the log again if this node is its leader. Throws if it should, and never can. Any waiting goes on in the background. */
  async start(): Promise<void> {
    const { file, memory, self, openingActions } = this.#options;
    this.#resuming = true;
    const first = this.#attempt(async () => {
      const state = isVouchedFor(this.#options, memory?.read()) && (await file.stateAt(file.head));
      if (state && openingActions(state).length === 0) await this.#lead();
      else await this.#resume();
    });
    void this.#keepResuming(first);
    if (file.problem === undefined && file.membershipAt(file.head).epochs.at(-1)?.leader !== self.name) return;
    await first.catch((error: unknown) =>
      hasCode(error, 'XX001', '57P03', '42710') ? Promise.reject(error) : undefined,
    );
  }

  async append({ leader, ...request }: node.AppendRequest): Promise<node.AppendReply> {
    const lease = new Lease(LEASE_MS);
    lease.ask()();
    const reply = await this.#own.append(request, (position) =>
      this.#options.transport(present(leader)).fetch(position),
    );
    if (reply.laterTerm === undefined) this.#options.book.learn(present(leader));
    if ((reply.matched ?? 0) >= present(request.page).head) {
      this.#followed = { leader: present(leader), lease };
      this.#stopResuming();
    }
    return { ...reply, committed: this.#own.file.committed.version };
  }

  async inspect(): Promise<node.LogCopy> {
    const followed = this.#followed?.lease.held ? this.#followed.leader : undefined;
    return { ...this.#own.inspect(), leader: this.#store?.established ? this.#options.self : followed };
  }

  async fence(request: node.FenceRequest): Promise<node.LogCopy> {
    const copy = this.#own.fence(request);
    this.#followed = undefined;
    return copy;
  }

  async fetch(position: node.LogPosition): Promise<node.LogPage> {
    return this.#own.file.page(position);
  }

  /** Resolves once this node serves as the leader. */
  async promote(promotion: node.Promotion): Promise<node.Promoted> {
    const promoted = await this.#attempt(async () => {
      const outcome = await promote(this.#options, promotion);
      await this.#lead();
      return outcome;
    });
    await this.#store?.confirm();
    return promoted;
  }

  close(): void {
    this.#closed = true;
    this.#resuming = false;
    clearInterval(this.#heartbeat);
    if (this.#store) this.#options.file.noteStop();
    this.#stepDown();
  }

  #attempt<T>(work: () => Promise<T>): Promise<T> {
    const attempt = this.#attempts.then(work);
    this.#attempts = attempt.catch(() => {});
    return attempt;
  }

  async #keepResuming(first: Promise<void>): Promise<void> {
    const { leadership } = this.#options;
    for (let attempt = first; ; attempt = this.#attempt(() => this.#resume())) {
      const obstacle = await attempt.then(() => undefined, toColonnadeError);
      if (!this.#resuming) return;
      leadership.obstacle = obstacle;
      await sleep(RESUME_MS);
    }
  }

  async #resume(): Promise<void> {
    if (!this.#resuming) return;
    const outcome = await resume(this.#options, this.#options.memory?.read());
    if (outcome === 'leads') await this.#lead();
    if (outcome === 'follows') this.#stopResuming();
  }

  #stopResuming(): void {
    this.#resuming = false;
    this.#options.leadership.obstacle = undefined;
  }

  async #lead(): Promise<void> {
    const { self, file, leadership, book, newValidator } = this.#options;
    const { term } = file;
    const state = await file.stateAt(file.head);
    if (this.#closed || file.term !== term) return;
    book.update(state);
    this.#store = new TwoDisks({ ...this.#options, doubt: () => this.#doubt() }, state);
    this.#stopResuming();
    leadership.begin(new Leader(self.name, this.#store, newValidator(), this.#options.gate));
  }

  /** Another node has shown that this one has forgotten some of its own epoch. */
  #doubt(): void {
    this.#stepDown('its commit log is older than that of another node');
    this.#resuming = true;
    void this.#keepResuming(this.#attempt(() => this.#resume()));
  }

  /** From now on, the machine's memory vouches for no copy of the file that has not heard of this term. */
  #depose(term: number): void {
    const { memory } = this.#options;
    this.#stepDown();
    const remembered = memory?.read();
    if (remembered && remembered.heardTerm < term) memory?.write({ ...remembered, heardTerm: term });
  }

  #stepDown(reason?: string): void {
    this.#options.file.finishAppend();
    this.#store?.end(reason);
    this.#store = undefined;
    this.#options.leadership.end();
  }
}
