// PostgreSQL tries a row's new version only with the rows that its first was joined to. A statement that starts again
// joins it to any, which comes to the same if the join's columns are unchanged, or if there is only one to be joined to.
import { dataOf, intersects, ROW_ID_COLUMN, type RowSet, rowCount, unionOf } from '@colonnade/catalog';
import { conjunctsOf, freeColumns, freeReferences, operatorsIn } from '@colonnade/planner';
import { and, columnsOf, type Filter, type Join, type Plan, type Scan, TRUE } from '@colonnade/sql';
import { conflict } from '@colonnade/transaction';
import type { ReadContext } from '../../session/contexts.ts';
import type { Restart } from '../../session/statement-locks.ts';
import { callsSequences, textRows } from '../run-query.ts';
import { onlyRows, scansOf, throughViews } from './as-at-first.ts';
import { type JoiningTest, joiningTests } from './joining-tests.ts';
import type { NewVersions } from './new-versions.ts';

export interface Rejoined {
  readonly restart: Restart;
  readonly plan: Plan;
  /** The scans whose rows are locked. */
  readonly own: readonly Scan[];
  readonly versions: readonly NewVersions[];
  /** The rows that the plan has given. It is left out where a row can have an effect by being left out. */
  readonly given?: RowSet;
}

/** Throws 40001 if a new version may have been joined to another row than its first was. */
export async function checkPartners(context: ReadContext, rejoined: Rejoined): Promise<void> {
  const { plan, own, versions, given } = rejoined;
  const doubts = new Map<JoiningTest, RowSet>();
  for (const test of versions.some(({ gone }) => gone.length > 0) ? joiningTests(plan, own) : []) {
    const sets: RowSet[] = [];
    for (const some of versions) sets.push(await some.differingIn(test.names));
    const ids = unionOf(sets);
    if (given && !test.negated ? intersects(ids, given) : ids.length > 0) doubts.set(test, ids);
  }
  if (doubts.size === 0 || (await haveOnePartner(context, rejoined, [...doubts.keys()], unionOf([...doubts.values()]))))
    return;
  throw conflict('a column that joins a row to others was updated');
}

/** Whether the join's other conditions leave each of those rows at most one. */
async function haveOnePartner(
  context: ReadContext,
  { restart, own: [scan, ...more] }: Rejoined,
  tests: readonly JoiningTest[],
  ids: RowSet,
): Promise<boolean> {
  const operator = tests[0]?.within?.operator;
  if (!scan || more.length > 0 || !operator || tests.some(({ within }) => within?.operator !== operator)) return false;
  const id = scan.columns[scan.sources.indexOf(ROW_ID_COLUMN)];
  const isClosed = freeColumns(operator).length + freeReferences(operator).length === 0;
  if (!id || !columnsOf(operator).some((column) => column.id === id.id)) return false;
  if (!isClosed || callsSequences(operator) || isKeptByJoin(operator, scan)) return false;
  const others = conjunctsOf(operator.condition).filter((test) => !tests.some(({ within }) => within?.test === test));
  const relaxed = { ...operator, ...(operator.kind === 'join' && { type: 'inner' as const }) };
  const input = { ...relaxed, condition: and([TRUE, ...others]) };
  const limited: Plan = { kind: 'sort', input, keys: [], limit: BigInt(rowCount(ids) + 1) };
  const { plan, state } = throughViews(context, restart, limited, [scan], (table) =>
    onlyRows(dataOf(restart.latest, table).segments, ids),
  );
  const pairs = await textRows(context, { plan, columns: [id] }, state);
  return new Set(pairs.map(([row]) => row)).size === pairs.length;
}

/** Such a row may have had no partner at first. Under a filter, it is the others that an outer join may add. */
function isKeptByJoin(operator: Filter | Join, scan: Scan): boolean {
  const keeps = (join: Plan): boolean =>
    join.kind === 'join' &&
    join.type !== 'inner' &&
    (join !== operator || join.type === 'full' || scansOf(join.left).includes(scan));
  return operatorsIn(operator).some((below) => keeps(below) && scansOf(below).includes(scan));
}
