import type { ClusterState } from '@colonnade/catalog';
import type { Fragment, LoweredPlan, Site } from '@colonnade/planner';
import { type node, present } from '@colonnade/protocol';
import { positionOf } from '@colonnade/sql';
import { addressOf, CALLER } from '../nodes/messages.ts';

/** Which fragments of a plan must run, and between which sites their rows go. */
export class Routes {
  /** Each after those whose rows it needs. */
  readonly needed: readonly Fragment[];
  readonly #plan: LoweredPlan;
  readonly #state: ClusterState;
  readonly #byId: ReadonlyMap<number, Fragment>;
  readonly #readers = new Map<Fragment, Fragment[]>();

  constructor(plan: LoweredPlan, state: ClusterState) {
    this.#plan = plan;
    this.#state = state;
    this.#byId = new Map(plan.fragments.map((fragment) => [fragment.id, fragment]));
    const needed = new Set<Fragment>();
    const visit = (fragment: Fragment): void => {
      if (needed.has(fragment)) return;
      const keys = (fragment.keyFilters ?? []).map((filter) => this.fragment(filter.fragment));
      for (const source of new Set([...this.sourcesOf(fragment), ...keys])) {
        visit(source);
        this.#readers.set(source, [...this.readersOf(source), fragment]);
      }
      needed.add(fragment);
    };
    for (const fragment of plan.fragments) if (!fragment.exchange) visit(fragment);
    this.needed = [...needed];
  }

  fragment(id: number): Fragment {
    return present(this.#byId.get(id));
  }

  /** Those that it receives from. */
  sourcesOf(fragment: Fragment): Fragment[] {
    const inputs = this.#plan.printed.get(fragment)?.inputs ?? [];
    return inputs.flatMap((leaf) => (leaf.kind === 'receive' ? this.fragment(leaf.fragment) : []));
  }

  readersOf(fragment: Fragment): readonly Fragment[] {
    return this.#readers.get(fragment) ?? [];
  }

  /** A site whose shards were pruned from one side of a join is sent nothing for that side, and still reads it. */
  sendersTo(site: Site, id: number): number {
    const source = this.fragment(id);
    return source.sites.length * targetsOf(source).filter(({ name }) => name === site.name).length;
  }

  sinkOf(fragment: Fragment): node.ExchangeSink {
    const { exchange, sites } = fragment;
    if (!exchange) return { targets: [CALLER], relayed: false };
    const reading = new Set(this.readersOf(fragment).flatMap((reader) => reader.sites.map(({ name }) => name)));
    const targets = targetsOf(fragment).map(({ kind, name }) => {
      if (kind !== 'node') return CALLER;
      return reading.has(name) ? addressOf(this.#state, name) : { name, address: '' };
    });
    // Where most of the nodes send, each sends about as much as it receives, and a tree would save it nothing.
    if (exchange.kind !== 'shuffle') return { targets, relayed: 2 * sites.length <= targets.length };
    const keys = exchange.keys.map((key) => positionOf(fragment, key.id));
    return { targets, relayed: false, partitioning: { keys, slots: exchange.slots as number[] } };
  }
}

export function targetsOf({ exchange }: Fragment): readonly Site[] {
  if (!exchange) return [];
  return exchange.kind === 'gather' ? [exchange.to] : exchange.to;
}
