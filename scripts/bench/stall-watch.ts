// Measures stalls inside each daemon, in the CPU time of its main thread, which other work on the machine does not add to.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const TICK_MS = 2;

/** Runs in the daemon, from its text. It notes the time between two ticks of a timer. */
function watch(file: string, tickMs: number): void {
  const fs = process.getBuiltinModule('node:fs');
  const cpuMs = (): number => Number.parseInt(fs.readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e6;
  const notes = fs.openSync(file, 'a');
  let last = cpuMs();
  setInterval(() => {
    const now = cpuMs();
    if (now - last > 2 * tickMs) fs.writeSync(notes, `${process.pid} ${now - last}\n`);
    last = now;
  }, tickMs).unref();
}

/** Watches the daemons that are started from now on. Gives the longest stall of any of them during some work. */
export function watchStalls(): (pids: readonly number[], work: () => Promise<unknown>) => Promise<number> {
  const directory = mkdtempSync(join(tmpdir(), 'colonnade-stalls-'));
  const file = join(directory, 'stalls');
  // Not before the cluster's own handler, whose command is watched too.
  process.nextTick(() => process.on('exit', () => rmSync(directory, { recursive: true, force: true })));
  const source = `(${watch})(${JSON.stringify(file)}, ${TICK_MS})`;
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} --import=data:text/javascript;base64,${btoa(source)}`;
  return async (pids, work) => {
    writeFileSync(file, '');
    await work();
    // For the tick after the work's last turn.
    await sleep(100 * TICK_MS);
    const stalls = readFileSync(file, 'utf8')
      .split('\n')
      .map((line) => line.split(' ').map(Number));
    return stalls.reduce((most, [pid = 0, ms = 0]) => (pids.includes(pid) ? Math.max(most, ms) : most), 0);
  };
}
