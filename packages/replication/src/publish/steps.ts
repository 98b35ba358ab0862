// From a backlog to what is sent. Rows have permanent ids, so one that comes and goes within a step is never sent.
import {
  intersects,
  NO_ROWS,
  type PublishedChange,
  type PublishedTable,
  type RowSet,
  type SegmentRows,
  unionOf,
  without,
} from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';

/** Bounds the work of one read, but for a single commit, which is never split. */
const MAX_CHANGES = 1000;

/** The net effect of some changes to one table. It is applied in the order of these fields. */
export interface Step {
  readonly table: PublishedTable;
  readonly truncate: boolean;
  readonly removed: Readonly<Record<'delete' | 'update', readonly SegmentRows[]>>;
  readonly added: Readonly<Record<'insert' | 'update', readonly SegmentRows[]>>;
  /** All the rows of these segments, but for those that are named. */
  readonly copied: readonly SegmentRows[];
}

/** The changes of the first few commits. */
export function firstCommits(backlog: readonly PublishedChange[], commits: number): readonly PublishedChange[] {
  let taken = 1;
  const end = backlog.findIndex(
    ({ position }, at) => at > 0 && position !== backlog[at - 1]?.position && (++taken > commits || at >= MAX_CHANGES),
  );
  return end < 0 ? backlog : backlog.slice(0, end);
}

/** Changes that may be sent as their net effect. */
interface Group {
  readonly changes: PublishedChange[];
  /** The rows that it inserts, and their later versions. */
  fresh: RowSet;
}

export function stepsOf(changes: readonly PublishedChange[], merge: boolean): Step[] {
  const groups: PublishedChange[][] = [];
  // By name, since that is what the subscriber goes by, and a name may pass from one table to another.
  const open = new Map<string, Group>();
  for (const statement of statementsOf(changes)) {
    for (const [name, part] of groupBy(statement, ({ table }) => JSON.stringify([table.schema, table.name]))) {
      const { kind, table } = present(part[0]);
      // An update of several partitions takes all its old rows away before it adds any.
      if (kind === 'copy' || kind === 'unpublished' || part.some((other) => !sameDefinition(other.table, table))) {
        if (kind !== 'unpublished') groups.push(...part.map((change) => [change]));
        open.delete(name);
        continue;
      }
      const last = open.get(name);
      const group = merge && last && takes(last, part) ? last : { changes: [], fresh: NO_ROWS };
      if (group !== last) groups.push(group.changes);
      open.set(name, group);
      extend(group, part);
    }
  }
  return groups.map(netEffect);
}

/** The removals and then the additions of each update together, and any other change alone. */
function statementsOf(changes: readonly PublishedChange[]): PublishedChange[][] {
  const statements: PublishedChange[][] = [];
  for (const [at, change] of changes.entries()) {
    const last = changes[at - 1];
    const sameCommit = last && isUpdate(last) && isUpdate(change) && last.position === change.position;
    if (sameCommit && (last.kind === 'remove' || change.kind === 'add')) statements.at(-1)?.push(change);
    else statements.push([change]);
  }
  return statements;
}

function isUpdate(change: PublishedChange): boolean {
  return 'cause' in change && change.cause === 'update';
}

function replacedBy(statement: readonly PublishedChange[]): RowSet {
  return idsOf(statement.flatMap((change) => (change.kind === 'remove' && isUpdate(change) ? change.rows : [])));
}

/** Of an update of both fresh rows and older ones, nothing tells which new version is whose. */
function takes({ changes, fresh }: Group, statement: readonly PublishedChange[]): boolean {
  if (!sameDefinition(present(changes[0]).table, present(statement[0]).table)) return false;
  const replaced = replacedBy(statement);
  return !intersects(replaced, fresh) || without(replaced, fresh).length === 0;
}

/** To the subscriber, a new version of a fresh row is an insert: it has nothing from an earlier row with its key. */
function extend(group: Group, statement: readonly PublishedChange[]): void {
  const ofFresh = intersects(replacedBy(statement), group.fresh);
  for (const change of statement) {
    const inserts = change.kind === 'add' && (ofFresh || change.cause === 'insert');
    if (inserts) group.fresh = unionOf([group.fresh, idsOf(change.rows)]);
    group.changes.push(inserts ? { ...change, cause: 'insert' } : change);
  }
}

function sameDefinition(a: PublishedTable, b: PublishedTable): boolean {
  const sameColumns = a.columns === b.columns || JSON.stringify(a.columns) === JSON.stringify(b.columns);
  return a.source === b.source && `${a.key}` === `${b.key}` && sameColumns;
}

function netEffect(group: readonly PublishedChange[]): Step {
  const truncatedAt = group.findLastIndex(({ kind }) => kind === 'truncate');
  const changes = group.slice(truncatedAt + 1);
  const rowsOf = (kind: PublishedChange['kind'], cause?: string): SegmentRows[] =>
    changes.flatMap((change) =>
      change.kind === kind && (!cause || ('cause' in change && change.cause === cause)) ? change.rows : [],
    );
  const [came, went] = [idsOf(rowsOf('add')), idsOf(rowsOf('remove'))];
  return {
    table: (group[0] as PublishedChange).table,
    truncate: truncatedAt >= 0,
    removed: { delete: except(rowsOf('remove', 'delete'), came), update: except(rowsOf('remove', 'update'), came) },
    added: { insert: except(rowsOf('add', 'insert'), went), update: except(rowsOf('add', 'update'), went) },
    copied: rowsOf('copy'),
  };
}

function idsOf(rows: readonly SegmentRows[]): RowSet {
  return unionOf(rows.map(({ ids }) => ids));
}

/** With each segment once. */
function except(rows: readonly SegmentRows[], unwanted: RowSet): SegmentRows[] {
  return [...groupBy(rows, ({ segment }) => segment)]
    .map(([segment, parts]) => ({ segment, ids: without(idsOf(parts), unwanted) }))
    .filter(({ ids }) => ids.length > 0);
}
