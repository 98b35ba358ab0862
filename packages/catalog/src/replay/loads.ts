// The ids by which a table takes a load only once.

import { ancestorsOf } from '../children.ts';
import { dataOf } from '../cluster.ts';
import type { Draft } from './draft.ts';
import { noteLoadsForgotten } from './past-rows.ts';

const LOADS_KEPT = 100_000;
/** So that restoring a full list does not copy it for each id. */
const FORGOTTEN_AT_ONCE = 1000;

export function withLoad(draft: Draft, loads: readonly string[], id: string): readonly string[] {
  return draft.appended(loads.length < LOADS_KEPT + FORGOTTEN_AT_ONCE ? loads : loads.slice(-LOADS_KEPT), [id]);
}

/** Those of a truncated table, of the one that the statement named, and of any between them. */
export function forgetLoads(draft: Draft, table: number, named: number): void {
  const { state } = draft;
  const above = (id: number): number[] => {
    const found = state.tables.get(id);
    return found ? ancestorsOf(state, found).map((ancestor) => ancestor.id) : [];
  };
  const between = above(table).filter((id) => above(id).includes(named));
  for (const id of [table, named, ...between]) {
    noteLoadsForgotten(draft, id);
    if (dataOf(state, id).loads.length > 0) draft.update(id, { loads: [] });
  }
}
