import type { ErrorBody } from '@colonnade/protocol';
import { useEffect, useState } from 'preact/hooks';
import { errorOf } from './api.ts';

/** A coordinator that hangs, or is cut off, fails no request. Far longer than one takes to give up on a node. */
const OVERDUE_MS = 15_000;

const OVERDUE: ErrorBody = {
  code: '08006',
  message: `this coordinator has not answered for ${OVERDUE_MS / 1000} seconds`,
  hint: 'The console is still waiting. See whether it runs, or open the console of another.',
};

/** After a refresh that failed, it has both the error and the value from before. */
export interface Loaded<T> {
  readonly value?: T | undefined;
  readonly error?: ErrorBody | undefined;
}

/**
 * Starts afresh when `key` changes. It loads again, and keeps its value meanwhile, when `revision` does, and every
 * `refreshMs` while the page is in sight.
 */
export function useLoaded<T>(
  key: string,
  load: (signal: AbortSignal) => Promise<T>,
  refreshMs?: number,
  revision?: string | number,
): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T> & { key?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let timer: number | undefined;
    const show = (next: Loaded<T>): void =>
      setLoaded((before) => ({ key, value: before.key === key ? before.value : undefined, ...next }));
    const refresh = async (): Promise<void> => {
      if (refreshMs) timer = window.setTimeout(() => show({ error: OVERDUE }), OVERDUE_MS);
      const next = await load(signal).then(
        (value): Loaded<T> => ({ value }),
        (thrown): Loaded<T> => ({ error: errorOf(thrown) }),
      );
      if (signal.aborted) return;
      clearTimeout(timer);
      show(next);
      // A page that is out of sight is given no frames.
      if (refreshMs)
        timer = window.setTimeout(() => requestAnimationFrame(() => signal.aborted || refresh()), refreshMs);
    };
    void refresh();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [key, revision]);
  return loaded.key === key ? loaded : {};
}
