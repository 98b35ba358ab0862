import {
  type ClusterState,
  dataNodes,
  dataOf,
  type Segment,
  summarize,
  type TableStatistics,
} from '@colonnade/catalog';
import type { Site, Topology } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Peers } from '../nodes/peers.ts';
import type { RemoteSites } from './remote-sites.ts';

const COORDINATOR: Site = { kind: 'coordinator', name: '(coordinator)' };

/** Segment lists never change, so each is summarized once. */
const statistics = new WeakMap<readonly Segment[], TableStatistics>();

export function homeOf(state: ClusterState, shard: number): string {
  return present(state.shards.get(shard)?.homes[0], `the home of shard ${shard}`);
}

/** `failed` names the sites that have failed this statement. */
export function topologyOf(
  state: ClusterState,
  peers: Peers,
  remotes: RemoteSites,
  failed: ReadonlySet<string>,
): Topology {
  const site = (name: string): Site => ({ kind: 'node', name });
  const cost = (name: string): number => peers.load(name) + (name === peers.self ? 0 : 0.5);
  const all = dataNodes(state).map(({ name }) => name);
  const up = all.filter((name) => !failed.has(name) && peers.seemsUp(name));
  return {
    coordinator: COORDINATOR,
    nodes: (up.length > 0 ? up : all).sort((a, b) => cost(a) - cost(b)).map(site),
    siteOfShard: (shard) => site(homeOf(state, shard)),
    siteOfRemote: (table) => ({ kind: 'remote', name: remotes.siteOf(table) }),
    reachable: ({ name }) => !failed.has(name),
    layout: (id) => present(state.layouts.get(id)),
    statistics(table) {
      const { segments } = dataOf(state, table.id);
      const summary = statistics.get(segments) ?? summarize(segments);
      statistics.set(segments, summary);
      return summary;
    },
  };
}
