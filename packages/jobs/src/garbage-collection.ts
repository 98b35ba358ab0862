import { type Action, type ClusterState, drop, dropObjects, type Node, objectsWithin } from '@colonnade/catalog';
import { node } from '@colonnade/protocol';
import { mendVanished } from './copies/vanished.ts';
import { expiry, givingWay } from './history/expiry.ts';
import type { PinSurvey } from './pins.ts';
import type { UpkeepContext } from './upkeep-context.ts';

/** A failed write changes nothing in the log, so its leftovers are looked for even when the log is still. */
const IDLE_INTERVAL_MS = 10_000;

/** Raises the horizon to the oldest snapshot in use, and has each node remove whatever is needed only below it. */
export class GarbageCollection {
  readonly #context: UpkeepContext;
  #last = { at: 0, horizon: 0, waiting: false };

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const { leader, transactions, pins, signal } = this.#context;
    await this.#forget((state) => expiry(state, Date.now() * 1000));
    const head = await leader.head();
    // The entry that raises the horizon is always above it.
    const behind = head.horizon < head.version - 1 || head.horizon < head.history.erased || this.#last.waiting;
    const temporary = [...head.schemas.values()].some(({ session }) => session);
    if (!behind && !temporary && Date.now() - this.#last.at < IDLE_INTERVAL_MS) return;
    const { oldest, sessions } = await pins.survey(head, signal);
    await this.#dropTemporaryTables(head, sessions);
    if (behind && oldest > head.horizon) {
      await transactions.autocommit((transaction) => transaction.add([{ kind: 'horizon', version: oldest }]), signal);
      await leader.trim();
    }
    const state = await leader.head();
    if (state.horizon > this.#last.horizon || Date.now() - this.#last.at >= IDLE_INTERVAL_MS)
      await this.#removeSegments(state);
  }

  async #forget(decide: (state: ClusterState) => Action[]): Promise<void> {
    const { leader, transactions, signal, setBack } = this.#context;
    if (decide(leader.latest).length === 0) return;
    await transactions.autocommit((transaction) => transaction.add(decide(transaction.state)), signal).catch(setBack);
    this.#last.waiting = true;
  }

  async #dropTemporaryTables(state: ClusterState, sessions: PinSurvey['sessions']): Promise<void> {
    const ended = [...state.schemas.values()].filter(
      ({ session }) =>
        session && (!state.nodes.has(session.node) || sessions.get(session.node)?.includes(session.id) === false),
    );
    if (ended.length === 0) return;
    const schemas = ended.map(({ id }) => id);
    await this.#context.transactions.autocommit((transaction) => {
      const within = dropObjects(objectsWithin(transaction.state, schemas));
      transaction.add([...within, ...schemas.map((id) => drop('schemas', id))]);
    }, this.#context.signal);
  }

  async #removeSegments(state: ClusterState): Promise<void> {
    const { leader, worker, signal, setBack } = this.#context;
    const request = { removes: !leader.disputed };
    const missing = new Map<string, ReadonlySet<string>>();
    const shortfalls = new Map<string, number>();
    const collect = async (target: Node): Promise<boolean> => {
      try {
        const reply = await worker.peers.get(target).unary(node.WorkerService.collectGarbage, request, { signal });
        if (reply.missing.length > 0) missing.set(target.name, new Set(reply.missing));
        if (reply.shortfall > 0) shortfalls.set(target.name, reply.shortfall);
        return reply.waiting;
      } catch (error) {
        if (worker.peers.blame(error) === undefined) setBack(error);
        return false;
      }
    };
    const targets = [...state.nodes.values()].filter(
      ({ name, role, status }) =>
        role !== 'coordinator' && status !== 'joined' && status !== 'lost' && worker.peers.seemsUp(name),
    );
    const waiting = await Promise.all(targets.map(collect));
    this.#last = { at: Date.now(), horizon: state.horizon, waiting: waiting.includes(true) };
    if (shortfalls.size > 0) await this.#forget((latest) => givingWay(latest, shortfalls));
    if (missing.size > 0) await mendVanished(this.#context, state, missing);
  }
}
