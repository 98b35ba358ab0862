// What outlives a reload. It belongs to this tab, and `session.ts` erases it when its user leaves.
import { useState } from 'preact/hooks';

function store(item: string, value: unknown): void {
  try {
    sessionStorage.setItem(item, JSON.stringify(value));
  } catch {
    // It is too large, and an older value must not come back in its place.
    sessionStorage.removeItem(item);
  }
}

/** `item` must not change while the component is mounted. */
export function useStored<T>(item: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(() => JSON.parse(sessionStorage.getItem(item) ?? 'null') ?? initial);
  const change = (next: T): void => {
    store(item, next);
    setValue(next);
  };
  return [value, change];
}
