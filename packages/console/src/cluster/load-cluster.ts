import { requireLeader, select } from '../api.ts';
import type { Tone } from '../parts/marks.tsx';

export interface Node {
  readonly name: string;
  readonly role: string;
  readonly address: string;
  readonly keeper: boolean;
  readonly up: boolean;
  readonly status: string;
}

export interface Shard {
  readonly id: number;
  readonly rows: number;
}

export interface Copy {
  /** None for the mirror tables. */
  readonly shard: number | null;
  readonly node: string;
  readonly state: string;
  readonly missing_segments: number;
  readonly missing_bytes: number;
}

export interface Finding {
  readonly severity: string;
  readonly problem: string;
  readonly remedy: string;
}

export interface Cluster {
  readonly nodes: readonly Node[];
  readonly shards: readonly Shard[];
  readonly copies: readonly Copy[];
  readonly findings: readonly Finding[];
}

export async function loadCluster(database: string, signal: AbortSignal): Promise<Cluster> {
  await requireLeader(signal);
  return describe(database, signal).catch((error) => requireLeader(signal).then(() => Promise.reject(error)));
}

/** `sys.findings` cannot be read without a leader, so this finding is the console's own. */
export function leaderless(last: Cluster | undefined): Finding {
  const name = last?.nodes.find(({ keeper }) => keeper)?.name;
  return {
    severity: 'failing',
    problem: `The leader${name ? `, node "${name}",` : ''} is out of reach, so statements fail.`,
    remedy: `With failover, another is elected in seconds, if most of etcd's members are up. Otherwise start it, with
colonnade start DIR on its machine. If it is gone for good, run colonnade promote DIR on another data node.`,
  };
}

async function describe(database: string, signal: AbortSignal): Promise<Cluster> {
  const [nodes, shards, copies, findings] = await Promise.all([
    select<Node>(
      { database, sql: "SELECT * FROM sys.nodes ORDER BY role = 'coordinator', length(name), name" },
      signal,
    ),
    select<Shard>({ database, sql: 'SELECT id, rows FROM sys.shards ORDER BY id' }, signal),
    select<Copy>({ database, sql: 'SELECT * FROM sys.copies ORDER BY shard, node' }, signal),
    select<Finding>({ database, sql: 'SELECT * FROM sys.findings' }, signal),
  ]);
  return { nodes, shards, copies, findings };
}

const TONES: Readonly<Record<string, Tone>> = { serving: 'good', down: 'bad', lost: 'bad', behind: 'warning' };

export const toneOf = ({ state }: Copy): Tone => TONES[state] ?? 'busy';
