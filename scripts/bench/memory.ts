import { readFileSync, writeFileSync } from 'node:fs';
import type { LocalNode } from '../local-cluster.ts';

/** Writing this to `clear_refs` starts a process's peak afresh. See proc(5). */
const RESET_PEAK = '5';

/** Prints the most memory that each node had resident during the work, mapped segments included. */
export async function withPeakMemory(nodes: readonly LocalNode[], work: () => Promise<unknown>): Promise<void> {
  for (const { pid } of nodes) writeFileSync(`/proc/${pid}/clear_refs`, RESET_PEAK);
  await work();
  const peaks = nodes.map(({ name, pid }) => {
    const kibibytes = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
    return `${name} ${Math.round((kibibytes * 1024) / 1e6)} MB`;
  });
  console.log(`  peak memory: ${peaks.join(', ')}`);
}
