import { INTEGER, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { type Column, type ColumnMaker, literal, type SortKey, type Union } from '@colonnade/sql';
import { hasAtMostOneRow } from '../analysis/cardinality.ts';
import { extended } from '../compose/operators.ts';
import { ascending, type Unordered } from './read-in-order.ts';

/** A UNION ALL of sorted queries gives one after another. `sorted` has the rows of each of its members. */
export function chainMembers(union: Union, sorted: readonly Unordered[], newColumn: ColumnMaker): Unordered {
  const isSorted = ({ keys }: Unordered): boolean => keys.length > 0;
  const isChain = sorted.some(isSorted) && sorted.every((rows) => isSorted(rows) || hasAtMostOneRow(rows.plan));
  const own = union.members.map((member, at) => ({ ...member, plan: present(sorted[at]).plan }));
  if (!isChain) return { plan: { ...union, members: own }, keys: [] };

  // Members whose keys are alike share the columns for them.
  const shared = new Map<string, SortKey>();
  const slotOf = ({ column, descending, nullsFirst }: SortKey, at: number): string =>
    `${String(at).padStart(5, '0')} ${typeName(column.type)} ${descending} ${nullsFirst}`;
  for (const { keys } of sorted) for (const [at, key] of keys.entries()) shared.set(slotOf(key, at), key);
  const slots = [...shared.keys()].sort();
  const fresh = ({ name, type }: Column): Column => newColumn(name, type);
  const keys = [
    ascending(newColumn('member', INTEGER)),
    ...slots.map((slot) => present(shared.get(slot))).map((key) => ({ ...key, column: fresh(key.column) })),
  ];
  const members = own.map((member, position) => {
    const given = new Map(present(sorted[position]).keys.map((key, at) => [slotOf(key, at), key.column]));
    const values = [literal(INTEGER, BigInt(position)), ...slots.map((slot) => given.get(slot))];
    const items = keys.map(({ column }, at) => ({
      column: fresh(column),
      expression: values[at] ?? literal(column.type, null),
    }));
    const plan = extended(member.plan, items);
    return { ...member, plan, columns: [...member.columns, ...items.map((item) => item.column)] };
  });
  return { plan: { ...union, members, columns: [...union.columns, ...keys.map((key) => key.column)] }, keys };
}
