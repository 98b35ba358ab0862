import { setImmediate as nextTurn } from 'node:timers/promises';

/** Runs `work` one at a time. Each call gets the result of a run that began after it, which calls may share. */
export function coalesce<T>(work: () => Promise<T>): () => Promise<T> {
  let running: Promise<T> | undefined;
  let next: Promise<T> | undefined;
  const start = (): Promise<T> => {
    next = undefined;
    running = work().finally(() => {
      running = undefined;
    });
    return running;
  };
  return () => {
    if (!running && !next) return start();
    next ??= (running as Promise<T>).then(start, start);
    return next;
  };
}

/** As `coalesce`, but a run also waits for the calls of this turn of the event loop, which tend to come in bursts. */
export function coalesceTurn<T>(work: () => Promise<T>): () => Promise<T> {
  const run = coalesce(work);
  let turn: Promise<T> | undefined;
  return () => {
    turn ??= nextTurn().then(() => {
      turn = undefined;
      return run();
    });
    return turn;
  };
}
