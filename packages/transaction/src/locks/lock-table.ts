import { type ClusterState, intersection, type RowSet, rowCount, unionOf, without } from '@colonnade/catalog';
import { type locks, present } from '@colonnade/protocol';
import type { Entry, Outcome } from './entry.ts';
import { excludes } from './modes.ts';
import { Queue } from './queue.ts';

/**
 * Who holds each resource, and who waits for it. A request waits behind every earlier one that it excludes. One that waits
 * for a row keeps its place when the row is updated, so a busy row is served in turn.
 */
export class LockTable {
  readonly #latest: () => ClusterState;
  readonly #queues = new Map<string, Queue>();
  readonly #byOwner = new Map<string, Set<Entry>>();
  /** These wait only for holders, since waiting their turn would be a deadlock. */
  readonly #outOfTurn = new WeakSet<Entry>();

  constructor(latest: () => ClusterState) {
    this.#latest = latest;
  }

  ask(entry: Entry): void {
    this.#settle(entry.resource);
    const asked = entry.ids;
    entry.catchUp(this.#latest());
    if (entry.stale && entry.claim.part?.follows === false) {
      entry.tell('changed');
      return;
    }
    const queue = this.#enter(entry);
    queue.waiting.add(entry);
    if (asked && entry.claim.part?.skips) this.#grantFree(queue, entry, asked);
    else if (this.#blockers(entry).length === 0) this.#grant(queue, entry);
    else if (present(this.#byOwner.get(entry.owner)).size > 1 && this.#passesWaiters(queue, entry))
      this.#grant(queue, entry);
    else if (!entry.claim.waits) this.#refuse(entry, 'busy');
    else {
      entry.stale ||= !entry.ids;
      if (present(this.#byOwner.get(entry.owner)).size > 1) this.#breakCycles(entry);
    }
  }

  /** For a lock that was granted over an earlier link. Gives false if another holds it. */
  restore(entry: Entry): boolean {
    if (this.#queues.get(entry.resource)?.holdersAgainst(entry).length) return false;
    this.#enter(entry).grant(entry);
    return true;
  }

  holds(entry: Entry): boolean {
    return this.#queues.get(entry.resource)?.holds(entry) ?? false;
  }

  /** Whether they are held or awaited. */
  remove(entries: readonly Entry[]): void {
    const removed = entries.filter((entry) => this.#queues.get(entry.resource)?.delete(entry));
    for (const entry of removed) {
      const own = present(this.#byOwner.get(entry.owner));
      own.delete(entry);
      if (own.size === 0) this.#byOwner.delete(entry.owner);
    }
    for (const resource of new Set(removed.map((entry) => entry.resource))) {
      if (this.#queues.get(resource)?.isEmpty) this.#queues.delete(resource);
      this.#settle(resource, true);
    }
  }

  holdersOf(resource: string): Entry[] {
    return [...(this.#queues.get(resource)?.granted() ?? [])];
  }

  list(): locks.Listed[] {
    const shown = ({ claim }: Entry): locks.Claim => ({ ...claim, part: undefined });
    return [...this.#queues.values()].flatMap((queue) => [
      ...[...queue.granted()].map((entry) => ({ claim: shown(entry), granted: true, blockers: [] })),
      ...[...queue.waiting].map((entry) => {
        const blockers = [...new Set(this.#blockers(entry).map(({ claim }) => claim.process))];
        return { claim: shown(entry), granted: false, blockers };
      }),
    ]);
  }

  #enter(entry: Entry): Queue {
    const queue = this.#queues.get(entry.resource) ?? new Queue();
    this.#queues.set(entry.resource, queue);
    this.#byOwner.set(entry.owner, (this.#byOwner.get(entry.owner) ?? new Set<Entry>()).add(entry));
    return queue;
  }

  #blockers(entry: Entry, holdersOnly = false): Entry[] {
    const queue = this.#queues.get(entry.resource);
    if (!queue?.waiting.has(entry)) return [];
    const line = holdersOnly || this.#outOfTurn.has(entry) ? [entry] : [...queue.waiting];
    const ahead = line.slice(0, line.indexOf(entry)).filter((other) => entry.clashesWith(other));
    return [...queue.holdersAgainst(entry), ...ahead];
  }

  /** Whether all that are in its way only wait, and for its own owner, as when a row that was locked is updated. */
  #passesWaiters(queue: Queue, entry: Entry): boolean {
    return this.#blockers(entry).every(
      (other) => !queue.holds(other) && queue.holdersAgainst(other).some(({ owner }) => owner === entry.owner),
    );
  }

  /** Moves claims on to the rows' new versions, and grants what can now be granted. */
  #settle(resource: string, freed = false): void {
    const queue = this.#queues.get(resource);
    if (!queue) return;
    const state = this.#latest();
    for (const entry of queue.following) entry.catchUp(state);
    const moved = [...queue.waiting].filter((entry) => entry.catchUp(state));
    const refused = moved.filter(({ claim }) => !claim.part?.follows);
    for (const entry of refused) entry.tell('changed');
    if (refused.length > 0) this.remove(refused);
    else if (freed || moved.length > 0) this.#wake(queue);
    // One that has passed to several rows may now wait behind others.
    for (const entry of moved) if (queue.waiting.has(entry) && rowCount(entry.ids ?? []) > 1) this.#breakCycles(entry);
  }

  #wake(queue: Queue): void {
    const passed: Entry[] = [];
    for (const entry of queue.waiting) {
      const isBehind = !this.#outOfTurn.has(entry) && passed.some((other) => entry.clashesWith(other));
      if (isBehind || queue.holdersAgainst(entry).length > 0) passed.push(entry);
      else this.#grant(queue, entry);
    }
  }

  #grant(queue: Queue, entry: Entry): void {
    const { stale, ids } = entry;
    queue.grant(entry);
    entry.tell('granted', { stale, ids: stale && ids ? JSON.stringify(ids) : undefined });
  }

  /** A row that has changed since it was read was locked at the time, or has been since. */
  #grantFree(queue: Queue, entry: Entry, asked: RowSet): void {
    const idsOf = (entries: readonly Entry[]): RowSet =>
      unionOf(entries.map(({ claim, ids = [] }) => (excludes(entry.claim.mode, claim.mode) ? ids : [])));
    const waiters = [...queue.waiting].filter(
      (other) => other !== entry && queue.holdersAgainst(other).every(({ owner }) => owner !== entry.owner),
    );
    const busy = idsOf([...queue.granted(entry.owner), ...waiters]);
    entry.ids = without(intersection(asked, entry.ids ?? []), busy);
    queue.grant(entry);
    entry.tell('granted', { ids: JSON.stringify(entry.ids), busy: JSON.stringify(busy) });
  }

  #refuse(entry: Entry, outcome: Outcome, detail?: string): void {
    this.remove([entry]);
    entry.tell(outcome, { detail });
  }

  /** Only a new wait can close a cycle, so the request that does is the one to be refused. */
  #breakCycles(entry: Entry): void {
    const deadlock = this.#cycle(entry, true);
    if (deadlock) {
      this.#refuse(entry, 'deadlock', describeCycle(deadlock));
      return;
    }
    for (let cycle = this.#cycle(entry, false); cycle; cycle = this.#cycle(entry, false)) {
      const { waiter } = present(cycle.find(({ blocker }) => !this.holds(blocker)));
      this.#outOfTurn.add(waiter);
      this.#wake(present(this.#queues.get(waiter.resource)));
    }
  }

  #cycle(start: Entry, holdersOnly: boolean): Wait[] | undefined {
    const paths = new Map<Entry, Wait[]>([[start, []]]);
    for (const [waiter, path] of paths) {
      for (const blocker of this.#blockers(waiter, holdersOnly)) {
        if (blocker.owner === start.owner) return [...path, { waiter, blocker }];
        for (const next of present(this.#byOwner.get(blocker.owner)))
          if (!paths.has(next) && !this.holds(next)) paths.set(next, [...path, { waiter, blocker }]);
      }
    }
    return undefined;
  }
}

interface Wait {
  readonly waiter: Entry;
  readonly blocker: Entry;
}

function describeCycle(cycle: readonly Wait[]): string {
  const line = ({ waiter: { claim }, blocker }: Wait): string =>
    `Process ${claim.process} waits for process ${blocker.claim.process}, to take a lock of type ${claim.resource?.type} in mode ${claim.mode}.`;
  return cycle.map(line).join('\n');
}
