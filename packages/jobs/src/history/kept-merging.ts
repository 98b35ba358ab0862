import {
  type Action,
  type ClusterState,
  type Era,
  hasSegments,
  idsWithin,
  intersection,
  type KeptSegment,
  liveReplicas,
  MIRROR_SHARD,
  NO_ROWS,
  type Placement,
  type StoredTable,
  unionOf,
} from '@colonnade/catalog';
import { type RewriteContext, rewriteSegments } from '@colonnade/executor';
import { groupBy, present } from '@colonnade/protocol';
import { chooseSegments } from '../choose-segments.ts';
import { groupOf } from '../compaction.ts';
import type { UpkeepContext } from '../upkeep-context.ts';
import { withDroppedColumns } from './rewriting.ts';

/** Few queries read them, so they are merged less eagerly than a table's. */
const LEAST_MERGED = 16;
/** A merged segment lasts as long as its latest rows must, so only those from one such share of the period are merged. */
const SLICES = 8;

/** Keeps the segments of history few, and takes its inline ones out of every node's memory. */
export class KeptMerging {
  readonly #context: UpkeepContext;
  readonly #settled = new WeakSet<Era['segments']>();

  constructor(context: UpkeepContext) {
    this.#context = context;
  }

  async run(): Promise<void> {
    const { leader, transactions, worker, signal, setBack } = this.#context;
    for (const { table, endedAt, segments } of leader.latest.history.eras) {
      if (this.#settled.has(segments)) continue;
      const find = ({ history }: ClusterState): Era | undefined =>
        history.eras.find((era) => era.table === table && era.endedAt === endedAt);
      if (lotsOf(leader.latest, find(leader.latest)).length === 0) {
        this.#settled.add(segments);
        continue;
      }
      const merging = transactions.autocommit(async (transaction) => {
        const { state, startedAt } = transaction;
        const era = find(state);
        for (const lot of lotsOf(state, era))
          transaction.add([await merged({ state, worker, startedAt, signal }, present(era), lot)]);
      }, signal);
      await merging.catch(setBack);
    }
  }
}

function lotsOf(state: ClusterState, era: Era | undefined): KeptSegment[][] {
  if (!era) return [];
  if (era.endedAt !== undefined) {
    const tail = era.segments.filter(({ inline }) => inline);
    return [...groupBy(tail, (segment) => `${groupOf(segment)} ${JSON.stringify(segment.inline?.columns)}`).values()];
  }
  if (!state.tables.has(era.table)) return [];
  const readable = era.segments.filter((segment) => liveReplicas(state, segment).length > 0);
  const groups = groupBy(
    readable,
    (segment) => `${groupOf(segment)} ${Math.floor(segment.until / ((era.period * 1000) / SLICES))}`,
  );
  return [...groups.values()]
    .map((group) => (group.length < LEAST_MERGED ? [] : (chooseSegments(group) as KeptSegment[])))
    .filter((lot) => lot.length > 1);
}

/** Every row is written, whether it was deleted or not. */
async function merged(context: RewriteContext, era: Era, lot: readonly KeptSegment[]): Promise<Action> {
  const first = present(lot[0]);
  const written = await rewriteSegments(
    context,
    tableFor(context.state, era, first),
    lot.map(({ deleted: _, ...whole }) => whole),
  );
  const deleted = unionOf(lot.map((segment) => intersection(segment.deleted ?? NO_ROWS, idsWithin(segment))));
  const until = lot.reduce((latest, segment) => Math.max(latest, segment.until), 0);
  const added = written.map((segment) => ({ ...segment, until, ...(first.purged ? { purged: true } : { deleted }) }));
  return { kind: 'mergeKept', of: era.table, endedAt: era.endedAt, removed: lot.map(({ id }) => id), added };
}

/** The table of an era that has ended may be gone, but an inline segment says what its columns are. */
function tableFor(state: ClusterState, { table: id }: Era, { inline, shard, layout }: KeptSegment): StoredTable {
  const table = state.tables.get(id);
  if (!inline) return withDroppedColumns(state, present(hasSegments(table) ? table : undefined));
  const whole: Placement = shard === MIRROR_SHARD ? { kind: 'mirror' } : { kind: 'single', shard };
  const placement: Placement = layout === undefined ? whole : { kind: 'sharded', layout, key: [] };
  const columns = inline.columns.map((column) => ({ ...column, name: `c${column.id}`, notNull: false }));
  const lists = { grants: [], sortKey: [], indexes: [], checks: [], references: [] };
  return { ...lists, kind: 'stored', id, schema: 0, owner: 0, name: 'history', columns, placement, lastColumnId: 0 };
}
