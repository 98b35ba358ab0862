import { advertisedAddress, NodeDirectory, runningPid } from '@colonnade/server';
import { runDaemon, spawnDaemon, stopDaemon } from './process.ts';

export async function start(dir: string, { foreground }: { foreground: boolean }): Promise<void> {
  const directory = new NodeDirectory(dir);
  if (foreground) return runDaemon(directory);
  for (const warning of await spawnDaemon(directory)) console.error(`WARNING: ${warning}`);
  const address = advertisedAddress(directory.settings());
  console.error(`Node "${directory.identity.name}" is serving at ${address} (process ${runningPid(directory)}).`);
}

export async function stop(dir: string): Promise<void> {
  const directory = new NodeDirectory(dir);
  console.error(
    `Node "${directory.identity.name}" ${(await stopDaemon(directory)) ? 'has stopped' : 'was not running'}.`,
  );
}
