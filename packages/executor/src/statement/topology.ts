import {
  activeNodes,
  type ClusterState,
  dataNodes,
  dataOf,
  hasNoCopy,
  holdsData,
  idsWithin,
  MIRROR_SHARD,
  NO_ROWS,
  nextPlacement,
  rowCount,
  type Segment,
  type StoredTable,
  summarize,
  type TableStatistics,
  without,
} from '@colonnade/catalog';
import type { Site, Topology } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { isSliced } from '@colonnade/sql';
import type { Peers } from '../nodes/peers.ts';
import type { SiteContext } from './site-work.ts';
import { type Readers, segmentsIn } from './tasks.ts';

const COORDINATOR: Site = { kind: 'coordinator', name: '(coordinator)' };

/** Segment lists never change, so each is summarized once. */
const statistics = new WeakMap<readonly Segment[], TableStatistics>();
const layouts = new WeakMap<readonly Segment[], readonly (number | undefined)[]>();

/** Whether a node is worth asking. `failed` names the sites that have failed this statement. */
export function usableBy(peers: Peers, failed: ReadonlySet<string>): (name: string) => boolean {
  return (name) => !failed.has(name) && peers.seemsUp(name);
}

/** Gives each shard to its least loaded node, counting the shards given so far. A shard with none up still gets one. */
export function chooseReaders(state: ClusterState, peers: Peers, failed: ReadonlySet<string>): Readers {
  const given = new Map<string, number>();
  const doubt = (name: string): number =>
    !holdsData(state, name) ? 3 : failed.has(name) ? 2 : peers.seemsUp(name) ? 0 : 1;
  const load = (name: string): number => peers.load(name) + (given.get(name) ?? 0);
  const readers = new Map<number, string>();
  for (const shard of state.shards.values()) {
    // While a lost node's copies are rebuilt, the next placement is all that there is.
    const placement = shard.placement.some((name) => holdsData(state, name)) ? shard.placement : nextPlacement(shard);
    const reader = placement.reduce((best, name) =>
      (doubt(name) - doubt(best) || load(name) - load(best)) < 0 ? name : best,
    );
    given.set(reader, (given.get(reader) ?? 0) + 1);
    readers.set(shard.id, reader);
  }
  return readers;
}

export function topologyOf(
  { state, worker: { peers }, remotes }: Pick<SiteContext, 'state' | 'worker' | 'remotes'>,
  readers: Readers,
  failed: ReadonlySet<string>,
): Topology {
  const site = (name: string): Site => ({ kind: 'node', name });
  const cost = (name: string): number => peers.load(name) + (name === peers.self ? 0 : 0.5);
  const active = activeNodes(state);
  const all = (active.length > 0 ? active : dataNodes(state)).map(({ name }) => name);
  const choices = [all.filter(usableBy(peers, failed)), all.filter((name) => !failed.has(name))];
  const lists = new Map<StoredTable, readonly Segment[]>();
  const listed = (table: StoredTable): readonly Segment[] => {
    const segments = lists.get(table) ?? segmentsIn(state, table);
    lists.set(table, segments);
    return segments;
  };
  const otherLayouts = (table: StoredTable): number[] => {
    const { placement } = table;
    if (placement.kind !== 'sharded' || state.layouts.size === 1) return [];
    const segments = listed(table);
    const used = layouts.get(segments) ?? [...new Set(segments.map(({ layout }) => layout))];
    layouts.set(segments, used);
    return used
      .filter((layout) => layout !== placement.layout)
      .flatMap((layout) => layout ?? [...state.layouts.keys()]);
  };
  return {
    coordinator: COORDINATOR,
    nodes: (choices.find((names) => names.length > 0) ?? all).sort((a, b) => cost(a) - cost(b)).map(site),
    siteOfShard: (shard) => site(present(readers.get(shard), `the node of shard ${shard}`)),
    siteOfRemote: (table) => remotes.siteOf(table),
    remoteRows: (table) => remotes.rowsOf(table),
    hasSplits: (table) => remotes.hasSplits(table) && !failed.has(remotes.siteOf(table).name),
    isReadWhole: (table) => remotes.isReadWhole(table),
    splitStatistics: (table) => remotes.statisticsOf(table),
    reachable: ({ name }) => !failed.has(name),
    layout: (id) => present(state.layouts.get(id)),
    otherLayouts,
    isEmpty: (table) => listed(table).length === 0,
    statistics(table) {
      const segments = listed(table);
      const summary = statistics.get(segments) ?? summarize(segments);
      statistics.set(segments, summary);
      return isSliced(table) ? { ...summary, rows: roughRows(segments) } : summary;
    },
    coverOf(view) {
      const usable = usableBy(peers, failed);
      const isReadable = (segment: Segment): boolean =>
        !hasNoCopy(state, segment) && (segment.shard === MIRROR_SHARD || usable(present(readers.get(segment.shard))));
      return dataOf(state, view).segments.every(isReadable) ? state.covers.get(view)?.signature : undefined;
    },
  };
}

/** A slice's size changes at every run, which must not make a plan be made again. */
function roughRows(segments: readonly Segment[]): number {
  const wanted = (segment: Segment): number => rowCount(without(idsWithin(segment), segment.deleted ?? NO_ROWS));
  const rows = segments.reduce((sum, segment) => sum + Math.min(segment.rows, wanted(segment)), 0);
  return 8 ** Math.round(Math.log2(Math.max(rows, 4096)) / 3);
}
