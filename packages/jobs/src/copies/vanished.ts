// Copies that the log lists, and that their nodes have told garbage collection they do not have.

import {
  type Action,
  type ClusterState,
  heldSegments,
  liveReplicas,
  pinnedSegments,
  qualifiedName,
} from '@colonnade/catalog';
import { ColonnadeError, counted, groupBy, listOf } from '@colonnade/protocol';
import type { UpkeepContext } from '../upkeep-context.ts';
import { byNode, inBatches, verifyOn } from './verify.ts';

/** This many fit well within an entry. The next collection finds the rest. */
const MOST_AT_ONCE = 10_000;

/** Such a node stops being a replica, so that `status` tells the truth and repair copies the segment as it would any other. */
export async function mendVanished(
  { transactions, worker, signal, setBack }: UpkeepContext,
  state: ClusterState,
  missing: ReadonlyMap<string, ReadonlySet<string>>,
): Promise<void> {
  const pinned = pinnedSegments(state.replicationSlots.values());
  const vanished = [...heldSegments(state)].flatMap((held) => {
    const { segment, retired } = held;
    const replicas = liveReplicas(state, segment);
    const ask = replicas.filter((name) => missing.get(name)?.has(segment.id));
    if (ask.length === 0 || (retired && !pinned.has(segment.id))) return [];
    return [{ ...held, ask, others: replicas.filter((name) => !ask.includes(name)) }];
  });
  for (const [name, items] of byNode(vanished)) {
    const last = new Set(items.flatMap(({ table, others }) => (others.length > 0 ? [] : qualifiedName(state, table))));
    const outlook = last.size > 0 ? `. No other node has those of ${listOf([...last])}` : '';
    setBack(
      new ColonnadeError(
        '58P01',
        `node "${name}" has lost ${counted(items.length, 'segment')} from its disk${outlook}`,
      ),
    );
  }

  // A last replica stays one, since its files may yet be put back.
  const mendable = vanished.filter(({ others }) => others.length > 0);
  const current = mendable.filter(({ retired }) => !retired).slice(0, MOST_AT_ONCE);
  const actions = [...groupBy(current, ({ table }) => table)].map(([of, items]): Action => {
    const changes = items.map(({ segment, others }) => ({ segment: segment.id, from: segment.replicas, to: others }));
    return { kind: 'setHolders', of, changes };
  });
  if (actions.length > 0) await transactions.autocommit((transaction) => transaction.add(actions), signal);

  // Repair adds no copies of what only a subscriber needs, so those are fetched from here, a lot at each collection.
  const { value: lot = [] } = await inBatches(mendable.filter(({ retired }) => retired)).next();
  for (const [name, items] of byNode<(typeof mendable)[number]>(lot))
    await verifyOn({ state, worker, startedAt: state.version, signal }, name, items, true);
}
