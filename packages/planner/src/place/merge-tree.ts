import { hashFamily } from '@colonnade/catalog';
import type { Column } from '@colonnade/sql';
import { shuffle } from './exchanges.ts';
import { isRemote, type Placed, type Placement, sitesOf } from './placed.ts';

/** One site merges the rows of so many sooner than another stage could start. */
const MOST_MERGED = 16;

/**
 * Where one site would merge a few rows from each of many nodes, this gives them to some of those nodes to merge first:
 * the square root of their number. Rows that agree on `keys` go to the same one.
 */
export function toMergers(placed: Placed, keys: readonly Column[], placement: Placement): Placed | undefined {
  const nodes = sitesOf(placed.parts).filter(({ kind }) => kind === 'node');
  const hashed = keys.filter(({ type }) => hashFamily(type));
  if (nodes.length <= MOST_MERGED || hashed.length === 0 || placed.parts.some(isRemote)) return undefined;
  const step = Math.ceil(Math.sqrt(nodes.length));
  const map = placement.slotMaps.over(nodes.filter((_, at) => at % step === step - 1));
  return shuffle(placed, { keys: hashed, map, reason: 'the rows of many nodes are merged in a tree' }, placement);
}
