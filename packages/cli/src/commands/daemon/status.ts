import { join } from 'node:path';
import type { ClusterDescription } from '@colonnade/client';
import { formatSize } from '@colonnade/protocol';
import {
  advertisedAddress,
  isNodeDirectory,
  localNodes,
  NodeDirectory,
  readLocalCluster,
  runningPid,
} from '@colonnade/server';
import { escapeControls } from '../../output/escape.ts';
import type { TargetOptions } from '../../target/connect.ts';
import { withAdmin } from '../../target/options.ts';

/** As with pg_ctl and systemctl. */
const NOT_RUNNING = 3;

export async function status(named: string | undefined, options: TargetOptions): Promise<void> {
  const dir = named ?? options.dir;
  if (dir !== undefined && !describeDaemons(dir)) {
    process.exitCode = NOT_RUNNING;
    return;
  }
  await withAdmin({ ...options, dir }, async (admin) => describeCluster(await admin.describeCluster()));
}

/** Gives true if any is running. */
function describeDaemons(dir: string): boolean {
  const local = readLocalCluster(dir);
  const paths = local
    ? localNodes(local)
        .map(({ name }) => join(dir, name))
        .filter(isNodeDirectory)
    : [dir];
  const pids = paths.map((path) => {
    const directory = new NodeDirectory(path);
    const pid = runningPid(directory);
    const state = pid ? `is running at ${advertisedAddress(directory.settings())} (process ${pid})` : 'is not running';
    console.log(`Node "${directory.identity.name}" in ${directory.path} ${state}.`);
    return pid;
  });
  return pids.some(Boolean);
}

function describeCluster({ nodes, shards, databases, findings, historyBytes }: ClusterDescription): void {
  const lines = ['Nodes of the cluster:'];
  for (const { name, role, address, keeper, up, status } of nodes) {
    const served = shards.filter((shard) => shard.nodes.includes(name)).map(({ id }) => `shard ${id}`);
    const traits = [
      `role ${role}`,
      ...(['active', role].includes(status) ? [] : [status]),
      ...(keeper ? ['leader'] : []),
    ];
    lines.push(`  ${name} at ${address} is ${up ? 'up' : 'down'} (${[...traits, ...served].join(', ')})`);
  }
  lines.push(
    'Databases:',
    ...databases.map(({ name, locked, historySince }) => {
      const history = historySince ? `its history reaches back to ${historySince}` : 'it keeps no history';
      return `  ${name} is ${locked ? 'locked' : 'released'}, and ${history}`;
    }),
    ...(historyBytes > 0 ? [`One copy of history takes ${formatSize(historyBytes)}.`] : []),
    '',
  );
  for (const { severity, problem, remedy } of findings)
    lines.push(`${severity.toUpperCase()}: ${problem}`, `  ${remedy}`);
  if (findings.every(({ advice }) => advice))
    lines.push(`All is well${findings.length > 0 ? ' otherwise' : ''}: every node is up, and every copy is complete.`);
  console.log(lines.map(escapeControls).join('\n'));
}
