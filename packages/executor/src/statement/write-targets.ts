import {
  type ClusterState,
  disksNeeded,
  logHasDisksFor,
  MIRROR_SHARD,
  nextPlacement,
  type StoredTable,
  shardsOf,
  wantedReplicas,
} from '@colonnade/catalog';
import { ColonnadeError, type node, present } from '@colonnade/protocol';
import { addressOf } from '../nodes/messages.ts';

export interface TableWrite {
  readonly table: StoredTable;
  /** The version at which the transaction started. */
  readonly startedAt: number;
  /** Rows that take no more than this may go in the log. */
  readonly inlineBytes?: number | undefined;
  /** They may not if a file of theirs would be on more disks than this. */
  readonly logDisks?: number | undefined;
}

type Usable = (name: string) => boolean;

/** Where the rows of a table go. They come with every column, in the table's order. */
export function tableSinkOf(state: ClusterState, write: TableWrite, usable: Usable): node.TableSink {
  const sink = targetsOf(state, write, usable);
  // Rows that could not be flushed from the log are better refused at once.
  const takesInline = ({ shard, placement, standIns, disks }: node.WriteTarget): boolean =>
    logHasDisksFor(state, shard) &&
    Math.max(placement.length, disks) <= (write.logDisks ?? Infinity) &&
    usable(present(placement[0]).name) &&
    [...placement, ...standIns].filter(({ name }) => usable(name)).length >= disks;
  return write.inlineBytes && sink.targets.every(takesInline) ? { ...sink, inlineBytes: write.inlineBytes } : sink;
}

function targetsOf(state: ClusterState, { table, startedAt }: TableWrite, usable: Usable): node.TableSink {
  const { placement } = table;
  const positions = (ids: readonly number[]): number[] =>
    ids.map((id) => table.columns.findIndex((column) => column.id === id));
  const target = (shard: number): node.WriteTarget => ({
    startedAt,
    columns: table.columns.map(({ id, type }) => ({ id, type })),
    sortKey: positions(table.sortKey),
    compression: table.compression ?? 'auto',
    shard,
    layout: placement.kind === 'sharded' ? placement.layout : undefined,
    ...writersOf(state, shard, usable),
  });
  if (placement.kind !== 'sharded')
    return { targets: [target(placement.kind === 'single' ? placement.shard : MIRROR_SHARD)] };
  const layout = present(state.layouts.get(placement.layout));
  const shards = shardsOf(layout);
  const targets = shards.map((shard) => target(shard));
  if (placement.key.length === 0 || shards.length === 1) return { targets };
  return {
    targets,
    partitioning: { keys: positions(placement.key), slots: layout.slots.map((shard) => shards.indexOf(shard)) },
  };
}

/** Nodes that seem to be down come last, and are tried only if the others are too few. */
function writersOf(
  state: ClusterState,
  shard: number,
  usable: Usable,
): Pick<node.WriteTarget, 'placement' | 'standIns' | 'disks'> {
  const disks = disksNeeded(state, shard);
  const next = state.shards.get(shard)?.next;
  const replicasOf = wantedReplicas(state);
  const wanted = replicasOf(shard).filter(
    (name) => !next || next.includes(name) || state.nodes.get(name)?.status !== 'leaving',
  );
  const others = disks > 1 ? replicasOf(MIRROR_SHARD).filter((name) => !wanted.includes(name)) : [];
  // Shards take different stand-ins, so that one node does not get all of a dead node's rows.
  others.push(...others.splice(0, shard % Math.max(1, others.length)));
  const up = wanted.filter(usable);
  const rest = [...others.filter(usable), ...[...wanted, ...others].filter((name) => !usable(name))];
  const placement = up.length > 0 ? up : rest.splice(0, 1);
  if (placement.length === 0) throw unplaced(state, shard);
  const addresses = (names: readonly string[]): node.NodeAddress[] => names.map((name) => addressOf(state, name));
  return { placement: addresses(placement), standIns: addresses(rest), disks };
}

function unplaced(state: ClusterState, shard: number): ColonnadeError {
  const [node] = nextPlacement(present(state.shards.get(shard)));
  return new ColonnadeError('53000', `shard ${shard} has no node, since node "${node}" is lost`, {
    hint: `Give it one with: colonnade node remove ${node} --lost`,
  });
}
