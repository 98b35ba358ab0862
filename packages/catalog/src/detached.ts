// A table that is restored, cloned or undropped without those that it belonged with.
import type { Sequence } from './sequences/sequence.ts';
import { canHaveParents, hasSegments } from './table-kinds.ts';
import type { Table } from './tables.ts';

/** If its table is not restored, a sequence belongs to the identity column that now has it, or to none. */
export function ownedAmong(tables: readonly Table[], sequence: Sequence): Sequence {
  if (!sequence.ownedBy || tables.some(({ id }) => id === sequence.ownedBy?.table)) return sequence;
  const [heir] = tables.flatMap(({ id: table, columns }) =>
    columns
      .filter(({ identity }) => identity?.sequence === sequence.id && identity.from === undefined)
      .map(({ id: column }) => ({ table, column })),
  );
  return { ...sequence, ownedBy: heir, identity: heir && true };
}

/** A child whose parents are not restored stands by itself, as after DETACH PARTITION. */
export function standingAmong(tables: ReadonlyMap<number, Table>, table: Table): Table {
  const parentOf = ({ parents = [] }: Table): Table | undefined => parents.map((id) => tables.get(id)).find(Boolean);
  let top = table;
  for (let parent = parentOf(top); parent; parent = parentOf(top)) top = parent;
  const alone = top === table;
  const columns = table.columns.map(({ identity, inherited, ...column }) => {
    const kept = identity?.from === undefined || tables.has(identity.from);
    return {
      ...column,
      identity: kept ? identity : { ...identity, from: alone ? undefined : top.id },
      inherited: alone ? undefined : inherited,
    };
  });
  if (!alone) return { ...table, columns, parents: table.parents?.filter((id) => tables.has(id)) };
  const indexes = hasSegments(table) && {
    indexes: table.indexes.map((index) => ({ ...index, partOf: undefined })),
  };
  const checks = canHaveParents(table) && { checks: table.checks.map((check) => ({ ...check, inherited: undefined })) };
  return { ...table, ...indexes, ...checks, columns, parents: undefined, partition: undefined };
}
