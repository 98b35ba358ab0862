import { type ClusterState, currentEpoch, earliestMoment, liveRows } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import type { CommitLog } from '@colonnade/log';
import type { admin } from '@colonnade/protocol';
import { describeMoment } from '../names/past.ts';
import { askConditions } from './conditions.ts';
import { describeCopies } from './describe-copies.ts';
import { findingsOf } from './findings.ts';

export function describeNodes(state: ClusterState, peers: Peers): Promise<admin.NodeDescription[]> {
  const { leader } = currentEpoch(state);
  const described = [...state.nodes.values()].map(async ({ name, role, address, status }) => {
    return {
      name,
      role: status === 'spare' ? 'spare' : role,
      address,
      keeper: name === leader,
      up: status !== 'lost' && (await peers.ping({ name, address })),
      status,
    };
  });
  return Promise.all(described);
}

export function describeShards(state: ClusterState): admin.ShardDescription[] {
  const rows = new Map<number, number>();
  for (const { segments } of state.data.values()) {
    for (const segment of segments) rows.set(segment.shard, (rows.get(segment.shard) ?? 0) + liveRows(segment));
  }
  return [...state.shards.values()].map(({ id, placement }) => ({
    id,
    nodes: [...placement],
    rows: rows.get(id) ?? 0,
  }));
}

export function describeDatabases({ databases, history }: ClusterState): admin.DatabaseDescription[] {
  return [...databases.values()].map((database) => {
    const earliest = earliestMoment(history, database, Date.now() * 1000);
    const { name, locked } = database;
    return { name, locked, historySince: earliest < Infinity ? describeMoment(earliest) : undefined };
  });
}

export type Health = Pick<admin.ClusterDescription, 'nodes' | 'copies' | 'findings'>;

export async function describeHealth(state: ClusterState, peers: Peers, commitLog: CommitLog): Promise<Health> {
  const [nodes, conditions, log] = await Promise.all([
    describeNodes(state, peers),
    askConditions(state, peers),
    commitLog.status(),
  ]);
  const down = new Set(nodes.filter(({ up }) => !up).map(({ name }) => name));
  const copies = describeCopies(state, down);
  return { nodes, copies, findings: findingsOf({ state, down, conditions, copies, log }) };
}
