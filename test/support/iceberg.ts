// pyiceberg, from .ci/install-pyiceberg.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { EMULATOR } from './emulator.ts';

const PREFIX = join(homedir(), '.cache/colonnade/pyiceberg');
const PYTHON = join(PREFIX, 'bin/python');

export const pyicebergInstalled = [PYTHON, ...EMULATOR.slice(0, 1)].every((path) => existsSync(path));
if (!pyicebergInstalled && process.env.CI === 'true') throw new Error('pyiceberg is not installed');

/** Runs a script of the folder `iceberg`, which writes tables into `folder`. */
export async function writeIceberg(script: 'cases' | 'corpus', folder: string, input: unknown = null) {
  const [program, ...words] = [...EMULATOR, PYTHON, join(import.meta.dirname, 'iceberg', `${script}.py`), folder];
  const env = { HOME: folder, PYTHONPYCACHEPREFIX: join(PREFIX, 'compiled'), AWS_EC2_METADATA_DISABLED: 'true' };
  const running = promisify(execFile)(program!, words, { env });
  running.child.stdin!.end(JSON.stringify(input));
  await running;
}
