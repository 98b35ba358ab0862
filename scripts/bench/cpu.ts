import { readFileSync } from 'node:fs';
import type { LocalNode } from '../local-cluster.ts';

const TICK_MS = 10;
const [OWN_TIMES, CHILDREN_TIMES] = [11, 13];

/** Milliseconds, user and system. See proc(5). */
function timesAt(pid: number, first: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[first]) + Number(fields[first + 1])) * TICK_MS;
}

export const cpuOf = ({ pid }: Pick<LocalNode, 'pid'>): number => timesAt(pid, OWN_TIMES);

/** Of the commands that this process has run to their end. */
export const cpuOfCommands = (): number => timesAt(process.pid, CHILDREN_TIMES);
