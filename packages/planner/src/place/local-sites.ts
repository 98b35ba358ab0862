import { ColonnadeError } from '@colonnade/protocol';
import { expressionsOf, type Plan } from '@colonnade/sql';
import { childrenOf, operatorsIn } from '../analysis/children.ts';
import { freeReferences } from '../analysis/columns.ts';
import { memoized } from '../analysis/memoized.ts';
import { isReadByNodes } from '../analysis/remote.ts';
import type { Site, Topology } from '../fragments.ts';
import { sitesKey, sitesOfScan, uniqueSites } from './sites.ts';

/** Finds the sites that can run a whole plan from their own tables, with no exchange. */
export class LocalSites {
  readonly #topology: Topology;
  readonly #verdicts = new Map<string, Map<Plan, boolean>>();
  readonly #named = new Map<Plan, readonly Site[]>();

  constructor(topology: Topology) {
    this.#topology = topology;
  }

  /** Whether each of the sites can compute all the plan's rows, with one choice of replicas for them all. */
  runsAt(plan: Plan, sites: readonly Site[]): boolean {
    return freeReferences(plan).length === 0 && this.hasTablesAt(plan, sites);
  }

  hasTablesAt(root: Plan, sites: readonly Site[]): boolean {
    const key = sitesKey(sites);
    const verdicts = this.#verdicts.get(key) ?? new Map<Plan, boolean>();
    this.#verdicts.set(key, verdicts);
    const check = (plan: Plan): boolean => {
      const verdict =
        verdicts.get(plan) ??
        (plan.kind === 'choice'
          ? childrenOf(plan).some(check)
          : this.#operatorRunsAt(plan, sites) && childrenOf(plan).every(check));
      verdicts.set(plan, verdict);
      return verdict;
    };
    return check(root);
  }

  /** The best site for the whole plan, if any can run it. A remote one is not while a local replica would do. */
  siteOf(plan: Plan): Site | undefined {
    if (this.#isSpread(plan)) return undefined;
    const named = this.#namedSites(plan);
    const candidates = readsStoredTable(plan)
      ? [...named.filter((site) => site.kind === 'node'), ...this.#topology.nodes.slice(0, 1)]
      : [this.#topology.coordinator, ...named];
    return candidates.find((site) => this.runsAt(plan, [site]));
  }

  /** The least loaded node. */
  anyNode(): Site {
    const [node] = this.#topology.nodes;
    if (!node) throw new ColonnadeError('08006', 'no data node can be reached');
    return node;
  }

  #operatorRunsAt(plan: Plan, sites: readonly Site[]): boolean {
    if (plan.kind === 'provided') return sites.every((site) => site.kind === 'coordinator');
    if (plan.kind !== 'scan') return sites.every((site) => canRun(site, plan));
    const [needed, other] = this.#namedSites(plan);
    return !other && sites.every((site) => (needed ? site.name === needed.name : site.kind === 'node'));
  }

  /** Whether it must read a table that no one site has, so that none of perhaps hundreds need be tried. */
  readonly #isSpread: (plan: Plan) => boolean = memoized((plan) =>
    plan.kind === 'scan'
      ? this.#namedSites(plan).length > 1
      : plan.kind !== 'choice' && childrenOf(plan).some(this.#isSpread),
  );

  #namedSites(plan: Plan): readonly Site[] {
    const sites =
      this.#named.get(plan) ??
      (plan.kind === 'scan'
        ? sitesOfScan(plan, this.#topology)
        : uniqueSites(childrenOf(plan).flatMap((child) => this.#namedSites(child))));
    this.#named.set(plan, sites);
    return sites;
  }
}

const readsStoredTable: (plan: Plan) => boolean = memoized((plan) =>
  plan.kind === 'scan' ? isReadByNodes(plan) : childrenOf(plan).some(readsStoredTable),
);

/** Whether a site can run this operator, its children aside. */
export function canRun(site: Site | undefined, operator: Plan): boolean {
  if (site?.kind !== 'remote') return true;
  // Nothing is known of what another system's optimizer moves.
  if (operator.kind === 'barrier') return false;
  const { dialect } = site;
  // Decorrelation may have copied a recursive reference, of which SQL allows one.
  if (operator.kind === 'recursion') {
    const own = (plan: Plan): boolean => plan.kind === 'reference' && plan.id === operator.id;
    if (operatorsIn(operator.step.plan).filter(own).length > 1) return false;
  }
  return dialect.runs(operator) && expressionsOf(operator).every((expression) => dialect.computes(expression));
}
