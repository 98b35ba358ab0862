import { isRunning, NodeDirectory, promoteNode } from '@colonnade/server';
import { escapeControls } from '../../output/escape.ts';

interface PromoteFlags {
  readonly lost?: string;
  readonly acceptLoss: boolean;
}

export async function promote(dir: string, flags: PromoteFlags): Promise<void> {
  const directory = new NodeDirectory(dir);
  const lost = flags.lost?.split(',').map((name) => name.trim()) ?? [];
  const promoted = await promoteNode(directory, { lost, acceptLoss: flags.acceptLoss });
  if (!promoted)
    return console.error(`Node "${directory.identity.name}" starts its member of etcd without waiting for the others.`);
  const { epoch, mayHaveLostCommits, lastCopies } = promoted;
  console.error(`Node "${directory.identity.name}" is the leader of the commit log, in epoch ${epoch}.`);
  if (!isRunning(directory)) console.error(`Start it with: colonnade start ${dir}`);
  if (mayHaveLostCommits)
    console.error(
      'WARNING: any last commits that only the lost nodes or damaged logs had are gone. Run colonnade check',
    );
  for (const name of lost) {
    const rows = lastCopies.find(({ node }) => node === name)?.rows;
    if (rows === undefined) {
      console.error(`Next run: colonnade node replace ${name} SPARE, or: colonnade node remove ${name}`);
      continue;
    }
    console.error(
      escapeControls(`WARNING: node "${name}" has the last copy of ${rows}, so queries that need them fail.`),
    );
    console.error('Keep its directory, and start it again if you can: it is taken back, with those rows.');
    console.error(`If its disk is gone for good, give them up: colonnade node remove ${name} --lost`);
  }
}
