// A shard's placement is the list of nodes that serve it. A table's placement, in tables.ts, says which shards have its rows.
import { present } from '@colonnade/protocol';
import { activeNodes, type Catalog, type ClusterState, currentLayout, type Shard } from './cluster.ts';
import { type Action, put } from './entries.ts';
import { extendLayout } from './layouts.ts';

/** The placement that a shard has, or is on its way to. */
export function nextPlacement(shard: Shard): readonly string[] {
  return shard.next ?? shard.placement;
}

export function defaultCopies(catalog: Catalog): number {
  return present(catalog.policies.get(1)).copies;
}

/** A draft of every shard's placement. A shard's first node reads it by choice, so changes leave that one alone if they can. */
export class PlacementPlan {
  readonly #state: ClusterState;
  readonly #nodes: readonly string[];
  readonly #placements: Map<number, string[]>;

  /** `nodes` may be given copies. */
  constructor(state: ClusterState, nodes: readonly string[] = activeNodes(state).map(({ name }) => name)) {
    this.#state = state;
    this.#nodes = nodes;
    this.#placements = new Map([...state.shards.values()].map((shard) => [shard.id, [...nextPlacement(shard)]]));
  }

  /** Gives the new shard's placement, filled up to so many. */
  add(placement: readonly string[], copies = placement.length): readonly string[] {
    const added = [...placement];
    this.#placements.set(Math.max(0, ...this.#placements.keys()) + 1, added);
    this.#fill(added, copies);
    return added;
  }

  /** Forgets the placements that shards are on their way to. */
  stay(): this {
    for (const { id, placement } of this.#state.shards.values()) this.#placements.set(id, [...placement]);
    return this;
  }

  /** As far as there are nodes for them. */
  atLeast(copies: number): this {
    for (const placement of this.#placements.values()) this.#fill(placement, copies);
    return this;
  }

  atMost(copies: number): this {
    const useless = (name: string): number => (this.#nodes.includes(name) ? 0 : 1);
    for (const placement of this.#placements.values()) {
      while (placement.length > copies) {
        const place = (name: string): number => Math.min(placement.indexOf(name), 1);
        const [surplus] = placement.toSorted(
          (a, b) => useless(b) - useless(a) || place(b) - place(a) || this.#burden(b) - this.#burden(a),
        );
        placement.splice(placement.indexOf(present(surplus)), 1);
      }
    }
    return this;
  }

  /** Gives a node's copies to its replacement, or to whichever nodes can take them. */
  without(name: string, replacement?: string): this {
    for (const placement of this.#placements.values()) {
      const at = placement.indexOf(name);
      if (at < 0) continue;
      const heir =
        replacement !== undefined && !placement.includes(replacement) ? replacement : this.#lightest(placement);
      placement.splice(at, 1, ...(heir === undefined ? [] : [heir]));
    }
    return this;
  }

  /** Moves copies until no node has two more than another, or none of those shards can help. */
  even(movable: (shard: number) => boolean = () => true): this {
    const lists = [...this.#placements].filter(([id]) => movable(id)).map(([, placement]) => placement);
    const moveOne = (from: number): boolean =>
      lists.some((placement) => {
        const light = this.#lightest(placement);
        if (light === undefined) return false;
        const tooMany = this.#burden(light) + 2;
        const at = placement.findLastIndex((name) => this.#nodes.includes(name) && this.#burden(name) >= tooMany);
        if (at >= from) placement[at] = light;
        return at >= from;
      });
    while (moveOne(1) || moveOne(0));
    return this;
  }

  /** A shard with rows only starts on its way: repair finishes that once the new copies are complete. */
  actions(): Action[] {
    const state = this.#state;
    const filled = shardsWithRows(state);
    const changes = [...this.#placements].flatMap(([id, placement]): Action[] => {
      const shard = state.shards.get(id);
      if (shard && `${nextPlacement(shard)}` === `${placement}`) return [];
      const waits = shard && filled.has(id) && `${shard.placement}` !== `${placement}`;
      return [put('shards', waits ? { ...shard, next: placement } : { id, placement })];
    });
    if (this.#placements.size === state.shards.size) return changes;
    const layout = state.layouts.size > 0 ? currentLayout(state) : undefined;
    return [...changes, put('layouts', extendLayout(layout, [...this.#placements.keys()]))];
  }

  #fill(placement: string[], copies: number): void {
    while (placement.length < copies) {
      const next = this.#lightest(placement);
      if (next === undefined) return;
      placement.push(next);
    }
  }

  /** Among equals, the next in the ring of nodes. */
  #lightest(placement: readonly string[]): string | undefined {
    const after = this.#nodes.indexOf(placement[0] ?? '') + 1;
    const ring = [...this.#nodes.slice(after), ...this.#nodes.slice(0, after)].filter(
      (name) => !placement.includes(name),
    );
    const burdens = this.#burdens();
    return ring.sort((a, b) => (burdens.get(a) ?? 0) - (burdens.get(b) ?? 0))[0];
  }

  #burden(name: string): number {
    return this.#burdens().get(name) ?? 0;
  }

  #burdens(): Map<string, number> {
    const burdens = new Map<string, number>();
    for (const placement of this.#placements.values())
      for (const name of placement) burdens.set(name, (burdens.get(name) ?? 0) + 1);
    return burdens;
  }
}

export function shardsWithRows({ data }: ClusterState): Set<number> {
  return new Set([...data.values()].flatMap(({ segments }) => segments.map(({ shard }) => shard)));
}
