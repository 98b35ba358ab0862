// Planning is pure, so a query's plan holds for as long as the topology gives the answers that it was made from.

import { isDeepStrictEqual } from 'node:util';
import type { TableStatistics } from '@colonnade/catalog';
import type { Branch, ColumnMaker } from '@colonnade/sql';
import type { DistributedPlan, Planner, PlanOptions, Site, Topology } from './fragments.ts';
import { lowerPlan } from './lower/lower-plan.ts';
import { planQuery } from './plan-query.ts';

/** Load, and nodes that are down, make the topology alternate among a few. */
const MOST_VARIANTS = 4;
/** Statistics decide no answer, so a plan is kept until a table has grown or shrunk by this factor. */
const MOST_GROWTH = 1.25;

type Question = (argument: unknown) => unknown;
/** By method and by argument. */
type Answers = Map<keyof Topology, Map<unknown, unknown>>;

interface Variant {
  readonly plan: DistributedPlan;
  readonly nodes: readonly Site[];
  readonly answers: Answers;
}

/** The plans of one bound query. */
export class PlanCache {
  #variants: Variant[] = [];

  planFor(topology: Topology, make: Planner['plan']): DistributedPlan {
    const known = this.#variants.find((variant) => hasNodesOf(variant, topology) && answersAlike(variant, topology));
    if (known) return known.plan;
    const answers: Answers = new Map();
    const plan = make(recording(topology, answers));
    // What a remote site can run may depend on what it says of itself, and on who asks.
    const remotes = [...(answers.get('siteOfRemote')?.values() ?? [])] as Site[];
    if (remotes.some((site) => fixedDialect(site) === undefined)) return plan;
    this.#variants = [{ plan, nodes: topology.nodes, answers }, ...this.#variants].slice(0, MOST_VARIANTS);
    return plan;
  }
}

export type CachedBranch = Branch & { readonly plans?: PlanCache };

/** Gives a query with the same rows. Whatever it relies on but the catalog, it must ask of the topology. */
export type Rewriter = (query: Branch, options: Pick<PlanOptions, 'topology' | 'newColumn'>) => Branch;

export function plannerOf(
  query: CachedBranch,
  destination: PlanOptions['destination'],
  newColumn: ColumnMaker,
  rewrite?: Rewriter,
): Planner {
  const make: Planner['plan'] = (topology) =>
    planQuery(rewrite?.(query, { topology, newColumn }) ?? query, { topology, destination, newColumn });
  return { plan: (topology) => query.plans?.planFor(topology, make) ?? make(topology), lower: lowerPlan };
}

function recording(topology: Topology, answers: Answers): Topology {
  return new Proxy(topology, {
    get(_, name: keyof Topology) {
      if (typeof topology[name] !== 'function') return topology[name];
      const given = answers.get(name) ?? new Map<unknown, unknown>();
      answers.set(name, given);
      return (argument: unknown) => {
        if (!given.has(argument)) given.set(argument, (topology[name] as Question)(argument));
        return given.get(argument);
      };
    },
  });
}

/** Their order matters only in choosing the one node that a fragment runs on. */
function hasNodesOf({ plan, nodes }: Variant, topology: Topology): boolean {
  const names = new Set(topology.nodes.map(({ name }) => name));
  if (names.size !== nodes.length || !nodes.every(({ name }) => names.has(name))) return false;
  const first = nodes[0]?.name;
  return (
    first === topology.nodes[0]?.name ||
    !plan.fragments.some(({ sites }) => sites.length === 1 && sites[0]?.name === first)
  );
}

function answersAlike({ answers }: Variant, topology: Topology): boolean {
  return [...answers].every(([name, given]) =>
    [...given].every(([argument, then]) => {
      const now = (topology[name] as Question)(argument);
      if (name === 'siteOfRemote') return isSameRemote(then as Site, now as Site);
      return name === 'statistics'
        ? isNear(then as TableStatistics, now as TableStatistics)
        : isDeepStrictEqual(then, now);
    }),
  );
}

function fixedDialect(site: Site): string | undefined {
  return site.kind === 'remote' ? site.dialect.fixed : undefined;
}

function isSameRemote(a: Site, b: Site): boolean {
  return a.name === b.name && fixedDialect(a) === fixedDialect(b);
}

function isNear(a: TableStatistics, b: TableStatistics): boolean {
  return Math.max(a.rows, b.rows) <= Math.min(a.rows, b.rows) * MOST_GROWTH;
}
