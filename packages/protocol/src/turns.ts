// Long work shares the event loop: it is cut into short steps, and gives others a turn between them.
import { setImmediate } from 'node:timers/promises';

const TURN_MS = 10;

/** Work that yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** Gives a function to await between steps. It pauses once a turn is used up, and throws once the signal has aborted. */
export function takingTurns(signal?: AbortSignal): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since >= TURN_MS) {
      await setImmediate();
      since = performance.now();
    }
    signal?.throwIfAborted();
  };
}

export async function inTurns<Result>(steps: Steps<Result>, signal?: AbortSignal): Promise<Result> {
  const pause = takingTurns(signal);
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    await pause();
  }
}

/** For work that is known to be short, or that has no event loop to share. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
