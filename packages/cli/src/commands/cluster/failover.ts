import type { Admin, FailoverDescription } from '@colonnade/client';
import { escapeControls } from '../../output/escape.ts';
import { print } from '../../output/streams.ts';
import type { TargetOptions } from '../../target/connect.ts';
import { withAdmin } from '../../target/options.ts';
import { type EtcdFlags, etcdAccessOf } from '../daemon/etcd.ts';
import { awaitSteward } from './await-steward.ts';

const PLACES: Readonly<Record<string, string>> = {
  embedded: 'in a file on each data node',
  own: 'in an etcd that the data nodes run',
  etcd: 'in your etcd',
};

export function setFailover(on: boolean, options: TargetOptions & EtcdFlags & { wait: boolean }): Promise<void> {
  const etcd = etcdAccessOf(options);
  return withAdmin(options, async (admin) => {
    await admin.setFailover(on, { etcd });
    if (!options.wait) return;
    const settled = await awaitFailover(admin, options);
    if (settled) console.error(linesOf(settled).join('\n'));
  });
}

export async function awaitFailover(admin: Admin, options: TargetOptions): Promise<FailoverDescription | undefined> {
  let found: FailoverDescription | undefined;
  await awaitSteward(admin, options, async (asked) => {
    found = await asked.describeFailover();
    return { done: found.progress === undefined, progress: found.progress };
  });
  return found;
}

export function showFailover(options: TargetOptions & { json: boolean }): Promise<void> {
  return withAdmin(options, async (admin) => {
    const found = await admin.describeFailover();
    await print(`${options.json ? JSON.stringify(found, null, 2) : linesOf(found).join('\n')}\n`);
  });
}

function linesOf({ log, wanted, leader, members, progress }: FailoverDescription): string[] {
  const awaitsNodes = wanted === 'own' && log !== 'own' && progress === undefined;
  return [
    `Failover is ${log === 'embedded' ? 'off' : 'on'}: the commit log is ${PLACES[log]}, and node "${leader}" is its leader.`,
    ...members.map(
      ({ url, up, node }) => `  etcd at ${url}${node ? ` (node "${node}")` : ''} is ${up ? 'up' : 'down'}`,
    ),
    ...(awaitsNodes ? ['The nodes start their own etcd as soon as the cluster has three data nodes.'] : []),
    ...(progress === undefined ? [] : [`It is to be ${PLACES[wanted]}${progress && `. Just now, ${progress}`}.`]),
  ].map(escapeControls);
}
