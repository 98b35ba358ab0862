import { randomBytes } from 'node:crypto';
import type { NodeRole } from '@colonnade/catalog';
import { initNode, joinNode, type SettingTexts } from '@colonnade/server';
import { type EtcdFlags, etcdAccessOf } from './etcd.ts';
import { readPasswordFile } from './password-file.ts';

interface NodeFlags {
  readonly port?: string;
  readonly listen?: string;
  readonly advertise?: string;
  readonly name?: string;
}

export function generatePassword(): string {
  return randomBytes(16).toString('hex');
}

function settingsOf({ port, listen, advertise }: NodeFlags): SettingTexts {
  const given = Object.entries({ port, listenaddr: listen, advertise });
  return Object.fromEntries(given.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

export async function init(
  dir: string,
  flags: NodeFlags & EtcdFlags & { admin: string; copies: number; failover: boolean; adminPasswordFile?: string },
): Promise<void> {
  const { name, admin, copies, failover, adminPasswordFile: file } = flags;
  const password = file === undefined ? generatePassword() : readPasswordFile(file);
  const etcd = etcdAccessOf(flags);
  const { identity } = await initNode(dir, {
    name,
    admin,
    password,
    copies,
    etcd,
    failover,
    settings: settingsOf(flags),
  });
  console.error(`Made node "${identity.name}" of a new cluster. Start it with: colonnade start ${dir}`);
  if (file === undefined) console.log(`The password of "${admin}", which is not shown again: ${password}`);
}

export async function join(
  dir: string,
  flags: NodeFlags & { token: string; role: NodeRole; spare: boolean },
): Promise<void> {
  const { identity } = await joinNode(dir, { ...flags, settings: settingsOf(flags) });
  console.error(`Node "${identity.name}" has joined. Start it with: colonnade start ${dir}`);
  if (flags.role === 'coordinator' || flags.spare) return;
  console.error('It then becomes a new shard, for tables made from then on. No rows move: to spread the existing');
  console.error('tables over it too, run: colonnade shard rebalance');
}
