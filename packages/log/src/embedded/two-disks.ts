import { setTimeout as sleep } from 'node:timers/promises';
import { type ClusterState, dataNodes, isMembership, type Node } from '@colonnade/catalog';
import { ColonnadeError, hasCode, type node, present, toColonnadeError } from '@colonnade/protocol';
import type { AddressBook } from '../address-book.ts';
import { coalesce } from '../coalesce.ts';
import type { MarkFile } from '../copy/mark.ts';
import { Lease } from '../lease.ts';
import type { Transport } from '../log-service.ts';
import { type LogStore, notLeader, outcomeUnknown, type Tail } from '../log-store.ts';
import { epochOf } from '../terms.ts';
import { isStillCounted } from './bystanders.ts';
import type { Follower } from './follower.ts';
import { FollowerLink, isPrompt, pushToEnough } from './follower-link.ts';
import type { LogFile } from './log-file.ts';

export const LEASE_MS = 2000;
/** How long to wait for a follower whose answer would be welcome, but is not needed. */
const COURTESY_MS = 1000;

export interface TwoDisksOptions {
  readonly self: node.NodeAddress;
  /** This node's own copy. */
  readonly own: Follower;
  readonly book: AddressBook;
  readonly transport: Transport;
  readonly memory: MarkFile | undefined;
  /** Ends this node's leadership, until it has compared logs. */
  readonly doubt: () => void;
}

/**
 * The embedded log's store. A batch goes to a follower's disk first and to the leader's own second, so whatever the
 * leader's file holds has committed, but for an epoch's opening entry until a follower has it too.
 */
export class TwoDisks implements LogStore {
  readonly file: LogFile;
  state: ClusterState;
  term: number;
  /** An earlier run may have left entries with a follower. */
  settled = false;
  /** Whether it has made sure, since the start, that it has no successor. */
  established = false;
  /** Why the last write to its own file failed. */
  failure: ColonnadeError | undefined;
  readonly #options: TwoDisksOptions;
  readonly #links = new Map<string, FollowerLink>();
  readonly #lease = new Lease(LEASE_MS);
  readonly #renew = coalesce(() => this.#askFollowers());
  /** The follower that was the first to answer when all were last sent a batch. */
  #prompt: string | undefined;
  /** `sent` counts the requests that may have left it with a follower. */
  #tail: (Tail & { sent: number }) | undefined;
  /** Entries have been taken back, so the next ones need a new term. */
  #termSpent = false;
  /** What calls fail with, once this node is no longer the leader. */
  #ended: ColonnadeError | undefined;

  constructor(options: TwoDisksOptions, state: ClusterState) {
    this.#options = options;
    this.file = options.own.file;
    this.state = state;
    this.term = this.file.term;
    this.file.alone = this.#followers(state).length === 0;
    this.#beginTerm();
  }

  get disputed(): boolean {
    return this.#followers(this.state).some(({ name }) => this.#links.get(name)?.diverged);
  }

  async confirm(): Promise<void> {
    if (!this.established || !this.#lease.held) await this.#renew();
    this.#requireLeader();
  }

  prepare(): void {
    this.#requireLeader();
    if (this.#termSpent) this.#beginTerm();
  }

  check(state: ClusterState): void {
    const { name } = this.#options.self;
    if (dataNodes(state).some((member) => member.name === name)) return;
    throw new ColonnadeError('55000', `node "${name}" keeps the commit log, so it cannot leave the cluster`, {
      hint: 'First run colonnade promote on another data node.',
    });
  }

  async append({ entries, encoded, state }: Tail): Promise<void> {
    this.#requireLeader();
    const tail = { entries, encoded, state, sent: 0 };
    const witnesses = this.#witnesses(state);
    this.#tail = tail;
    try {
      await this.#toSecondDisk(tail, witnesses);
      this.#requireLeader();
      this.file.alone = witnesses.length === 0;
      await this.file
        .append(this.file.linksFor(encoded, entries), state.version, () => {
          this.#stored();
          [this.state, this.#tail, this.settled] = [state, undefined, true];
        })
        .catch((error: unknown) => {
          // After any failure but want of room, the entries may be on this disk all the same.
          if (!hasCode(error, '53100')) tail.sent++;
          throw this.#notStored(error);
        });
    } catch (error) {
      this.#takeBack(tail);
      // A heartbeat that followed the failed request may have the tail too, and may be about to fail in the same way.
      if (tail.sent > 0) await this.#awaitRequests();
      throw tail.sent > 0 ? outcomeUnknown(toColonnadeError(error)) : error;
    } finally {
      this.#tail = undefined;
    }
  }

  async spread(version: number, disks: number): Promise<void> {
    if (disks <= 2) return;
    const links = this.#followers(this.state).map(({ name }) => this.#link(name));
    await pushToEnough(links, version, disks - 1);
    // Its successor is then asked, and does the rest.
    if (this.#ended) throw outcomeUnknown(this.#ended);
  }

  async trim(version: number): Promise<void> {
    const checkpoint = await this.file.checkpointAt(version);
    if (!this.#ended) await this.file.install(checkpoint);
  }

  async describe(): Promise<Pick<node.LogStatus, 'followers' | 'etcd'>> {
    const followers = this.#followers(this.state).map(async ({ name }) => {
      const { version } = this.state;
      const link = this.#link(name);
      const before = link.position;
      await Promise.race([link.push().catch(() => {}), sleep(2 * COURTESY_MS)]);
      const heard = link.position === before ? undefined : link.position;
      return { name, behind: heard && Math.max(0, version - heard.version) };
    });
    return { followers: await Promise.all(followers), etcd: [] };
  }

  /** Renews the lease, and lets followers that are behind catch up. */
  heartbeat(): void {
    for (const { name } of this.#followers(this.state))
      this.#link(name)
        .push()
        .catch(() => {});
  }

  end(reason?: string): void {
    this.#ended = notLeader(this.#options.self.name, reason);
  }

  #followers(state: ClusterState): Node[] {
    return dataNodes(state).filter(({ name }) => name !== this.#options.self.name);
  }

  /** Who may be an entry's second disk. A newcomer may not if another can be, since `promote` may never hear of it. */
  #witnesses(state: ClusterState): Node[] {
    const followers = this.#followers(state);
    const old = new Set(this.#followers(this.state).map(({ name }) => name));
    const staying = followers.filter(({ name }) => old.has(name));
    return staying.length > 0 ? staying : followers;
  }

  /** One follower is sent a batch at once, so that a commit costs the same in a cluster of any size. Heartbeats serve the rest. */
  async #toSecondDisk({ entries, state }: Tail, witnesses: readonly Node[]): Promise<void> {
    const pushes = new Map<string, Promise<void>>();
    const push = (name: string): Promise<void> => {
      if (!pushes.has(name)) pushes.set(name, this.#link(name).push());
      return present(pushes.get(name));
    };
    if (entries.some(({ actions }) => actions.some(isMembership)))
      for (const { name } of this.#followers(state)) push(name).catch(() => {});
    if (witnesses.length === 0) return;
    const prompt = witnesses.find(({ name }) => name === this.#prompt);
    if (prompt && (await isPrompt(push(prompt.name)))) return;
    const all = witnesses.map(({ name }) => push(name).then(() => name));
    this.#prompt = await anyOf('a commit needs a second data node', all);
  }

  async #askFollowers(): Promise<void> {
    const pushes = this.#followers(this.state).map(({ name }) => this.#link(name).push());
    const alone = pushes.length === 0;
    // At a start, any one of them may know of a successor.
    if (pushes.length === 1 || (!alone && !this.established))
      await Promise.race([Promise.allSettled(pushes), sleep(COURTESY_MS)]);
    // Of two data nodes, the other is promoted only once this one has stopped for good. So its silence is no reason to stop.
    const onItsOwn = alone || (pushes.length === 1 && (this.established || (await this.#mayResumeAlone())));
    try {
      if (onItsOwn) this.#lease.ask()();
      else await anyOf(`node "${this.#options.self.name}" needs a second data node to serve the commit log`, pushes);
    } finally {
      this.#requireLeader();
    }
    this.established = true;
  }

  async #awaitRequests(): Promise<void> {
    const requests = [...this.#links.values()].map(({ request }) => request);
    await Promise.race([Promise.allSettled(requests), sleep(COURTESY_MS)]);
  }

  /** A log that ends in a promotion has yet to reach its second disk. Any other was vouched for at the start. */
  async #mayResumeAlone(): Promise<boolean> {
    return this.file.committed.version === this.file.head && isStillCounted(this.#options, this.state);
  }

  #link(name: string): FollowerLink {
    const link =
      this.#links.get(name) ??
      new FollowerLink(
        (self) => this.#send(name, self),
        () => (this.#tail?.state ?? this.state).version,
      );
    this.#links.set(name, link);
    return link;
  }

  async #send(name: string, link: FollowerLink): Promise<boolean> {
    this.#requireLeader();
    const { self, own, book, transport, doubt } = this.#options;
    const { file, term } = this;
    const target = (this.#tail?.state ?? this.state).nodes.get(name);
    if (!target) throw new ColonnadeError('42704', `the cluster has no node "${name}"`);
    const stored = file.page(link.position ?? { version: file.head, checkpointPart: 0 });
    const reachesHead = !stored.checkpoint && stored.afterVersion + stored.entries.length === stored.head;
    const tail = reachesHead && link.matched !== this.#tail?.state.version ? this.#tail : undefined;
    const page = tail ? { ...stored, entries: [...stored.entries, ...tail.encoded] } : stored;
    const grant = this.#lease.ask();
    if (tail) tail.sent++;
    const reply = await transport(book.latest(target))
      .append({ term, leader: self, page, trimTo: file.base })
      .catch((error: unknown) => {
        if (tail && hasCode(error, '08001')) tail.sent--;
        link.failing = true;
        link.diverged ||= hasCode(error, 'XX001');
        throw error;
      });
    [link.failing, link.diverged] = [false, false];
    if (!this.#ended && this.#hasForgotten(reply)) doubt();
    if (!this.#ended) own.hear(reply.laterTerm ?? 0);
    this.#requireLeader();
    if (term !== this.term) return false;
    if (this.#followers(this.state).some((member) => member.name === name)) grant();
    link.record(reply);
    return true;
  }

  /** Whether its own epoch has gone further than this file shows. To go on from it would overwrite that. */
  #hasForgotten({ committed = 0, laterTerm = this.term }: node.AppendReply): boolean {
    return epochOf(laterTerm) === epochOf(this.term) && (committed > this.file.head || laterTerm > this.term);
  }

  #takeBack(tail: { readonly sent: number }): void {
    if (tail.sent > 0) this.settled = false;
    this.#tail = undefined;
    this.#termSpent = true;
  }

  /** A new term keeps entries that were taken back from being mistaken for those that will take their versions. */
  #beginTerm(): void {
    try {
      this.file.term++;
    } catch (error) {
      throw this.#notStored(error);
    }
    this.#stored();
    this.term = this.file.term;
    this.#termSpent = false;
    for (const link of this.#links.values()) link.record({});
  }

  #stored(): void {
    this.failure = undefined;
    this.#options.memory?.write(this.file.mark);
  }

  #notStored(cause: unknown): ColonnadeError {
    const error = toColonnadeError(cause);
    this.failure = new ColonnadeError(error.code, `node "${this.#options.self.name}" ${error.message}`, error);
    return this.failure;
  }

  #requireLeader(): void {
    if (this.#ended) throw this.#ended;
  }
}

async function anyOf<T>(need: string, pushes: readonly Promise<T>[]): Promise<T> {
  try {
    return await Promise.any(pushes);
  } catch (failure) {
    const errors = (failure as AggregateError).errors.map(toColonnadeError);
    const remedy = errors.find(({ hint }) => hint)?.hint;
    throw new ColonnadeError('53000', `${need}: ${errors.map(({ message }) => message).join('; ')}`, {
      hint: remedy ?? 'Start one. If they are gone for good, see: colonnade promote --help',
    });
  }
}
