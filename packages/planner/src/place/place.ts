import { hasSegments } from '@colonnade/catalog';
import { columnsOf, type Expression, type Filter, type Plan, type Scan } from '@colonnade/sql';
import { hasSubquery } from '../analysis/children.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';
import { filtered, isPartial } from '../compose/operators.ts';
import type { Site } from '../fragments.ts';
import type { Planning } from '../planning.ts';
import { placeAggregate } from './aggregate.ts';
import { placeReference, share } from './cte.ts';
import { workSite } from './exchanges.ts';
import { placeJoin } from './join.ts';
import { announceKeys } from './later-keys.ts';
import { placeLimit } from './limit.ts';
import { LocalSites } from './local-sites.ts';
import { placeChoice, placeSetOperation, placeUnion } from './members.ts';
import type { Part, Placed, Placement } from './placed.ts';
import { runOn } from './run-on.ts';
import { sitesOfScan } from './sites.ts';
import { SlotMaps } from './slot-maps.ts';
import { accepts, suppliedRows, supply } from './supply.ts';
import { placeBoundedRanks, placeWindow } from './window.ts';

export function startPlacement(planning: Planning): Placement {
  const known = new Map<Plan, Placed>();
  const placement: Placement = {
    ...planning,
    localSites: new LocalSites(planning.topology),
    slotMaps: new SlotMaps(planning.topology),
    fragments: [],
    shared: new Map(),
    disjoint: new Set(),
    laterKeys: [],
    place(plan) {
      const placed = known.get(plan) ?? { ...placeOperator(plan, placement), source: plan };
      known.set(plan, placed);
      return placed;
    },
    adopt(plan, placed) {
      const adopted = { ...plan };
      known.set(adopted, placed);
      return adopted;
    },
  };
  return placement;
}

function placeOperator(plan: Plan, placement: Placement): Placed {
  const site = placement.localSites.siteOf(plan);
  if (site) return at(site, plan, placement);
  switch (plan.kind) {
    case 'scan':
      return placeScan(plan, placement);
    case 'filter':
      return placeFilter(plan, placement);
    case 'project':
    case 'barrier':
      return runOn(placement.place(plan.input), plan, placement);
    case 'join':
      return plan.lateral ? runOn(placement.place(plan.left), plan, placement) : placeJoin(plan, placement);
    case 'aggregate':
      if (!isPartial(plan)) announceKeys(plan, placement);
      return placeAggregate(plan, placement);
    case 'window':
      announceKeys(plan, placement);
      return placeWindow(plan, placement.place(plan.input), placement);
    case 'sort':
      return placeLimit(plan, placement);
    case 'union':
      return placeUnion(plan, placement);
    case 'choice':
      return placeChoice(plan, placement);
    case 'setOperation':
      return placeSetOperation(plan, placement);
    case 'with':
      share(plan, placement);
      return placement.place(plan.input);
    case 'reference':
      return placeReference(plan, placement);
    case 'recursion':
    case 'values':
    case 'generate':
    case 'provided':
    case 'receive': {
      const site = workSite([], suppliedRows(plan, placement), placement);
      const target = { sites: [site] };
      return at(site, supply(plan, [target], placement)(target), placement);
    }
  }
}

function at(site: Site, plan: Plan, { estimator }: Placement): Placed {
  return { parts: [{ plan, sites: [site] }], columns: columnsOf(plan), rows: estimator.rows(plan) };
}

function placeScan(scan: Scan, placement: Placement): Placed {
  const sites = sitesOfScan(scan, placement.topology);
  if (scan.splits && sites.length > 1)
    return { parts: [{ plan: scan, sites }], columns: scan.columns, rows: placement.estimator.rows(scan) };
  const stored = hasSegments(scan.table) ? scan.table.placement : undefined;
  if (stored?.kind !== 'sharded') return at(sites[0] ?? placement.localSites.anyNode(), scan, placement);
  const keys = stored.key.map((source) => scan.columns.filter((_, position) => scan.sources[position] === source));
  const isMoving = hasSegments(scan.table) && placement.topology.otherLayouts(scan.table).length > 0;
  const keyed = keys.length > 0 && keys.every((key) => key.length > 0) && !isMoving;
  const hashing = keyed ? { map: placement.slotMaps.ofLayout(stored.layout), keys } : undefined;
  return { parts: [{ plan: scan, sites, hashing }], columns: scan.columns, rows: placement.estimator.rows(scan) };
}

/** A remote site that cannot run all of a filter still runs the tests that it can. */
function placeFilter(filter: Filter, placement: Placement): Placed {
  const input = placeBoundedRanks(filter, placement) ?? placement.place(filter.input);
  const sent = input.parts.map((part) => (accepts(part, filter, input.parts, placement) ? [] : testsFor(part, filter)));
  const [some] = sent.filter((tests) => tests.length > 0);
  if (!some) return runOn(input, filter, placement);
  const parts = input.parts.map((part, at) => ({ ...part, plan: filtered(part.plan, sent[at] ?? []) }));
  return runOn({ ...input, parts, rows: placement.estimator.rows(filtered(filter.input, some)) }, filter, placement);
}

function testsFor({ sites: [site] }: Part, { condition }: Filter): Expression[] {
  const isPlain = (test: Expression): boolean => !hasSubquery(test) && !mayFail(test) && !isVolatileExpression(test);
  return conjunctsOf(condition).filter(
    (test) => isPlain(test) && site?.kind === 'remote' && site.dialect.computes(test),
  );
}
