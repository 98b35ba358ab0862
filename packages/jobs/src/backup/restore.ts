import {
  type Action,
  type ClusterState,
  type DataAction,
  hasSegments,
  moveSequence,
  OBJECT_IDS,
  progressRecord,
  ROW_IDS,
  referencesOf,
  renumber,
  type Segment,
} from '@colonnade/catalog';
import { reloadSegments, type Worker } from '@colonnade/executor';
import { type backup, ColonnadeError, present } from '@colonnade/protocol';
import { type Counters, logInInstalments, type Transaction, type Transactions } from '@colonnade/transaction';
import { chooseTable } from './choose-table.ts';
import { type BackupContents, type BackupSegment, type BackupTable, reseal, spanOf } from './contents.ts';
import { planRestore, type RestorePlan, type RestoreRequest } from './plan-restore.ts';

export interface RestoreContext {
  readonly transactions: Transactions;
  readonly counters: Counters;
  readonly worker: Worker;
  readonly signal: AbortSignal;
  /** The id of the admin who asks. */
  readonly admin: number;
  /** Puts a stored login of the backup under this cluster's key. */
  readonly reseal: (sealed: string) => string;
  /** Is told the size of all that will be read, before any of it. */
  readonly expect: (bytes: number) => void;
  readonly read: (segment: BackupSegment) => AsyncIterable<Uint8Array>;
}

interface Loaded {
  readonly shape: string;
  readonly rows: number;
  /** Gives the tables their segments and their loads. */
  readonly action: Action;
}

/** One transaction. Its rows are written and logged once: if the commit is tried again, they are reused. */
export async function restoreBackup(
  contents: BackupContents,
  options: backup.RestoreOptions,
  context: RestoreContext,
): Promise<backup.RestoreOutcome> {
  const request = await requestFor(contents, options, context);
  let first: Loaded | undefined;
  return context.transactions.autocommit(async (transaction) => {
    const plan = planRestore(transaction.state, request);
    const data = contents.data.filter(({ table }) => plan.tables.has(table));
    const shape = shapeOf(transaction.state, plan);
    transaction.add(plan.actions);
    first ??= { shape, ...(await load(transaction, plan, data, context)) };
    if (first.shape !== shape)
      throw new ColonnadeError('40000', "the cluster's shards changed during the restore, and nothing was restored");
    transaction.add([first.action]);
    transaction.add(sequenceMoves(transaction.state, contents, request));
    transaction.add(progressActions(contents, request));
    return { tables: plan.tables.size, rows: first.rows, notices: [...plan.notices] };
  }, context.signal);
}

function progressActions(contents: BackupContents, { freshIds }: RestoreRequest): Action[] {
  const renumbering = {
    idFor: (id: number) => present(freshIds.get(id)),
    isAbsent: (id: number | undefined) => id !== undefined && !freshIds.has(id),
  };
  return contents.progress.flatMap(([id, progress]): Action[] => {
    const subscription = freshIds.get(id);
    if (subscription === undefined) return [];
    return [{ kind: 'progress', subscription, progress: renumber(progressRecord, progress, renumbering) }];
  });
}

async function requestFor(
  { objects }: BackupContents,
  options: backup.RestoreOptions,
  context: RestoreContext,
): Promise<RestoreRequest> {
  const chosen = reseal(options.table === undefined ? objects : chooseTable(objects, options), context.reseal);
  const ids = [...new Set(chosen.flatMap(referencesOf))].sort((a, b) => a - b);
  const firstId = await context.counters.take(OBJECT_IDS, ids.length);
  const freshIds = new Map(ids.map((id, at) => [id, firstId + at]));
  return { all: options.table === undefined ? chosen : objects, chosen, freshIds, admin: context.admin };
}

/** All that decides where rows go. */
function shapeOf(state: ClusterState, { tables }: RestorePlan): string {
  const placements = [...tables.values()].map((table) => hasSegments(table) && table.placement);
  return JSON.stringify([[...state.shards.values()], placements]);
}

async function load(
  transaction: Transaction,
  plan: RestorePlan,
  data: readonly BackupTable[],
  context: RestoreContext,
): Promise<Omit<Loaded, 'shape'>> {
  const written = await writeRows(transaction, plan, data, context);
  const additions = data.flatMap((old) =>
    additionsTo(present(plan.tables.get(old.table)).id, written.get(old.table) ?? [], old.loads),
  );
  return {
    rows: [...written.values()].flat().reduce((sum, segment) => sum + segment.rows, 0),
    action: await logInInstalments(context.transactions, transaction, additions, context.signal),
  };
}

async function writeRows(
  { state, startedAt }: Transaction,
  plan: RestorePlan,
  data: readonly BackupTable[],
  { worker, counters, signal, expect, read }: RestoreContext,
): Promise<Map<number, Segment[]>> {
  expect(data.flatMap(({ segments }) => segments).reduce((sum, { bytes }) => sum + bytes, 0));
  const written = new Map<number, Segment[]>();
  // Rows that must keep their order all move by one distance, into a range of ids that is theirs alone.
  const span = spanOf(data.flatMap(({ rowIds }) => (rowIds ? [rowIds] : [])));
  const shift = span && (await counters.take(ROW_IDS, span[1] - span[0] + 1)) - span[0];
  for (const { table: id, segments, rowIds } of data) {
    const table = plan.tables.get(id);
    if (!hasSegments(table) || segments.length === 0) continue;
    const numbered: Segment[] = [];
    const source = { segments, read, shiftIds: rowIds && shift };
    for (const segment of await reloadSegments({ state, worker, startedAt, signal }, table, source)) {
      const first = rowIds ? rowIds[0] + present(shift) : await counters.take(ROW_IDS, segment.rows);
      numbered.push({ ...segment, firstRow: rowIds ? undefined : first, writes: [[first, Date.now()]] });
    }
    written.set(id, numbered);
  }
  return written;
}

/** An action for each, so that they can be cut into instalments anywhere. */
function additionsTo(table: number, segments: readonly Segment[], loads: readonly string[]): DataAction[] {
  return [
    ...segments.map((segment): DataAction => ({ kind: 'addSegments', table, cause: 'insert', segments: [segment] })),
    ...loads.map((id): DataAction => ({ kind: 'recordLoad', table, id })),
  ];
}

/** A sequence that the cluster had already stays where it is. */
function sequenceMoves(
  state: ClusterState,
  { positions = [] }: BackupContents,
  { freshIds }: RestoreRequest,
): Action[] {
  return positions.flatMap(([id, position]) => {
    const sequence = state.sequences.get(freshIds.get(id) ?? -1);
    return sequence ? [moveSequence(sequence, position)] : [];
  });
}
