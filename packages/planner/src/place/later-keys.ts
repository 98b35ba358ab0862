// Rows that are shuffled by some of their keys stay together for every later step that has those among its own.
import { hashFamily } from '@colonnade/catalog';
import type { Aggregate, Column, Window } from '@colonnade/sql';
import { commonKeys } from '../analysis/groups.ts';
import type { Placement } from './placed.ts';

/** With fewer values for each node, keys would spread the earlier steps' work unevenly. */
const LEAST_VALUES = 100;

/** Tells the shuffles below an operator what it will need. Call it before its input is placed. */
export function announceKeys(operator: Aggregate | Window, { estimator, topology, laterKeys }: Placement): void {
  const keys = commonKeys(operator).filter(({ type }) => hashFamily(type));
  const isKnown = keys.length > 0 && keys.every((key) => estimator.column(operator.input, key));
  if (isKnown && estimator.groups(operator.input, keys) >= LEAST_VALUES * topology.nodes.length) laterKeys.push(keys);
}

/** Those of the keys that the outermost such operator also has. */
export function keysForLater(keys: readonly Column[], { laterKeys }: Placement): readonly Column[] {
  return laterKeys.find((later) => later.every(({ id }) => keys.some((key) => key.id === id))) ?? keys;
}
