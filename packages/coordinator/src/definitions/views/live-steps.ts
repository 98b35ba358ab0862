// Brings a live view's stored rows up to date, a part at a time. Any number may do so at once, and stop anywhere.
import {
  type Action,
  type ClusterState,
  type Cover,
  type CoverPart,
  isCurrent,
  isLive,
  liveRowsOf,
  NO_ROWS,
  type RowSet,
  type StoredTable,
  storedFormOf,
  unionOf,
  withActions,
} from '@colonnade/catalog';
import { signatureOfShape, type ViewShape } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { shapeIfLive } from '../../queries/live-views.ts';
import { attemptsAt } from '../../queries/run-query.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { numberRows } from '../../writes/add-written.ts';
import { PART_ROWS, piecesOf, sumOf, widened } from './live-pieces.ts';

/** A part this small is merged with any other, as computing it again costs next to nothing. */
const TINY_ROWS = 2 ** 14;
/** Another input is divided instead once it has so many times the rows. */
const MUCH_LARGER = 4;

/** The actions of the next step, if there is one. They are to be committed by themselves. Fresh rows are taken if it `seals`.
 * A part that has been computed `since` a version is left alone, so that steady deletes cannot keep a caller for ever. */
export async function nextStep(context: WriteContext, id: number, seals: boolean, since = Infinity): Promise<Action[]> {
  const { state } = context;
  const view = state.tables.get(id);
  if (!isLive(view) || !view.materialized?.populated) return [];
  const [shape, cover] = [shapeIfLive(context, view), state.covers.get(id)];
  if (!shape) return cover ? [{ kind: 'cover', view: id }] : [];
  const divided = inputToDivide(state, shape, cover);
  const signature = signatureOfShape(shape, divided, context.environment.version);
  const tables = present(shape.inputs[divided]);
  const seal: Action = { kind: 'sealParts', view: id, tables };
  if (cover?.signature !== signature) {
    const others = shape.inputs.filter((_, at) => at !== divided).flat();
    const begun = { signature, columns: shape.columns, divided, others, changedAt: 0, tables: [] };
    return [{ kind: 'cover', view: id, cover: begun }, seal];
  }
  if (cover.tables.map(({ table }) => table).join() !== tables.join()) return [seal];
  if (seals && cover.tables.some(({ fresh }) => fresh.length > 0)) return [seal];
  const due = cover.tables.flatMap(({ table, parts }) =>
    parts
      .filter((part) => !isCurrent(cover, part) && (part.stored?.at ?? 0) < since)
      .map((part) => ({ table, parts, part })),
  );
  // One that was written longest ago is the likeliest to stay as it is. REFRESH works from the other end, beside upkeep.
  const first = due.sort((a, b) => a.part.changedAt - b.part.changedAt).at(since === Infinity ? 0 : -1);
  return first ? compute(context, view, shape, cover, first) : [];
}

function inputToDivide(state: ClusterState, { inputs }: ViewShape, cover: Cover | undefined): number {
  const sizes = inputs.map((tables, at) => {
    const rows = tables.reduce((sum, id) => sum + liveRowsOf(state, id), 0);
    return at === cover?.divided ? rows * MUCH_LARGER + 1 : rows;
  });
  return sizes.indexOf(Math.max(...sizes));
}

async function compute(
  context: WriteContext,
  view: StoredTable,
  shape: ViewShape,
  cover: Cover,
  { table, parts, part }: { table: number; parts: readonly CoverPart[]; part: CoverPart },
): Promise<Action[]> {
  const { state, transaction } = context;
  const replacing = { kind: 'replaceParts', view: view.id, of: table } as const;
  const pieces = await piecesOf(context, table, part.rows);
  const [piece] = pieces;
  if (!piece || pieces.length > 1)
    return [{ ...replacing, replaced: [part.id], added: pieces.map(({ rows }) => ({ rows })) }];
  // As in compaction, a part joins only those of about its size, so a row is read a logarithmic number of times.
  const sizeOf = ({ stored }: CoverPart): number => present(stored).from;
  const merged: CoverPart[] = [];
  let from = piece.count;
  for (const other of parts.filter((one) => isCurrent(cover, one)).sort((a, b) => sizeOf(a) - sizeOf(b))) {
    if (sizeOf(other) > Math.max(TINY_ROWS, 2 * from) || from + sizeOf(other) > PART_ROWS) break;
    merged.push(other);
    from += sizeOf(other);
  }
  const replaced = [part, ...merged];
  const ids = unionOf(replaced.map((one) => one.rows));
  const query = shape.rowsOf(cover.divided, { note: '', rowsOf: (_, id): RowSet => (id === table ? ids : NO_ROWS) });
  const target = storedFormOf(view, cover);
  const written = await attemptsAt(context, query, 'table').write({ table: target, startedAt: transaction.startedAt });
  const { segments } = await numberRows(context, { table: target, segments: written });
  const adding: Action = { kind: 'addSegments', table: view.id, cause: 'insert', segments };
  const rows = unionOf(segments.map((one) => [present(one.firstRow), one.rows]));
  const joins = shape.isGrouped && shape.inputs.length > 1;
  const joined = joins
    ? await sumOf(context, withActions(state, [adding]), target, shape.values.length, rows)
    : undefined;
  const stored = { rows, at: state.version, from, joined };
  const added = [{ rows: widened(unionOf([piece.rows, ...merged.map((other) => other.rows)])), stored }];
  return [adding, { ...replacing, replaced: replaced.map(({ id }) => id), added }];
}
