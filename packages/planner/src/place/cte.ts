import { hashFamily } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { Reference, With } from '@colonnade/sql';
import { copyOf } from '../compose/copy.ts';
import { projected, renaming } from '../compose/operators.ts';
import { collect, shuffle, shuffleMap, workSite } from './exchanges.ts';
import { keepsTogether, onlyPart, onlySite, type Placed, type Placement } from './placed.ts';
import { rehashed } from './run-on.ts';
import { selfJoinKeys } from './self-join-keys.ts';

/** A CTE of more rows stays spread over the nodes. */
const GATHERED_ROWS = 20_000;

/** Computes a CTE into an exchange, whose rows every reference then reads. */
export function share(cte: With, placement: Placement): void {
  const { id, name, definition } = cte;
  placement.estimator.define(id, definition);
  const columns = definition.columns.map((column) => placement.newColumn(column.name, column.type));
  const placed = placement.place(projected(definition.plan, renaming(definition.columns, columns)));
  const reason = `${name} is computed once`;
  // Shuffled by the key that they are hashed on, rows stay where they are.
  const hashing = onlyPart(placed)?.hashing;
  const held = hashing?.keys.flatMap((aliases) => aliases.slice(0, 1));
  const joined = selfJoinKeys(cte, placement).map((position) => present(columns[position]));
  const suits = joined.length === 0 || keepsTogether(placed, joined);
  const keys = suits ? (held ?? columns.filter(({ type }) => hashFamily(type))) : joined;
  const map = keys.length > 0 && placed.rows > GATHERED_ROWS ? shuffleMap(placed.parts, placement) : undefined;
  const site = onlySite(placed);
  const to = site && site.kind !== 'remote' ? site : workSite(placed.parts, placed.rows, placement);
  placement.shared.set(
    id,
    map ? shuffle(placed, { keys, map, reason }, placement) : collect(placed, { to, reason }, placement),
  );
}

export function placeReference({ id, columns }: Reference, placement: Placement): Placed {
  const shared = present(placement.shared.get(id), 'a CTE');
  const { plan, sites, hashing } = present(onlyPart(shared));
  const copy = copyOf(plan, placement.newColumn);
  const part = {
    plan: projected(copy.plan, renaming(shared.columns.map(copy.columnFor), columns)),
    sites,
    hashing: hashing && rehashed(hashing, renaming(shared.columns, columns)),
  };
  return { parts: [part], columns, rows: shared.rows };
}
