// Resolves a fragment, at one snapshot, into what a node needs to run it.
import { type ClusterState, dataOf, MIRROR_SHARD, type Segment } from '@colonnade/catalog';
import type { Fragment, Site } from '@colonnade/planner';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import type { Provided, Receive, Scan } from '@colonnade/sql';
import { addressOf, CALLER, encodeBound } from '../nodes/messages.ts';
import { homeOf } from './topology.ts';

export type Leaf = Scan | Provided | Receive;

export function segmentsOf(state: ClusterState, scan: Scan, site: Site): Segment[] {
  return dataOf(state, scan.table.id).segments.filter(
    ({ shard }) =>
      shard === MIRROR_SHARD || (homeOf(state, shard) === site.name && (scan.shards?.includes(shard) ?? true)),
  );
}

export function taskInput(state: ClusterState, leaf: Leaf, site: Site): node.TaskInput {
  if (leaf.kind === 'provided')
    throw new ColonnadeError('XX000', `internal error: ${leaf.name} is not on ${site.name}`);
  const types = leaf.columns.map(({ type }) => type);
  if (leaf.kind === 'receive') return { source: { $case: 'exchange', value: { fragment: leaf.fragment, types } } };
  const value = {
    columns: leaf.sources.map((id, position) => ({ id, type: types[position] })),
    bounds: (leaf.bounds ?? []).map(encodeBound),
    segments: segmentsOf(state, leaf, site).map(({ id, checksum, holders }) => ({
      id,
      checksum,
      holders: holders.map((name) => addressOf(state, name)),
    })),
  };
  return { source: { $case: 'scan', value } };
}

export function targetsOf({ exchange }: Fragment): readonly Site[] {
  if (!exchange) return [];
  return exchange.kind === 'gather' ? [exchange.to] : exchange.to;
}

export function exchangeSinkOf(state: ClusterState, fragment: Fragment): node.ExchangeSink {
  const { exchange, id } = fragment;
  if (!exchange) return { fragment: id, targets: [CALLER] };
  const targets = targetsOf(fragment).map((site) => (site.kind === 'node' ? addressOf(state, site.name) : CALLER));
  if (exchange.kind !== 'shuffle') return { fragment: id, targets };
  const keys = exchange.keys.map((key) => positionOf(fragment, key.id));
  return { fragment: id, targets, partitioning: { keys, slots: [...exchange.slots] } };
}

export function positionOf({ columns }: Pick<Fragment, 'columns'>, column: number): number {
  const position = columns.findIndex(({ id }) => id === column);
  return present(position < 0 ? undefined : position, `column ${column} of a fragment`);
}
