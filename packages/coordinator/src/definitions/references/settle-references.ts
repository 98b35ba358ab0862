// Many statements can upset a foreign key: they declare it, attach or detach a partition at either end, change a type, or
// drop what it refers to. So the keys are settled in one place, from the catalogs before and after the statement.

import {
  type Action,
  type ClusterState,
  type EnforcedKey,
  enforcedReferences,
  hasSegments,
  keysFrom,
  keysTo,
  put,
  refersAlike,
  type StoredTable,
  type Table,
  tablesReferringTo,
  typeName,
  uniqueKeysOn,
  wholesOf,
  withPartitions,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Statement } from '@colonnade/sql';
import { lookUpTable } from '../../names/lookup.ts';
import type { WriteContext } from '../../session/contexts.ts';
import { checkNothingPending } from '../../writes/constraints/deferred.ts';
import { canRefer, endsOf } from '../../writes/constraints/key-ends.ts';
import { checkNoOrphans, checkParentsExist } from '../../writes/constraints/orphans.ts';
import { allRowsOf } from '../../writes/constraints/touched-rows.ts';

export async function settlingReferences<T>(
  context: WriteContext,
  statement: Statement,
  run: () => Promise<T>,
): Promise<T> {
  const { state: before, transaction } = context;
  const altered =
    statement.kind === 'alterTable' && transaction.deferred.size > 0 && lookUpTable(context, statement.table);
  if (altered) await checkNothingPending(context, altered);
  const start = transaction.actions.length;
  const result = await run();
  const actions = transaction.actions.slice(start);
  const ids = new Set(actions.flatMap(tableChangedBy));
  if (ids.size === 0) return result;
  for (const id of ids) dropBroken(context, before, id, cascades(statement));
  const { state } = context;
  const changed = [...ids].flatMap((id) => state.tables.get(id) ?? []);
  const keys = changed.flatMap((table) => [...keysFrom(state, table), ...keysTo(state, table)]);
  const rewritten = new Set(
    actions.flatMap((action) => (action.kind === 'truncate' && action.cause === 'rewrite' ? [action.table] : [])),
  );
  for (const key of new Map(keys.map((key) => [key.reference, key])).values())
    await settle(context, before, key, rewritten);
  return result;
}

function tableChangedBy(action: Action): number[] {
  if (action.kind === 'put') return action.into === 'tables' ? [action.object.id] : [];
  return action.kind === 'drop' && action.from === 'tables' ? [action.key as number] : [];
}

function cascades(statement: Statement): boolean {
  const parts: readonly object[] = statement.kind === 'alterTable' ? statement.changes : [statement];
  return parts.some((part) => 'cascade' in part && part.cascade === true);
}

/** Deals with the keys that refer to a table, if it is gone or no longer has their unique key. */
function dropBroken(context: WriteContext, before: ClusterState, id: number, cascade: boolean): void {
  const old = before.tables.get(id);
  if (!old) return;
  const table = context.state.tables.get(id);
  for (const whole of table ? [table] : wholesOf(before, old)) {
    for (const child of tablesReferringTo(context.state, whole.id)) {
      const broken = enforcedReferences(child).filter(
        (reference) =>
          reference.table === whole.id && !(hasSegments(table) && uniqueKeysOn(table, reference.referenced).length > 0),
      );
      if (!broken[0] || !hasSegments(child)) continue;
      if (!cascade) {
        const what = table ? `a key of table ${old.name}` : `table ${old.name}`;
        throw new ColonnadeError('2BP01', `cannot drop ${what} because other objects depend on it`, {
          detail: `constraint ${broken[0].name} on table ${child.name} depends on ${what}`,
          hint: 'Use DROP … CASCADE to drop the foreign key too.',
        });
      }
      for (const { name } of broken) context.notices.push(`drop cascades to constraint ${name} on table ${child.name}`);
      const references = child.references.filter((reference) => !broken.includes(reference));
      context.transaction.add([put('tables', { ...child, references })]);
    }
  }
}

async function settle(
  context: WriteContext,
  before: ClusterState,
  key: EnforcedKey,
  rewritten: ReadonlySet<number>,
): Promise<void> {
  const { state, transaction } = context;
  const { reference, child, parent } = key;
  const [children, parents] = [withPartitions(state, child), withPartitions(state, parent)];
  checkFits(key, [...children, ...parents]);
  const was = enforcedReferences(before.tables.get(child.id)).filter((other) => refersAlike(other, reference));
  const isNew = !was.some((other) => other.name === reference.name && other.matchFull === reference.matchFull);
  const partsBefore = ({ id }: Table): Table[] => {
    const table = before.tables.get(id);
    return table ? withPartitions(before, table) : [];
  };
  const isRewritten = [...children, ...parents].some(({ id }) => rewritten.has(id));
  const inDoubt = isNew || isRewritten || was.some(({ notValid }) => notValid);
  const known = new Set(partsBefore(child).map(({ id }) => id));
  const unchecked = children.filter(({ id }) => !known.has(id) || inDoubt).filter(({ id }) => before.tables.has(id));
  const toCheck = reference.notValid ? unchecked.filter(({ id }) => !known.has(id)) : unchecked;
  const staying = new Set(parents.map(({ id }) => id));
  const detached = isNew ? [] : partsBefore(parent).filter(({ id }) => !staying.has(id));
  const rowsOf = (tables: readonly Table[]) => tables.flatMap(({ id }) => allRowsOf(state, id));
  const relied = await checkParentsExist(context, key, rowsOf(toCheck));
  await checkNoOrphans(context, key, rowsOf(detached));
  // Writers that began before this knew nothing of it, and have claimed no keys.
  const fence = (tables: readonly Table[], checked: boolean): void =>
    transaction.add(tables.map(({ id }) => ({ kind: 'constrain', table: id, checked })));
  if (isNew || toCheck.length > 0) {
    transaction.add([put('tables', parent)]);
    fence(parents, relied !== undefined);
    fence(isNew ? children : [], false);
    fence(toCheck, true);
  }
  // The rows that it has claimed keys for are no longer where it could check them again.
  if (isRewritten) fence([...children, ...parents], true);
  if (detached.length > 0) fence([...children, ...detached], true);
}

function checkFits(key: EnforcedKey, tables: readonly Table[]): void {
  const foreign = tables.find((table): table is Exclude<Table, StoredTable> => !hasSegments(table));
  if (foreign) throw new ColonnadeError('42809', `foreign table "${foreign.name}" cannot take part in a foreign key`);
  const isEmptied = ({ onCommit }: StoredTable): boolean => onCommit === 'deleteRows';
  if (isEmptied(key.parent) && !isEmptied(key.child))
    throw unsupported('a foreign key from a table that keeps its rows to one with ON COMMIT DELETE ROWS');
  const { child, parent } = endsOf(key);
  child.columns.forEach((own, at) => {
    const theirs = present(parent.columns[at]);
    if (canRefer(own.type, theirs.type)) return;
    throw new ColonnadeError('42804', `foreign key constraint "${key.reference.name}" cannot be implemented`, {
      detail: `Key columns "${own.name}" and "${theirs.name}" are of incompatible types: ${typeName(own.type)} and ${typeName(theirs.type)}.`,
    });
  });
}
