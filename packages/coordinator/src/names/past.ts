// Tables as they were. Binding cannot wait for the journal, so a statement's moments are read before it is bound.
import {
  type ClusterState,
  type Database,
  earliestMoment,
  familyOf,
  hasSegments,
  isLive,
  type MergeTable,
  periodOf,
  placedFor,
  policiesOf,
  type Segment,
  type StoredQuery,
  type StoredTable,
  stillFits,
  type Table,
  typesUsedBy,
  withCurrentTypes,
} from '@colonnade/catalog';
import type { Past } from '@colonnade/log';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { PastTable, Relation } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { labelOf, permissionDenied, rightsOf } from './lookup.ts';

/** The past of one database. */
export interface Recalled extends Past {
  /** Throws unless the table's rows at that moment are all there. */
  wholeSegmentsOf(table: Table): readonly Segment[];
}

/** By the statement's `rights`, which the contexts that are derived from it share. Each gives its past, or throws. */
const recalled = new WeakMap<object, ReadonlyMap<number, () => Recalled>>();

export function noteMoments({ rights }: NameContext, moments: ReadonlyMap<number, () => Recalled>): void {
  recalled.set(rights, moments);
}

export function recalledAt({ rights }: NameContext, moment: number): Recalled {
  const found = recalled.get(rights)?.get(moment);
  if (found) return found();
  throw unsupported('FOR SYSTEM_TIME AS OF in SQL that is stored');
}

export function describeMoment(moment: number): string {
  const micros = String(moment % 1_000_000).padStart(6, '0');
  return `${new Date(Math.floor(moment / 1000)).toISOString().slice(0, 19).replace('T', ' ')}.${micros}+00`;
}

/** `what` is such as `table "sales"`. */
export function checkReach(
  { history }: ClusterState,
  database: Database,
  moment: number,
  what: string,
  tables: readonly number[] = [],
): void {
  const earliest = earliestMoment(history, database, Date.now() * 1000, tables);
  if (moment >= earliest) return;
  throw new ColonnadeError('72000', `the history of ${what} does not reach back so far`, {
    detail:
      periodOf(database) === 0
        ? `Database "${database.name}" keeps no history.`
        : `It begins at ${describeMoment(earliest)}.`,
    hint: 'A backup may have that moment. See: colonnade restore --to',
  });
}

/** The table and its children as they were. Privileges have been checked, on today's table. */
export function pastFamily(context: NameContext, today: Table, past: Recalled): StoredTable[] {
  const stored = (table: Table): StoredTable => {
    if (hasSegments(table)) return table;
    throw unsupported(`FOR SYSTEM_TIME AS OF on ${labelOf(table)}`);
  };
  return familyOf(past.state, pastRecord(context, stored(today), past)).map(stored);
}

/** With the members that it had. */
export function pastMergeTable(context: NameContext, today: MergeTable, moment: number): MergeTable {
  const then = pastRecord(context, today, recalledAt(context, moment)) as MergeTable;
  return { ...then, columns: withCurrentTypes(then, context.state.types).columns };
}

/** A member that has been dropped since has no grants or policies left, so it is read only for its owner. */
export function droppedMember(context: NameContext, parent: Table, id: number, moment: number): Table {
  const then = present(recalledAt(context, moment).state.tables.get(id));
  const rights = rightsOf(context, parent.owner);
  if (rights.actsAs(then.owner) && !rights.isUnderPolicies(then)) return { ...then, schema: parent.schema };
  throw permissionDenied(then, `It was a member of ${labelOf(parent)}, and has been dropped.`);
}

function pastRecord({ state }: NameContext, today: Table, past: Recalled): Table {
  if (state.schemas.get(today.schema)?.session) throw unsupported('FOR SYSTEM_TIME AS OF on a temporary table');
  const then = past.state.tables.get(today.id);
  if (then) return then;
  throw new ColonnadeError('42P01', `relation "${today.name}" did not exist at that moment`, {
    hint: 'If it has replaced one that was dropped, UNDROP TABLE … AS brings that back.',
  });
}

/** A state in which the table and its children can be bound as they were. */
export function stateWithPast(context: NameContext, today: Table, moment: number): ClusterState {
  const past = recalledAt(context, moment);
  const { state } = context;
  const family = pastFamily(context, today, past).map((then): PastTable => {
    if (isLive(then as Table)) throw unsupported('FOR SYSTEM_TIME AS OF on a live materialized view');
    const changed = typesUsedBy(then).find(
      (id) => state.types.has(id) && !state.types.get(id)?.domain && !stillFits(state, past.state, id),
    );
    // Its values would be mistaken for today's.
    if (changed !== undefined)
      throw unsupported(
        `reading "${then.name}" as it was before type "${present(state.types.get(changed)).name}" was altered`,
      );
    const segments = past.wholeSegmentsOf(then);
    const table = placedFor(state, { ...then, columns: withCurrentTypes(then, state.types).columns }, segments);
    const named = then.id === today.id && { name: today.name, parents: undefined, partition: undefined };
    return { ...table, ...named, schema: today.schema, checks: [], references: [], pastSegments: () => segments };
  });
  return { ...state, tables: new Map(family.map((table) => [table.id, table])) };
}

type Columns = Pick<Relation, 'columns'>;

/** Whether a column that stored SQL reads was missing then, or had another type. */
function misfits(use: StoredQuery['uses'][number] | undefined, today: Columns, then: Columns): boolean {
  const typeIn = ({ columns }: Columns, id: number): string =>
    JSON.stringify(columns.find((column) => column.id === id)?.type);
  return use?.columns.some(({ id, read }) => read && typeIn(then, id) !== typeIn(today, id)) ?? false;
}

/** A policy can judge a past row only by columns that were then what they are now. */
export function checkPoliciesFit({ authority }: NameContext, today: Table, then: Table): void {
  for (const { name, command, using } of policiesOf(authority, today.id)) {
    if ((command === 'all' || command === 'select') && misfits(using?.uses[0], today, then))
      throw unsupported(`reading "${today.name}" as it was before it had the columns that policy "${name}" reads`);
  }
}

export function checkViewFits(view: Table, { uses }: StoredQuery, today: Table, then: Columns): void {
  if (uses.some((use) => use.table === today.id && misfits(use, today, then)))
    throw unsupported(`reading "${today.name}" as it was before it had the columns that ${labelOf(view)} reads`);
}

/** A function's body would read the present. */
export function checkFunctionsFit({ state }: NameContext, view: Table, { types = [] }: StoredQuery): void {
  for (const { type } of types) {
    const routine = state.routines.get(type);
    if (routine && routine.volatility !== 'immutable')
      throw unsupported(
        `FOR SYSTEM_TIME AS OF on ${labelOf(view)}, which calls ${routine.volatility} function ${routine.name},`,
      );
  }
}
