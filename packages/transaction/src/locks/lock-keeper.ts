import { PassThrough } from 'node:stream';
import type { ClusterState, Proposal } from '@colonnade/catalog';
import type { Leader } from '@colonnade/log';
import { ColonnadeError, type locks } from '@colonnade/protocol';
import { Entry } from './entry.ts';
import { tableLocksFor } from './implicit-locks.ts';
import { LockTable } from './lock-table.ts';
import { excludes, nameOf, TABLE } from './modes.ts';
import { endingTenure, tenureOf } from './tenure.ts';

/** A node ends the sessions that hold locks when no leader has answered it for so long. */
export const LEASE_MS = 8000;
/** A leader frees a silent node's locks after so long. It allows for the node's timer, and for clocks that drift. */
export const EXPIRY_MS = 12_000;
/** A node that has claims sends a message every second, so one that was heard since is not down. */
const HEARD_MS = 1500;

interface Member {
  opening: Pick<locks.Opening, 'run' | 'serial' | 'tenure'>;
  heardAt: number;
  readonly entries: Map<number, Entry>;
  link: PassThrough | undefined;
  verdicts: locks.Verdict[];
  readonly expiry: NodeJS.Timeout;
}

/**
 * The lock table of one leader, and the nodes that use it. It grants only implicit locks until every coordinator has
 * said what it holds from earlier leaders, or its lease or its tenure has ended.
 */
export class LockKeeper {
  readonly #table: LockTable;
  readonly #members = new Map<string, Member>();
  readonly #leader: Pick<Leader, 'head' | 'latest' | 'commit'>;
  readonly #awaited: Set<string>;
  readonly #grace: NodeJS.Timeout;
  /** What has been asked for during the grace period. */
  #deferred: Set<Entry> | undefined = new Set();
  #closed = false;

  constructor(coordinators: readonly string[], leader: Pick<Leader, 'head' | 'latest' | 'commit'>) {
    this.#table = new LockTable(() => leader.latest);
    this.#leader = leader;
    this.#awaited = new Set(coordinators);
    this.#grace = setTimeout(() => this.#endGrace(), EXPIRY_MS).unref();
  }

  async *link(messages: AsyncIterable<locks.Changes>): AsyncGenerator<locks.Verdicts> {
    const link = new PassThrough({ objectMode: true });
    this.#read(messages, link).catch((error: Error) => link.destroy(error));
    try {
      yield* link;
    } finally {
      for (const member of this.#members.values()) if (member.link === link) this.#unlink(member);
    }
  }

  async list(): Promise<locks.Listing> {
    await this.#leader.head();
    const deferred = [...(this.#deferred ?? [])].map(({ claim }) => ({
      claim: { ...claim, part: undefined },
      granted: false,
      blockers: [],
    }));
    return { locks: [...this.#table.list(), ...deferred] };
  }

  /** Whether LOCK TABLE stands in a commit's way. So a statement outside a transaction need not ask for its tables. */
  holdsUp(state: ClusterState, { transaction, actions }: Proposal): boolean {
    return [...tableLocksFor(actions)].some(([table, mode]) => {
      const database = state.schemas.get(state.tables.get(table)?.schema ?? 0)?.database ?? 0;
      return this.#table
        .holdersOf(nameOf({ type: TABLE, database, table, key: '' }))
        .some(({ claim }) => !claim.implicit && claim.transaction !== transaction && excludes(claim.mode, mode));
    });
  }

  /** For a node that is down: takes away the locks that it has, or may have from earlier leaders. */
  async revoke(node: string): Promise<void> {
    const { entries, heardAt = -Infinity } = this.#members.get(node) ?? {};
    if (performance.now() - heardAt < HEARD_MS || !(entries?.size || (this.#deferred && this.#awaited.has(node))))
      return;
    await this.#leader.commit(endingTenure(this.#leader.latest, node));
    if (this.#closed) return;
    const member = this.#members.get(node);
    if (member && member.opening.tenure < tenureOf(this.#leader.latest, node)) this.#expire(member);
    this.#awaited.delete(node);
    if (this.#awaited.size === 0) this.#endGrace();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#grace);
    for (const { link, expiry } of this.#members.values()) {
      clearTimeout(expiry);
      link?.destroy(broken());
    }
  }

  async #read(messages: AsyncIterable<locks.Changes>, link: PassThrough): Promise<void> {
    let node = '';
    for await (const { opening, released, asked } of messages) {
      await this.#leader.head();
      if (this.#closed || link.destroyed) break;
      if (opening) node = this.#open(opening, link);
      const member = this.#members.get(node);
      if (member?.link !== link) break;
      member.expiry.refresh();
      member.heardAt = performance.now();
      this.#drop(member, released);
      for (const claim of asked) {
        const entry = this.#entry(node, member, claim);
        if (this.#deferred && !claim.implicit) this.#deferred.add(entry);
        else this.#table.ask(entry);
      }
      if (this.#awaited.size === 0) this.#endGrace();
      this.#send(member, true);
    }
    throw broken();
  }

  #open({ node, run, serial, held, leased, tenure }: locks.Opening, link: PassThrough): string {
    if (tenure !== tenureOf(this.#leader.latest, node)) throw broken();
    const known = this.#members.get(node);
    if (known?.opening.run === run && known.opening.serial > serial) throw broken();
    const member = known ?? this.#newMember(node);
    this.#unlink(member);
    Object.assign(member, { link, opening: { run, serial, tenure }, verdicts: [] });
    const kept = new Set(held.map(({ id }) => id));
    this.#drop(
      member,
      [...member.entries.keys()].filter((id) => !kept.has(id)),
    );
    const inherits = !known && leased && this.#deferred !== undefined;
    for (const claim of held.filter(({ id }) => !member.entries.has(id))) {
      const entry = this.#entry(node, member, claim);
      if (!(inherits || claim.implicit) || !this.#table.restore(entry)) entry.tell('lost');
    }
    this.#awaited.delete(node);
    return node;
  }

  #newMember(node: string): Member {
    const expiry = setTimeout(() => member.entries.size > 0 && this.#expire(member), EXPIRY_MS).unref();
    const member: Member = {
      opening: { run: '', serial: 0, tenure: 0 },
      heardAt: 0,
      entries: new Map(),
      link: undefined,
      verdicts: [],
      expiry,
    };
    this.#members.set(node, member);
    return member;
  }

  #expire(member: Member): void {
    this.#unlink(member);
    this.#drop(member, [...member.entries.keys()]);
  }

  #entry(node: string, member: Member, claim: locks.Claim): Entry {
    const tell: Entry['tell'] = (outcome, more) => {
      if (outcome !== 'granted') member.entries.delete(claim.id);
      if (member.verdicts.push({ ...more, claim: claim.id, outcome }) === 1)
        queueMicrotask(() => this.#send(member, false));
    };
    const entry = new Entry(claim, `${node} ${claim.process}`, tell);
    member.entries.set(claim.id, entry);
    return entry;
  }

  #send(member: Member, answers: boolean): void {
    const verdicts = member.verdicts.splice(0);
    if (answers || verdicts.length > 0) member.link?.write({ verdicts, answers } satisfies locks.Verdicts);
  }

  /** What its sessions asked for and hold stays, since they may not know yet. The rest it will bring again. */
  #unlink(member: Member): void {
    member.link?.destroy(broken());
    member.link = undefined;
    const gone = [...member.entries.values()].filter((entry) => entry.claim.implicit || !this.#table.holds(entry));
    this.#drop(
      member,
      gone.map(({ claim }) => claim.id),
    );
  }

  #drop({ entries }: Member, ids: readonly number[]): void {
    const dropped = ids.flatMap((id) => entries.get(id) ?? []);
    for (const id of ids) entries.delete(id);
    this.#table.remove(dropped.filter((entry) => !this.#deferred?.delete(entry)));
  }

  #endGrace(): void {
    const deferred = this.#deferred ?? [];
    this.#deferred = undefined;
    for (const entry of deferred) this.#table.ask(entry);
  }
}

const broken = (): ColonnadeError => new ColonnadeError('08006', 'the link to the lock table has ended');
