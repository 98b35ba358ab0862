import { BOOLEAN, hashFamily } from '@colonnade/catalog';
import { type Column, type Plan, type SortKey, TRUE } from '@colonnade/sql';
import { uniqueColumns } from '../analysis/columns.ts';
import { partition } from '../analysis/conditions.ts';
import { isRepeatable } from '../analysis/effects.ts';
import type { EstimatedReceive } from '../analysis/expected-rows.ts';
import { concatenated } from '../compose/operators.ts';
import type { Exchange, Site } from '../fragments.ts';
import { keysForLater } from './later-keys.ts';
import { isRemote, keepsTogether, type Part, type Placed, type Placement, sitesOf } from './placed.ts';
import type { SlotMap } from './slot-maps.ts';

/** More rows than this are worked on by a node: the coordinator has to stay small. */
export const COORDINATOR_ROWS = 200_000;

type Rows = Pick<Placed, 'parts' | 'columns' | 'rows'>;

/** Ends each part in a fragment, and gives the plans that receive their rows. */
function send({ parts, columns, rows }: Rows, exchange: Exchange, placement: Placement): EstimatedReceive[] {
  return parts.map(({ plan, sites }) => {
    const id = placement.fragments.length;
    // Rows with no column can still be counted.
    const filler = columns.length === 0 ? placement.newColumn('row', BOOLEAN) : undefined;
    const sent = filler ? [filler] : uniqueColumns(columns);
    const full: Plan = filler ? { kind: 'project', input: plan, items: [{ column: filler, expression: TRUE }] } : plan;
    placement.fragments.push({ id, plan: full, columns: sent, sites, exchange });
    return { kind: 'receive', fragment: id, columns: sent, expected: rows / parts.length };
  });
}

export const isOnlyAt = (part: Part, site: Site): boolean => part.sites.every(({ name }) => name === site.name);

/** Sends every row to one site, also those that are there already. */
export function collect(
  placed: Placed,
  exchange: { to: Site; reason: string; order?: readonly SortKey[] | undefined },
  placement: Placement,
): Placed {
  const plans = send(placed, { kind: 'gather', ...exchange }, placement);
  return { ...placed, parts: [{ plan: concatenated(plans, uniqueColumns(placed.columns)), sites: [exchange.to] }] };
}

/** Has all the rows on one site, and moves only those that must. */
export function gather(placed: Placed, to: Site, reason: string, placement: Placement): Placed {
  const { source, parts, columns } = placed;
  const [there, elsewhere] = partition(parts, (part) => isOnlyAt(part, to));
  if (elsewhere.length > 0 && source && placement.localSites.runsAt(source, [to])) {
    return { ...placed, parts: [{ plan: source, sites: [to] }] };
  }
  const received = send(
    { parts: elsewhere, columns, rows: (placed.rows * elsewhere.length) / parts.length },
    { kind: 'gather', to, reason },
    placement,
  );
  const plan = concatenated([...there.map((part) => part.plan), ...received], columns);
  return { ...placed, parts: [{ plan, sites: [to] }] };
}

export function shuffle(
  placed: Placed,
  { keys, map, reason }: { keys: readonly Column[]; map: SlotMap; reason: string },
  placement: Placement,
): Placed {
  const plans = send(placed, { kind: 'shuffle', to: map.sites, keys, slots: map.slots(), reason }, placement);
  const hashing = { map, keys: keys.map((key) => [key]) };
  return { ...placed, parts: [{ plan: concatenated(plans, placed.columns), sites: map.sites, hashing }] };
}

/** Whether a target can compute all of a plan for itself. Copies on several sites must be sure to agree. */
export function computesItself(
  plan: Plan | undefined,
  target: Target,
  all: readonly Target[],
  { localSites }: Placement,
): boolean {
  const once = all.length === 1 && target.sites.length === 1;
  return plan !== undefined && localSites.runsAt(plan, target.sites) && (once || isRepeatable(plan));
}

export type Target = Pick<Part, 'sites'>;

/** Gives a plan that reads all the rows, on any of `sites`, none of which is remote. */
export function broadcast(placed: Placed, sites: readonly Site[], reason: string, placement: Placement): Plan {
  const [first, second] = sites;
  const exchange: Exchange =
    first && !second ? { kind: 'gather', to: first, reason } : { kind: 'broadcast', to: sites, reason };
  return concatenated(send(placed, exchange, placement), placed.columns);
}

/** A site for work that needs all these rows together. It is one that the statement needs anyway, where possible. */
export function workSite(parts: readonly Part[], rows: number, { topology }: Placement): Site {
  if (rows <= COORDINATOR_ROWS) return topology.coordinator;
  const nodes = sitesOf(parts).filter((site) => site.kind === 'node');
  const leastLoaded = topology.nodes.find((node) => nodes.some((site) => site.name === node.name));
  return leastLoaded ?? nodes[0] ?? topology.nodes[0] ?? topology.coordinator;
}

/** The nodes among which to shuffle these rows, if there are several. */
export function shuffleMap(parts: readonly Part[], { topology, slotMaps }: Placement): SlotMap | undefined {
  const nodes = parts.some(isRemote) ? topology.nodes : sitesOf(parts).filter((site) => site.kind === 'node');
  return nodes.length > 1 ? slotMaps.over(nodes) : undefined;
}

/** Has the rows that agree on `columns` on one site: by a shuffle, or where none is possible, by a gather. */
export function bringTogether(
  placed: Placed,
  columns: readonly Column[],
  reason: string,
  placement: Placement,
): Placed {
  if (keepsTogether(placed, columns)) return placed;
  const keys = columns.filter((column) => hashFamily(column.type));
  const map = keys.length > 0 ? shuffleMap(placed.parts, placement) : undefined;
  if (map) return shuffle(placed, { keys: keysForLater(keys, placement), map, reason }, placement);
  return gather(placed, workSite(placed.parts, placed.rows, placement), reason, placement);
}

/** Brings the parts that cannot stay where they are to a site of this cluster. */
export function relocate(placed: Placed, stays: (part: Part) => boolean, reason: string, placement: Placement): Placed {
  const [staying, leaving] = partition(placed.parts, stays);
  if (leaving.length === 0) return placed;
  const site = workSite(placed.parts, placed.rows, placement);
  const [there, elsewhere] = partition(staying, (part) => isOnlyAt(part, site));
  const moved = gather({ ...placed, parts: [...there, ...leaving], source: undefined }, site, reason, placement);
  return { ...placed, parts: [...elsewhere, ...moved.parts] };
}
