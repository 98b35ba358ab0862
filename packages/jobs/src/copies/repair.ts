import {
  type Action,
  backlogs,
  type ClusterState,
  heldSegments,
  keptLists,
  put,
  type Segment,
  type Shard,
} from '@colonnade/catalog';
import { addressOf, type RewriteContext } from '@colonnade/executor';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import type { UpkeepContext } from '../upkeep-context.ts';
import { type Errand, errandFor, findMisplaced, type Misplaced, replicasAfter } from './plan-repair.ts';
import { byNode, inBatches, verifyOn } from './verify.ts';

/** How long a segment is left alone after a node has failed to take it. */
const RETRY_MS = 3000;

/** Brings every segment to the nodes that should hold it, and gives a shard its next placement once those nodes have it all. */
export class Repair {
  /** Why the last round left something undone. */
  obstacle: string | undefined;
  readonly #context: UpkeepContext;
  readonly #failedAt = new Map<string, number>();
  /** Lists of segments that are all in place, as the catalog stands. */
  #settled = { catalogVersion: 0, lists: new WeakSet<readonly Segment[]>() };

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  /** Gives true if there may be more to do at once. */
  async run(): Promise<boolean> {
    const { leader, transactions, worker, signal } = this.#context;
    for (const [id, at] of this.#failedAt) if (Date.now() - at > RETRY_MS) this.#failedAt.delete(id);
    const head = await leader.head();
    const copied =
      this.#errands(head).length > 0 &&
      (await transactions.autocommit(async (transaction) => {
        const { state, startedAt } = transaction;
        const { value: batch = [] } = await inBatches(this.#errands(state)).next();
        transaction.add(await this.#carryOut({ state, worker, startedAt, signal }, batch));
        return transaction.actions.length > 0;
      }, signal));
    if ([...head.shards.values()].some(({ next }) => next))
      await transactions.autocommit(
        async (transaction) => transaction.add(await this.#moveIn(transaction.state)),
        signal,
      );
    return copied;
  }

  #errands(state: ClusterState): Errand[] {
    const isUp = (name: string): boolean => this.#context.worker.peers.seemsUp(name);
    const misplaced = this.#misplaced(state);
    if (misplaced.length === 0) this.obstacle = undefined;
    return misplaced.flatMap((item) =>
      this.#failedAt.has(item.segment.id) ? [] : (errandFor(state, item, isUp) ?? []),
    );
  }

  #misplaced(state: ClusterState): Misplaced[] {
    const { catalogVersion } = state;
    if (this.#settled.catalogVersion !== catalogVersion) this.#settled = { catalogVersion, lists: new WeakSet() };
    const { lists } = this.#settled;
    const data = new Map([...state.data].filter(([, { segments }]) => !lists.has(segments)));
    const retired = state.retired.filter(({ segments }) => !lists.has(segments));
    const eras = state.history.eras.filter(({ segments }) => !lists.has(segments));
    const history = { ...state.history, eras, ...(lists.has(state.history.journal) && { journal: [] }) };
    const misplaced = findMisplaced(state, heldSegments({ data, retired, history }));
    if (misplaced.length === 0)
      for (const { segments } of [...data.values(), ...retired, ...keptLists(history)]) lists.add(segments);
    return misplaced;
  }

  async #carryOut(context: RewriteContext, errands: readonly Errand[]): Promise<Action[]> {
    const sound = new Map(errands.map((errand): [Errand, string[]] => [errand, []]));
    const failures = new Map<string, string>();
    const visit = async ([name, asked]: [string, Errand[]]): Promise<void> => {
      const faults = await verifyOn(context, name, asked, true).catch(toColonnadeError);
      for (const errand of asked) {
        const { id } = errand.segment;
        const fault = faults instanceof Error ? { repaired: false, reason: faults.message } : faults.get(id);
        if (fault?.repaired === false) failures.set(id, `node "${name}" cannot take a segment: ${fault.reason}`);
        else sound.get(errand)?.push(name);
      }
    };
    await Promise.all([...byNode(errands)].map(visit));
    if (failures.size > 0) await this.#setBack(failures);
    return [...new Set(errands.map(({ table }) => table))].flatMap((of): Action[] => {
      const changes = errands
        .filter(({ table }) => table === of)
        .map((errand) => {
          const { id, replicas } = errand.segment;
          return { segment: id, from: replicas, to: replicasAfter(errand, sound.get(errand) ?? []) };
        })
        .filter(({ from, to }) => `${from}` !== `${to}`);
      return changes.length > 0 ? [{ kind: 'setHolders', of, changes }] : [];
    });
  }

  /** Takes the reasons by segment. One that was retired may have been collected meanwhile, which is no failure. */
  async #setBack(failures: ReadonlyMap<string, string>): Promise<void> {
    for (const { segment } of heldSegments(await this.#context.leader.head())) {
      const reason = failures.get(segment.id);
      if (reason === undefined) continue;
      this.#failedAt.set(segment.id, Date.now());
      this.obstacle = reason;
      this.#context.setBack(new ColonnadeError('58000', reason));
    }
  }

  async #moveIn(state: ClusterState): Promise<Action[]> {
    const lacking = backlogs(state);
    const complete = [...state.shards.values()].filter(
      (shard): shard is Shard & { next: readonly string[] } =>
        shard.next?.every((name) => lacking.get(shard.id)?.get(name)?.segments === 0) === true,
    );
    const { peers } = this.#context.worker;
    const down = await peers.findDown(complete.flatMap(({ next }) => next.map((name) => addressOf(state, name))));
    return complete
      .filter(({ next }) => !next.some((name) => down.includes(name)))
      .map(({ id, next }) => put('shards', { id, placement: next }));
  }
}
