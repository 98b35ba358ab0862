import { setTimeout as sleep } from 'node:timers/promises';
import type { Leader } from '@colonnade/log';
import { hasCode, type steward, toColonnadeError } from '@colonnade/protocol';
import { placeLog } from './place-log.ts';
import { rotate } from './rotate.ts';
import { havePremisesChanged, type Progress, type Round, type StewardParts } from './round.ts';

/** After a step that was taken, one that has to wait, one that failed, and when there was none to take. */
const PAUSE_MS = { stepped: 0, waiting: 250, failed: 1000, idle: 2000 };
const WAKE_MS = 100;

/** The leader's work on the log's home, the cluster's own etcd and its keys. All that it needs to go on is in the log. */
export class Steward {
  progress: steward.StewardProgress = {};
  readonly #stopping = new AbortController();
  readonly #parts: StewardParts;
  readonly #leader: Leader;
  readonly #note: (progress: string) => void;

  constructor(parts: StewardParts, leader: Leader, note: (progress: string) => void) {
    this.#parts = parts;
    this.#leader = leader;
    this.#note = note;
    void this.#run().catch(() => {});
  }

  stop(): void {
    this.#stopping.abort();
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    for (;;) {
      const state = this.#leader.latest;
      const isWanted = state.logWishes.size + state.rotations.size > 0;
      const pause = isWanted ? await this.#playRound() : 'idle';
      for (
        let waited = 0;
        waited < PAUSE_MS[pause] && !havePremisesChanged(state, this.#leader.latest);
        waited += WAKE_MS
      )
        await sleep(WAKE_MS, undefined, { signal });
      signal.throwIfAborted();
    }
  }

  async #playRound(): Promise<keyof typeof PAUSE_MS> {
    const { signal } = this.#stopping;
    let failed = false;
    let request: string | undefined;
    const attempt = async (step: (round: Round) => Promise<Progress>): Promise<Progress> => {
      try {
        const state = await this.#leader.head();
        if (step === placeLog) request = state.logWishes.get(1)?.request;
        return await step({ ...this.#parts, leader: this.#leader, state, signal });
      } catch (error) {
        if (hasCode(error, '40001')) return '';
        failed = true;
        return toColonnadeError(error).message;
      }
    };
    const [log, rotation] = [await attempt(placeLog), await attempt(rotate)];
    signal.throwIfAborted();
    for (const text of new Set([log, rotation]))
      if (text && text !== this.progress.log && text !== this.progress.rotation) this.#note(text);
    this.progress = { request, log, rotation };
    if (failed) return 'failed';
    if (log === '' || rotation === '') return 'stepped';
    return (log ?? rotation) ? 'waiting' : 'idle';
  }
}
