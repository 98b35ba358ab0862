// The rows of a query that locks them, when it has waited at READ COMMITTED: those that it found at first, in the order
// that they had then. One that has changed is there in its new version, if that still meets the conditions.
import { type ClusterState, dataOf, ROW_ID_COLUMN, unionOf } from '@colonnade/catalog';
import { operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Plan } from '@colonnade/sql';
import { conflict } from '@colonnade/transaction';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import type { Restart } from '../../session/statement-locks.ts';
import { ownQuery } from '../own-query.ts';
import { stage } from '../run-query.ts';
import { asAtFirst, onlyRows, scansOf, throughViews } from './as-at-first.ts';
import { limitOf, SPARE_ROWS, withLimit } from './narrow.ts';
import { MOST_ROWS, NewVersions, presentIds, untold } from './new-versions.ts';
import { checkPartners } from './partners.ts';
import { byTable, type Ids, membership, type RowLocker } from './row-locker.ts';

export interface LockingQuery {
  readonly restart: Restart;
  readonly input: Plan;
  readonly locker: RowLocker;
  read(plan: Plan, state: ClusterState): Promise<Stage>;
}

interface Found {
  readonly rows: Stage;
  readonly origins: Ids;
}

/** A row of one of two stages. */
type Place = readonly [stage: Stage, place: number];

export async function recheckedRows(context: ReadContext, query: LockingQuery): Promise<Stage> {
  const { restart, input, locker, read } = query;
  const { limit, offset = 0n } = limitOf(input) ?? {};
  const wanted = limit === undefined ? undefined : limit + offset;
  const has = (kind: Plan['kind']): boolean => operatorsIn(input).some((operator) => operator.kind === kind);
  for (let spare = SPARE_ROWS; ; spare *= 16n) {
    const most = wanted === undefined ? undefined : wanted + spare;
    const rows = await read(withLimit(input, most), asAtFirst(restart));
    const first = { rows, origins: await locker.idsIn(rows) };
    const versions = [...byTable(first.origins)].map(([table, ids]) => new NewVersions(context, restart, table, ids));
    const isChanged = versions.some(({ gone }) => gone.length > 0);
    if (!isChanged && !limitOf(input)) return rows;
    // WITH TIES and a computed LIMIT number the rows, so the next ones are not at hand.
    if (isChanged && has('window')) throw conflict('a row was updated or deleted');
    const latest = isChanged ? await readAgain(context, query, versions) : first;
    if (!has('sort') && first.origins.length === 1) return latest.rows;
    if (rows.rows > MOST_ROWS && isChanged) throw untold();
    const places = await inFirstOrder(first, latest, versions);
    if (places.length < Number(wanted ?? 0) && rows.rows === Number(most)) continue;
    return picked(context, rows, latest.rows, places.slice(Number(offset), Number(wanted ?? Infinity)));
  }
}

async function readAgain(
  context: ReadContext,
  { restart, input, locker, read }: LockingQuery,
  versions: readonly NewVersions[],
): Promise<Found> {
  const own = scansOf(input).filter(({ sources }) => sources.includes(ROW_ID_COLUMN));
  const ids = await presentIds(versions);
  const { plan, state } = throughViews(context, restart, withLimit(input, undefined), own, (table) =>
    onlyRows(dataOf(restart.latest, table).segments, ids),
  );
  const rows = await read(plan, state);
  const origins = await locker.idsIn(rows);
  await checkPartners(context, { restart, plan: input, own, versions, given: unionOf([...byTable(origins).values()]) });
  return { rows, origins };
}

/** Where rows are locked in two tables, a new version counts only beside the row that its first was beside. */
async function inFirstOrder(first: Found, latest: Found, versions: readonly NewVersions[]): Promise<Place[]> {
  const olds = new Map<number, number>();
  for (const some of versions) for (const [id, old] of await some.olds()) olds.set(id, old);
  const idsAt = ({ origins }: Found, place: number): number[] => origins.map(({ ids }) => present(ids[place]));
  const changed = new Map<string, number[]>();
  for (let place = latest.rows.rows - 1; place >= 0; place--) {
    const key = `${idsAt(latest, place).map((id) => olds.get(id) ?? id)}`;
    if (!changed.has(key)) changed.set(key, []);
    changed.get(key)?.push(place);
  }
  const isGone = membership(unionOf(versions.map(({ gone }) => gone)));
  return Array.from({ length: first.rows.rows }, (_, place): Place[] => {
    const ids = idsAt(first, place);
    if (!ids.some(isGone)) return [[first.rows, place]];
    const now = changed.get(`${ids}`)?.pop();
    return now === undefined ? [] : [[latest.rows, now]];
  }).flat();
}

function picked(context: ReadContext, first: Stage, latest: Stage, places: readonly Place[]): Promise<Stage> {
  const list = first.types.map((_, at) => `c${at}`);
  const sql = `SELECT ${list} FROM (SELECT * FROM first UNION ALL SELECT ${list}, -1 - place FROM latest) given
    JOIN unnest($1::bigint[]) WITH ORDINALITY wanted (place, rank) USING (place) ORDER BY rank`;
  const numbers = places.map(([rows, place]) => (rows === first ? place : -1 - place));
  const relations = { first: first.relation(), latest: latest.relation() };
  return stage(context, ownQuery(context, sql, relations, [`{${numbers}}`]));
}
