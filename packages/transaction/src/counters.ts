import { type Action, type ClusterState, OBJECT_IDS, ROW_IDS } from '@colonnade/catalog';
import { coalesce } from '@colonnade/log';
import type { Transactions } from './transactions.ts';

/** These are taken in blocks, and a node that stops leaves a gap. */
const BLOCKS: Readonly<Record<string, number>> = { [OBJECT_IDS]: 32, [ROW_IDS]: 2 ** 30 };

type Move = Extract<Action, { kind: 'count' | 'moveSequence' }>;

/** It is asked again if its commit loses to another. It must not throw, as others commit with it. */
type Decide<T> = (state: ClusterState) => { readonly actions: readonly Move[]; readonly result: T };

/** Gives out numbers that nobody else gets. They are committed by themselves, so a rollback does not return them. */
export class Counters {
  readonly #transactions: Transactions;
  readonly #spare = new Map<string, { next: number; readonly end: number }>();
  readonly #commit = coalesce(() => this.#commitWaiting());
  #waiting: { readonly decide: Decide<unknown>; result?: unknown }[] = [];

  constructor(transactions: Transactions) {
    this.#transactions = transactions;
  }

  /** The first of `count` numbers in a row. */
  async take(counter: string, count = 1): Promise<number> {
    const spare = this.#spare.get(counter);
    if (spare && spare.next + count <= spare.end) {
      spare.next += count;
      return spare.next - count;
    }
    const block = BLOCKS[counter] ?? 0;
    const first = await this.advance(({ counters }) => {
      const from = counters.get(counter) ?? 0;
      return { actions: [{ kind: 'count', counter, from, to: from + count + block }], result: from };
    });
    if (block) this.#spare.set(counter, { next: first + count, end: first + count + block });
    return first;
  }

  /** Moves counters or sequences on from the latest state, in one commit with all who ask meanwhile. */
  async advance<T>(decide: Decide<T>): Promise<T> {
    const request: { readonly decide: Decide<T>; result?: T } = { decide };
    this.#waiting.push(request);
    await this.#commit();
    return request.result as T;
  }

  /** Gives up this node's block if another has a later one, so that its next numbers are above all that the state has. */
  skipAhead(counter: string, { counters }: ClusterState): void {
    if ((this.#spare.get(counter)?.end ?? 0) < (counters.get(counter) ?? 0)) this.#spare.delete(counter);
  }

  #commitWaiting(): Promise<void> {
    const requests = this.#waiting;
    this.#waiting = [];
    return this.#transactions.autocommit((transaction) => {
      const { state } = transaction;
      const [counters, positions] = [new Map(state.counters), new Map(state.positions)];
      // The leader compares each action with its own state, so there is one for each counter or run, from first to last.
      const moves = new Map<string, Action>();
      for (const request of requests) {
        const { actions, result } = request.decide({ ...state, counters, positions });
        request.result = result;
        for (const action of actions) {
          if (action.kind === 'count') {
            counters.set(action.counter, action.to);
            moves.set(action.counter, { ...action, from: state.counters.get(action.counter) ?? 0 });
          } else {
            positions.set(action.run, action.to);
            moves.set(action.run, { ...action, from: state.positions.get(action.run) });
          }
        }
      }
      transaction.add([...moves.values()]);
    });
  }
}
