// A daemon is this same program, run with `start DIR --foreground`.
import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { ColonnadeError, decodeError, encodeError, present, type query, toColonnadeError } from '@colonnade/protocol';
import { alreadyRunning, isRunning, type NodeDirectory, runningPid, startDaemon } from '@colonnade/server';

const STOP_TIMEOUT_MS = 60_000;
/** A daemon that has not closed by then exits anyway. Whatever it acknowledged is on disk already. */
const CLOSE_TIMEOUT_MS = 10_000;

type Report = { readonly warnings: readonly string[] } | { readonly error: query.Error };

export async function runDaemon(directory: NodeDirectory): Promise<void> {
  // Only a daemon started by `spawnDaemon` has a channel to report on.
  const report = (message: Report): Promise<unknown> =>
    new Promise((resolve) => (process.send ? process.send(message, resolve) : resolve(undefined)));
  process.umask(0o077);
  // V8 counts batches against the heap's limit. With a heap as small as ours, it would collect all of it every few.
  setFlagsFromString('--heap-growing-percent=300');
  const daemon = await startDaemon(directory).catch(async (error: unknown) => {
    await report({ error: encodeError(toColonnadeError(error)) });
    throw error;
  });
  const stop = (): void => void Promise.race([daemon.close(), sleep(CLOSE_TIMEOUT_MS)]).finally(() => process.exit(0));
  process.once('SIGTERM', stop).once('SIGINT', stop);
  await report({ warnings: daemon.warnings });
}

/** Resolves with the daemon's warnings once it serves. */
export async function spawnDaemon(directory: NodeDirectory): Promise<readonly string[]> {
  if (isRunning(directory)) throw alreadyRunning(directory);
  const output = openSync(directory.file('output'), 'a', 0o600);
  const args = [...process.execArgv, present(process.argv[1]), 'start', directory.path, '--foreground'];
  const child = spawn(process.execPath, args, {
    cwd: directory.path,
    detached: true,
    stdio: ['ignore', output, output, 'ipc'],
  });
  closeSync(output);
  const report = await new Promise<Report>((resolve, reject) => {
    const hint = `See ${directory.file('output')}.`;
    child.once('message', resolve).once('error', reject);
    child.once('disconnect', () =>
      reject(new ColonnadeError('58000', `node "${directory.identity.name}" exited as it started`, { hint })),
    );
  });
  if (child.connected) child.disconnect();
  child.unref();
  if ('error' in report) throw decodeError(report.error);
  return report.warnings;
}

/** Gives false if it was not running. */
export async function stopDaemon(directory: NodeDirectory): Promise<boolean> {
  const pid = runningPid(directory);
  if (pid === undefined) return false;
  process.kill(pid, 'SIGTERM');
  for (const deadline = Date.now() + STOP_TIMEOUT_MS; isRunning(directory); await sleep(20)) {
    if (Date.now() > deadline)
      throw new ColonnadeError('55006', `process ${pid} has not stopped after ${STOP_TIMEOUT_MS / 1000} s`);
  }
  return true;
}
