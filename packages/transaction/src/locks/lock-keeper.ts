import { PassThrough } from 'node:stream';
import { ColonnadeError, type locks, present } from '@colonnade/protocol';
import { type Entry, LockTable, type Outcome } from './lock-table.ts';

/** A node ends the sessions that hold locks when no leader has answered it for so long. */
export const LEASE_MS = 8000;
/** A leader frees a silent node's locks after so long. It allows for the node's timer, and for clocks that drift. */
export const EXPIRY_MS = 12_000;

interface Member {
  opening: Pick<locks.Opening, 'run' | 'serial'>;
  readonly entries: Map<number, Entry>;
  link: PassThrough | undefined;
  verdicts: locks.Verdict[];
  readonly expiry: NodeJS.Timeout;
}

/**
 * The lock table of one leader, and the nodes that use it. It grants nothing until every coordinator has said what it
 * holds from earlier leaders, or their leases have run out.
 */
export class LockKeeper {
  readonly #table = new LockTable();
  readonly #members = new Map<string, Member>();
  readonly #confirm: () => Promise<unknown>;
  readonly #awaited: Set<string>;
  readonly #grace: NodeJS.Timeout;
  /** What has been asked for during the grace period. */
  #deferred: Set<Entry> | undefined = new Set();
  #closed = false;

  /** `confirm` throws unless this node is still the leader. */
  constructor(coordinators: readonly string[], confirm: () => Promise<unknown>) {
    this.#confirm = confirm;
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
    await this.#confirm();
    const deferred = [...(this.#deferred ?? [])].map(({ claim }) => ({ claim, granted: false, blockers: [] }));
    return { locks: [...this.#table.list(), ...deferred] };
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
      await this.#confirm();
      if (this.#closed || link.destroyed) break;
      if (opening) node = this.#open(opening, link);
      const member = this.#members.get(node);
      if (member?.link !== link) break;
      member.expiry.refresh();
      for (const id of released) this.#drop(member, id);
      for (const claim of asked) {
        const entry = this.#entry(node, member, claim);
        if (this.#deferred) this.#deferred.add(entry);
        else this.#table.ask(entry);
      }
      if (this.#awaited.size === 0) this.#endGrace();
      this.#send(member, true);
    }
    throw broken();
  }

  #open({ node, run, serial, held, leased }: locks.Opening, link: PassThrough): string {
    const known = this.#members.get(node);
    if (known?.opening.run === run && known.opening.serial > serial) throw broken();
    const member = known ?? this.#newMember(node);
    this.#unlink(member);
    Object.assign(member, { link, opening: { run, serial }, verdicts: [] });
    const kept = new Set(held.map(({ id }) => id));
    for (const id of member.entries.keys()) if (!kept.has(id)) this.#drop(member, id);
    const inherits = !known && leased && this.#deferred !== undefined;
    for (const claim of held.filter(({ id }) => !member.entries.has(id))) {
      const entry = this.#entry(node, member, claim);
      if (!inherits || !this.#table.restore(entry)) entry.tell('lost');
    }
    this.#awaited.delete(node);
    return node;
  }

  #newMember(node: string): Member {
    const expire = (): void => {
      if (member.entries.size === 0) return;
      this.#unlink(member);
      for (const id of member.entries.keys()) this.#drop(member, id);
    };
    const expiry = setTimeout(expire, EXPIRY_MS).unref();
    const member: Member = {
      opening: { run: '', serial: 0 },
      entries: new Map(),
      link: undefined,
      verdicts: [],
      expiry,
    };
    this.#members.set(node, member);
    return member;
  }

  #entry(node: string, member: Member, claim: locks.Claim): Entry {
    const tell = (outcome: Outcome, detail?: string): void => {
      if (outcome !== 'granted') member.entries.delete(claim.id);
      if (member.verdicts.push({ claim: claim.id, outcome, detail }) === 1)
        queueMicrotask(() => this.#send(member, false));
    };
    const entry = { claim, owner: `${node} ${claim.process}`, tell };
    member.entries.set(claim.id, entry);
    return entry;
  }

  #send(member: Member, answers: boolean): void {
    const verdicts = member.verdicts.splice(0);
    if (answers || verdicts.length > 0) member.link?.write({ verdicts, answers } satisfies locks.Verdicts);
  }

  /** What it holds stays, since its sessions may not know yet. What it waits for, it will ask for again. */
  #unlink(member: Member): void {
    member.link?.destroy(broken());
    member.link = undefined;
    for (const [id, entry] of member.entries) if (!this.#table.holds(entry)) this.#drop(member, id);
  }

  #drop({ entries }: Member, id: number): void {
    if (!entries.has(id)) return;
    const entry = present(entries.get(id));
    entries.delete(id);
    if (!this.#deferred?.delete(entry)) this.#table.remove(entry);
  }

  #endGrace(): void {
    const deferred = this.#deferred ?? [];
    this.#deferred = undefined;
    for (const entry of deferred) this.#table.ask(entry);
  }
}

const broken = (): ColonnadeError => new ColonnadeError('08006', 'the link to the lock table has ended');
