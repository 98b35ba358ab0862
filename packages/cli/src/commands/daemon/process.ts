// A daemon is this same program, run with `start DIR --foreground`.
import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { exitWithin } from '@colonnade/kernel';
import { ColonnadeError, decodeError, encodeError, present, type query, toColonnadeError } from '@colonnade/protocol';
import { alreadyRunning, type Daemon, isRunning, type NodeDirectory, runningPid, startDaemon } from '@colonnade/server';
import { tuneEngine } from '../../tune-engine.ts';

const STOP_TIMEOUT_MS = 60_000;
/** A daemon that has not closed by then exits anyway. Whatever it acknowledged is on disk already. */
const CLOSE_TIMEOUT_MS = 10_000;
/** No timer fires on a thread that is stuck, so another thread ends the process. */
const STUCK_TIMEOUT_MS = CLOSE_TIMEOUT_MS + 5000;

type Report = { readonly warnings: readonly string[] } | { readonly error: query.Error };

export async function runDaemon(directory: NodeDirectory): Promise<void> {
  // Only a daemon started by `spawnDaemon` has a channel to report on.
  const report = (message: Report): Promise<unknown> =>
    new Promise((resolve) => (process.send ? process.send(message, resolve) : resolve(undefined)));
  process.umask(0o077);
  tuneEngine();
  const starting = startDaemon(directory);
  // With no listener, a reload that came while the node starts would end it.
  process.on('SIGHUP', () => void starting.then(({ controls }) => controls.reload()).catch(() => {}));
  const daemon = await starting.catch(async (error: unknown) => {
    await report({ error: encodeError(toColonnadeError(error)) });
    throw error;
  });
  obeySignals(daemon);
  await report({ warnings: daemon.warnings });
}

/** SIGTERM drains it and then stops it. SIGINT, or a second SIGTERM, stops it at once. */
function obeySignals({ controls, close }: Daemon): void {
  const stopping = new Promise<void>((stop) => {
    process
      .on('SIGINT', stop)
      .on('SIGTERM', () => (controls.drain.begun.aborted ? stop() : controls.finishWork().then(stop)));
  });
  void stopping
    .then(() => {
      exitWithin(STUCK_TIMEOUT_MS, 1);
      return Promise.race([close(), sleep(CLOSE_TIMEOUT_MS)]);
    })
    .finally(() => process.exit(0));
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

/** Stops it without a drain. Gives false if it was not running. */
export function stopDaemon(directory: NodeDirectory): Promise<boolean> {
  return signalToStop(directory, 'SIGINT', STOP_TIMEOUT_MS);
}

export function drainDaemon(directory: NodeDirectory): Promise<boolean> {
  const { drain_delay, drain_timeout } = directory.settings();
  return signalToStop(directory, 'SIGTERM', drain_delay + drain_timeout + STOP_TIMEOUT_MS);
}

async function signalToStop(directory: NodeDirectory, signal: NodeJS.Signals, timeoutMs: number): Promise<boolean> {
  const pid = runningPid(directory);
  if (pid === undefined) return false;
  process.kill(pid, signal);
  for (const deadline = Date.now() + timeoutMs; isRunning(directory); await sleep(20)) {
    if (Date.now() > deadline)
      throw new ColonnadeError('55006', `process ${pid} has not stopped after ${timeoutMs / 1000} s`);
  }
  return true;
}
