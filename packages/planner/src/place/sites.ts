import { hasSegments, type Layout, shardsOf } from '@colonnade/catalog';
import type { Scan } from '@colonnade/sql';
import { memoized } from '../analysis/memoized.ts';
import type { Site, Topology } from '../fragments.ts';

export const shardsIn: (layout: Layout) => readonly number[] = memoized(shardsOf);

export function uniqueSites(sites: readonly Site[]): Site[] {
  const byName = new Map<string, Site>();
  for (const site of sites) byName.set(site.name, site);
  return [...byName.values()];
}

/** Equal for lists of the same sites. */
export const sitesKey: (sites: readonly Site[]) => string = memoized((sites) =>
  JSON.stringify(sites.map((site) => site.name).sort()),
);

/** The sites that must take part in a scan. A mirror table needs none in particular. */
export function sitesOfScan({ table, shards, splits }: Scan, topology: Topology): Site[] {
  if (splits) return splits.nodes.map((name) => ({ kind: 'node', name }));
  if (!hasSegments(table)) return [topology.siteOfRemote(table)];
  const { placement } = table;
  if (placement.kind === 'mirror') return [];
  const read =
    placement.kind === 'single' ? [placement.shard] : (shards ?? shardsIn(topology.layout(placement.layout)));
  return uniqueSites(read.map((shard) => topology.siteOfShard(shard)));
}
