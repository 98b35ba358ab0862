import { type ClusterState, disksNeeded, liveReplicas, MIRROR_SHARD, type Segment } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import { type Figure, tally } from './figure.ts';

export interface ClusterSample {
  readonly self: string;
  readonly state: ClusterState;
  readonly log: node.LogStatus;
  /** The nodes that answer this one. */
  readonly up: ReadonlySet<string>;
}

const segmentsOf = (state: ClusterState): Segment[] => [...state.data.values()].flatMap(({ segments }) => segments);

/** Inline rows are wherever the log is. etcd can have no more copies than members. */
function copiesOfLog({ followers, etcd }: node.LogStatus, wanted: number): number {
  if (etcd.length === 0) return 1 + followers.filter(({ behind }) => behind !== undefined).length;
  return etcd.every(({ up }) => up) ? Math.max(wanted, etcd.length) : etcd.filter(({ up }) => up).length;
}

function healthOf({ state, log, up }: ClusterSample, segment: Segment): 'safe' | 'at_risk' | 'unavailable' {
  const { shard } = segment;
  const wanted = shard === MIRROR_SHARD ? disksNeeded(state, shard) : (state.shards.get(shard)?.placement.length ?? 0);
  const copies = segment.inline
    ? copiesOfLog(log, wanted)
    : liveReplicas(state, segment).filter((name) => up.has(name)).length;
  if (copies === 0) return 'unavailable';
  return copies < wanted ? 'at_risk' : 'safe';
}

/** The cluster as one node sees it. Any user may read these, so none names a table or anything else of a user's. */
export const CLUSTER_FIGURES: readonly Figure<ClusterSample>[] = [
  {
    name: 'nodes',
    help: 'Nodes that have ever started',
    label: 'state',
    read: ({ state, up }) =>
      tally(
        ['up', 'down', 'lost'],
        [...state.nodes.values()]
          .filter(({ status }) => status !== 'joined')
          .map(({ name, status }) => (status === 'lost' ? 'lost' : up.has(name) ? 'up' : 'down')),
      ),
  },
  {
    name: 'segments',
    help: 'Segments, by whether all, some or none of their copies are on nodes that are up',
    label: 'state',
    read: (cluster) =>
      tally(
        ['safe', 'at_risk', 'unavailable'],
        segmentsOf(cluster.state).map((segment) => healthOf(cluster, segment)),
      ),
  },
  {
    name: 'stored_bytes',
    help: "The segments that this node holds for the tables' present rows. This one adds up over nodes",
    read: ({ state, self }) =>
      segmentsOf(state).reduce((sum, { replicas, bytes }) => sum + (replicas.includes(self) ? bytes : 0), 0),
  },
  { name: 'keeper', help: 'Whether this node is the leader', read: ({ log, self }) => Number(log.leader === self) },
  { name: 'log_epoch', help: 'A number that grows when the leader changes', read: ({ log }) => log.epoch },
  { name: 'log_version', help: "The number of the cluster's last commit", read: ({ state }) => state.version },
  {
    name: 'log_horizon',
    help: 'The oldest version that may still be read. A long transaction or a backup holds it back',
    read: ({ state }) => state.horizon,
  },
  {
    name: 'log_followers',
    help: 'Nodes that keep a copy of the embedded log',
    label: 'state',
    read: ({ log }) =>
      tally(
        ['up', 'down'],
        log.followers.map(({ behind }) => (behind === undefined ? 'down' : 'up')),
      ),
  },
  {
    name: 'etcd_members',
    help: 'The members of etcd that the leader was given',
    label: 'state',
    read: ({ log }) =>
      tally(
        ['up', 'down'],
        log.etcd.map(({ up }) => (up ? 'up' : 'down')),
      ),
  },
];
