import { present } from '@colonnade/protocol';
import type { Branch, Column, Plan, Project, Sort } from '@colonnade/sql';
import { uniqueColumns } from '../analysis/columns.ts';
import { partition } from '../analysis/conditions.ts';
import { mayFail } from '../analysis/effects.ts';
import { passOn, picked } from '../compose/operators.ts';
import { share } from './cte.ts';
import { collect, gather, relocate, workSite } from './exchanges.ts';
import { isFinishedHere } from './finishing.ts';
import { leadingRows } from './limit.ts';
import { isRemote, onlyPart, onlySite, type Part, type Placed, type Placement } from './placed.ts';
import { runOn, settle } from './run-on.ts';

const REASON = 'the result goes to the client';

/** The parts that hold a query's rows, on sites that can write them. */
export function deliverToTable({ plan }: Branch, placement: Placement): readonly Part[] {
  return relocate(placement.place(plan), (part) => !isRemote(part), 'the rows are written here', placement).parts;
}

/** The coordinator's last fragment. It only relays or merges rows, unless it is the best site for the work. */
export function deliverToClient({ plan, columns }: Branch, placement: Placement): Part {
  const projects: Project[] = [];
  let top = plan;
  while (!placement.localSites.siteOf(plan) && (top.kind === 'project' || top.kind === 'with')) {
    if (top.kind === 'with') share(top, placement);
    else projects.unshift(top);
    top = top.input;
  }
  if (top.kind !== 'sort' || placement.localSites.siteOf(plan)) {
    return relay(project(placement.place(top), projects, placement), columns, placement);
  }
  return deliverSorted(top, projects, columns, placement);
}

function project(placed: Placed, projects: readonly Project[], placement: Placement): Placed {
  const [finished, others] = partition(placed.parts, (part) => isFinishedHere(part, projects));
  const rest = finished.length === 0 ? placed : { ...placed, parts: others, source: undefined };
  const projected = projects.reduce((input, operator) => runOn(input, operator, placement), rest);
  const over = (plan: Plan): Plan => projects.reduce<Plan>((input, operator) => ({ ...operator, input }), plan);
  return {
    ...projected,
    parts: [...projected.parts, ...finished.map(({ plan, sites }) => ({ plan: over(plan), sites }))],
  };
}

/** The rows of one site arrive in the order in which they were sent. */
function relay(placed: Placed, columns: readonly Column[], placement: Placement): Part {
  const to = placement.topology.coordinator;
  const there = onlySite(placed)?.kind === 'coordinator';
  return present(onlyPart(there ? placed : collect({ ...placed, columns }, { to, reason: REASON }, placement)));
}

function deliverSorted(
  sort: Sort,
  projects: readonly Project[],
  columns: readonly Column[],
  placement: Placement,
): Part {
  // Rows that move lose their order, so they do that before they are sorted.
  const settled = (input: Placed): Placed =>
    input.parts.some((part) => isFinishedHere(part, projects))
      ? input
      : projects.reduce((rows, next) => settle(rows, next, placement), input);
  const finish = (input: Placed): Part =>
    relay(project(runOn(settled(input), sort, placement), projects, placement), columns, placement);
  const input = placement.place(sort.input);
  if (onlySite(input)) return finish(input);
  // A project that can fail must not see the rows that the limit drops.
  const early =
    sort.limit === undefined || !projects.some(({ items }) => items.some((item) => mayFail(item.expression)));
  if (early && sort.keys.every((key) => key.column.type.kind !== 'array')) {
    return mergeSorted(leadingRows(settled(input), sort, placement), sort, projects, columns, placement);
  }
  const candidates = sort.limit === undefined ? input : leadingRows(input, sort, placement);
  return finish(gather(candidates, workSite(input.parts, candidates.rows, placement), 'rows are sorted', placement));
}

/** Each site sorts and projects its own rows, and the coordinator merges them as they stream. */
function mergeSorted(
  sorted: Placed,
  sort: Sort,
  projects: readonly Project[],
  columns: readonly Column[],
  placement: Placement,
): Part {
  const keys = sort.keys.map((key) => key.column);
  const keepingKeys = projects.map(({ items, ...operator }) => {
    const lacking = uniqueColumns(keys).filter((key) => !items.some((item) => item.column.id === key.id));
    return { ...operator, items: [...items, ...lacking.map(passOn)] };
  });
  const rows = { ...project(sorted, keepingKeys, placement), columns: [...columns, ...keys] };
  const order = keys.length > 0 ? sort.keys : undefined;
  const merged = present(
    onlyPart(collect(rows, { to: placement.topology.coordinator, reason: REASON, order }, placement)),
  );
  const limits = sort.limit !== undefined || sort.offset !== undefined;
  const plan: Plan = limits ? { ...sort, input: merged.plan, keys: [] } : merged.plan;
  return { ...merged, plan: picked(plan, columns) };
}
