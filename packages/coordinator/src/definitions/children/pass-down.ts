// Keeping children in step with a parent that has changed.

import { isDeepStrictEqual } from 'node:util';
import { type Child, childrenOf, hasSegments, parentsOf } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { requireControl } from '../../names/lookup.ts';
import type { NameContext, WriteContext } from '../../session/contexts.ts';
import { hasColumn } from '../../tables/columns.ts';
import { inherit } from '../../tables/inherit.ts';
import { checkNotMember, dropColumn } from '../tables/drop-column.ts';
import { dropDependentViews } from '../tables/drop-table.ts';
import { dependentColumns } from '../tables/generated.ts';
import { redefine, reshaped } from '../tables/redefine.ts';
import { checkAgrees, wrongKind } from './fit.ts';

/** The child with all that its parents give it. A foreign one takes no index, so its parent can have no key. */
export function inherited({ state }: NameContext, child: Child, joining = true): Child {
  if (hasSegments(child)) return inherit(state, child, joining);
  const keyed =
    child.partition && parentsOf(state, child).find(({ indexes }) => indexes.some(({ kind }) => kind !== 'index'));
  if (keyed) throw wrongKind(`"${keyed.name}" cannot have both a unique key and the foreign partition "${child.name}"`);
  return reshaped(child, (table) => ({
    ...inherit(state, { ...table, partition: undefined }),
    partition: child.partition,
  }));
}

/** `cascade` is for the views that read a column which a child loses. */
export async function passDown(context: WriteContext, parent: number, cascade: boolean): Promise<void> {
  for (const { id } of childrenOf(context.state, parent)) {
    const old = present(context.state.tables.get(id)) as Child;
    const parents = parentsOf(context.state, old);
    const ungiven = old.columns.filter(
      ({ name, inherited }) => inherited && !parents.some((one) => hasColumn(one, name)),
    );
    const computed = ungiven.flatMap(({ name }) =>
      dependentColumns(context, old, { kind: 'dropColumn', name, cascade, ifExists: false }),
    );
    const lost = old.columns.filter((column) => ungiven.includes(column) || computed.includes(column.name));
    const narrowed = reshaped(old, (table) =>
      lost.reduce((soFar, { name }) => dropColumn(context, soFar, name), table),
    );
    const child = inherited(context, narrowed, false);
    for (const one of parents) checkAgrees(context, one, child);
    if (isDeepStrictEqual(child, old)) continue;
    requireControl(context, old);
    if (child.lastColumnId > old.lastColumnId) checkNotMember(context, old);
    await redefine(context, old, child);
    for (const { name } of lost) dropDependentViews(context, old, name, cascade);
    await passDown(context, id, cascade);
  }
}
