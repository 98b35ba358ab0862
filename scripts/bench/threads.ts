import { readdirSync, readFileSync } from 'node:fs';
import type { LocalNode } from '../local-cluster.ts';

/** Milliseconds of CPU time, of the two threads of a node that do not divide among its cores. */
export interface LoopTimes {
  readonly events: number;
  readonly links: number;
}

export function loopTimesOf({ pid }: Pick<LocalNode, 'pid'>): LoopTimes {
  const read = (thread: string | number | undefined, file: string): string => {
    try {
      return readFileSync(`/proc/${pid}/task/${thread}/${file}`, 'utf8');
    } catch {
      // It has ended since it was listed.
      return '';
    }
  };
  const timeOf = (thread: string | number | undefined): number => Number(read(thread, 'schedstat').split(' ')[0]) / 1e6;
  const links = readdirSync(`/proc/${pid}/task`).find((thread) => read(thread, 'comm') === 'links\n');
  return { events: timeOf(pid), links: timeOf(links) };
}
