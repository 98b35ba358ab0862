import { type locks, present } from '@colonnade/protocol';
import { excludes, nameOf } from './modes.ts';

export type Outcome = 'granted' | 'busy' | 'deadlock' | 'lost';

export interface Entry {
  readonly claim: locks.Claim;
  /** An owner's locks never exclude each other. */
  readonly owner: string;
  tell(outcome: Outcome, detail?: string): void;
}

interface Queue {
  readonly granted: Set<Entry>;
  /** Oldest first. */
  readonly waiting: Set<Entry>;
}

const resourceOf = ({ claim }: Entry): string => nameOf(present(claim.resource));
const clash = (a: Entry, b: Entry): boolean => a.owner !== b.owner && excludes(a.claim.mode, b.claim.mode);

/** Who holds each resource, and who waits for it. A request waits behind every earlier one that it excludes. */
export class LockTable {
  readonly #queues = new Map<string, Queue>();
  readonly #byOwner = new Map<string, Set<Entry>>();
  /** These wait only for holders, since waiting their turn would be a deadlock. */
  readonly #outOfTurn = new WeakSet<Entry>();

  ask(entry: Entry): void {
    const queue = this.#enter(entry);
    queue.waiting.add(entry);
    if (this.#blockers(entry).length === 0) this.#grant(queue, entry);
    else if (!entry.claim.waits) this.#refuse(entry, 'busy');
    else if (present(this.#byOwner.get(entry.owner)).size > 1) this.#breakCycles(entry);
  }

  /** For a lock that an earlier leader granted. Gives false if another holds it. */
  restore(entry: Entry): boolean {
    if ([...(this.#queues.get(resourceOf(entry))?.granted ?? [])].some((other) => clash(entry, other))) return false;
    this.#enter(entry).granted.add(entry);
    return true;
  }

  holds(entry: Entry): boolean {
    return this.#queues.get(resourceOf(entry))?.granted.has(entry) ?? false;
  }

  /** Whether it is held or awaited. */
  remove(entry: Entry): void {
    const queue = this.#queues.get(resourceOf(entry));
    if (!queue?.granted.delete(entry) && !queue?.waiting.delete(entry)) return;
    const own = present(this.#byOwner.get(entry.owner));
    own.delete(entry);
    if (own.size === 0) this.#byOwner.delete(entry.owner);
    if (queue.granted.size + queue.waiting.size === 0) this.#queues.delete(resourceOf(entry));
    this.#wake(queue);
  }

  list(): locks.Listed[] {
    return [...this.#queues.values()].flatMap(({ granted, waiting }) => [
      ...[...granted].map(({ claim }) => ({ claim, granted: true, blockers: [] })),
      ...[...waiting].map((entry) => {
        const blockers = [...new Set(this.#blockers(entry).map(({ claim }) => claim.process))];
        return { claim: entry.claim, granted: false, blockers };
      }),
    ]);
  }

  #enter(entry: Entry): Queue {
    const queue = this.#queues.get(resourceOf(entry)) ?? { granted: new Set(), waiting: new Set() };
    this.#queues.set(resourceOf(entry), queue);
    this.#byOwner.set(entry.owner, (this.#byOwner.get(entry.owner) ?? new Set<Entry>()).add(entry));
    return queue;
  }

  #blockers(entry: Entry, holdersOnly = false): Entry[] {
    const { granted, waiting } = present(this.#queues.get(resourceOf(entry)));
    if (!waiting.has(entry)) return [];
    const line = holdersOnly || this.#outOfTurn.has(entry) ? [entry] : [...waiting];
    return [...granted, ...line.slice(0, line.indexOf(entry))].filter((other) => clash(entry, other));
  }

  #wake(queue: Queue): void {
    const passed: Entry[] = [];
    for (const entry of queue.waiting) {
      const excluded = (other: Entry): boolean => clash(entry, other);
      if ([...queue.granted].some(excluded) || (!this.#outOfTurn.has(entry) && passed.some(excluded)))
        passed.push(entry);
      else this.#grant(queue, entry);
    }
  }

  #grant({ granted, waiting }: Queue, entry: Entry): void {
    waiting.delete(entry);
    granted.add(entry);
    entry.tell('granted');
  }

  #refuse(entry: Entry, outcome: Outcome, detail?: string): void {
    this.remove(entry);
    entry.tell(outcome, detail);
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
      this.#wake(present(this.#queues.get(resourceOf(waiter))));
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
