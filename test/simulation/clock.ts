// Simulated time. It stands in for `node:timers/promises` and the global timers, and moves only when nothing else can.
const realImmediate = globalThis.setImmediate;

interface Timer {
  at: number;
  run: (() => void) | undefined;
}

/** The next to fire is last. */
let timers: Timer[] = [];
let now = 0;

function schedule(ms: number, run: () => void) {
  const timer: Timer = { at: now + Math.max(0, ms), run };
  timers.splice(timers.findLastIndex(({ at }) => at > timer.at) + 1, 0, timer);
  return timer;
}

function cancel(timer: Timer | undefined) {
  if (timer) timer.run = undefined;
}

export function setTimeout<T>(ms = 0, value?: T, { signal }: { signal?: AbortSignal } = {}) {
  return new Promise<T | undefined>((resolve, reject) => {
    const abort = () => {
      cancel(timer);
      reject(Object.assign(new Error('aborted', { cause: signal?.reason }), { name: 'AbortError' }));
    };
    const timer = schedule(ms, () => {
      signal?.removeEventListener('abort', abort);
      resolve(value);
    });
    if (signal?.aborted) abort();
    else signal?.addEventListener('abort', abort, { once: true });
  });
}

export const setImmediate = () => setTimeout(0);

export function takeOverTimers() {
  const repeating = (run: () => void, ms: number) => {
    const handle: Timer = { at: 0, run };
    const tick = () => {
      if (!handle.run) return;
      schedule(ms, tick);
      run();
    };
    schedule(ms, tick);
    return handle;
  };
  Object.assign(globalThis, {
    setTimeout: (run: () => void, ms = 0) => schedule(ms, run),
    setImmediate: (run: () => void) => schedule(0, run),
    setInterval: repeating,
    clearTimeout: cancel,
    clearInterval: cancel,
  });
  performance.now = () => now;
  Date.now = () => 1_800_000_000_000 + Math.floor(now);
  AbortSignal.timeout = (ms) => {
    const controller = new AbortController();
    schedule(ms, () => controller.abort(Object.assign(new Error('timed out'), { name: 'TimeoutError' })));
    return controller.signal;
  };
}

/** Runs `work` from time 0, firing one timer whenever all that was ready has run. */
export async function simulate<T>(work: () => Promise<T>) {
  [timers, now] = [[], 0];
  let over = false;
  const result = work().finally(() => {
    over = true;
  });
  result.catch(() => {});
  for (;;) {
    await new Promise(realImmediate);
    if (over) return result;
    while (timers.at(-1) && !timers.at(-1)!.run) timers.pop();
    const timer = timers.pop();
    if (!timer) throw new Error('nothing is left to happen');
    now = timer.at;
    timer.run!();
  }
}
