// Real daemons on disks that fail when they are told to. faulty-disk.cc does the work.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { temporaryDirectory } from '../support/cluster.ts';

/**
 * A power cut kills the node, and takes back every write and rename that it had not synced.
 * An error is a full disk for a write, and an I/O error for any other step.
 */
export type Fault = 'a power cut' | 'an error';

const [CUTS_POWER_AT, FIRED_AT, PATTERN_AT, PLAN_BYTES] = [4, 8, 12, 1024];

export function faultyDisks() {
  const folder = temporaryDirectory();
  const [library, plan] = [join(folder, 'faulty-disk.so'), join(folder, 'plan')];
  const source = join(import.meta.dirname, 'faulty-disk.cc');
  execFileSync(process.env.CXX ?? 'c++', ['-std=c++20', '-shared', '-fPIC', '-o', library, source, '-ldl']);
  writeFileSync(plan, Buffer.alloc(PLAN_BYTES));
  const overwrite = (bytes: Buffer) => writeFileSync(plan, bytes, { flag: 'r+' });
  return {
    /** For the daemons. libuv must make its system calls through the C library. */
    env: { LD_PRELOAD: library, FAULT_PLAN: plan, FAULT_ROOT: join(tmpdir(), 'colonnade-test-'), UV_USE_IO_URING: '0' },
    /** The fault comes once, at the nth step from now that matches a glob such as `sync /some/path/*`. */
    arm(fault: Fault, pattern: string, nth: number) {
      const bytes = Buffer.alloc(PLAN_BYTES);
      bytes.writeInt32LE(Number(fault === 'a power cut'), CUTS_POWER_AT);
      bytes.write(pattern, PATTERN_AT);
      overwrite(bytes);
      overwrite(Buffer.from(Int32Array.of(nth).buffer));
    },
    disarm: () => overwrite(Buffer.alloc(4)),
    fired: () => readFileSync(plan).readInt32LE(FIRED_AT) !== 0,
    remove: () => rmSync(folder, { recursive: true }),
  };
}
