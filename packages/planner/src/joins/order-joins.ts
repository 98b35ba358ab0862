import { present } from '@colonnade/protocol';
import type { Plan } from '@colonnade/sql';
import { mapChildren } from '../analysis/children.ts';
import type { Planning } from '../planning.ts';
import { isReorderable, joinGraphOf } from './join-graph.ts';
import { canFollow, type JoinTree, JoinTrees, leastCostOf } from './join-trees.ts';

/** The exhaustive search takes about three times as long for each relation more. */
const MOST_SEARCHED = 8;
/** The greedy search tries this many of the smallest relations at each step. */
const MOST_TRIED = 20;
/** It starts from each of this many of the largest, unless there are more relations than it tries. */
const MOST_STARTS = 3;

/** Orders each run of joins by the rows that it makes and moves. The smaller side of an inner join is the right one. */
export function orderJoins(plan: Plan, planning: Planning): Plan {
  const order = (child: Plan): Plan => orderJoins(child, planning);
  if (plan.kind === 'with') planning.estimator.define(plan.id, plan.definition);
  if (!isReorderable(plan)) return mapChildren(plan, order);
  const trees = new JoinTrees(joinGraphOf(plan, order), planning);
  const leaves = trees.leaves();
  const best = leaves.length <= MOST_SEARCHED ? searchAll(leaves, trees) : undefined;
  return (best ?? searchGreedily(leaves, trees)).build();
}

/** Finds the cheapest tree for each connected set, from the small sets up. Undefined if a cross join is needed. */
function searchAll(leaves: readonly JoinTree[], trees: JoinTrees): JoinTree | undefined {
  const bySize = [[], leaves];
  for (let size = 2; size <= leaves.length; size++) {
    const best = new Map<bigint, JoinTree>();
    for (let small = 1; small <= size / 2; small++) {
      for (const a of bySize[small] ?? []) {
        for (const b of bySize[size - small] ?? []) {
          const mirrored = small === size - small && a.relations > b.relations;
          if (mirrored || a.relations & b.relations || !(a.neighbours & b.relations)) continue;
          const known = best.get(a.relations | b.relations)?.cost ?? Infinity;
          const tree = leastCostOf(a, b) < known && trees.join(a, b);
          if (tree && tree.cost < known) best.set(tree.relations, tree);
        }
      }
    }
    bySize.push([...best.values()]);
  }
  return bySize.at(-1)?.[0];
}

/** The largest relation need not move if it is first, but another may be the one that its neighbours' filters cut down. */
function searchGreedily(leaves: readonly JoinTree[], trees: JoinTrees): JoinTree {
  const bySize = leaves.toSorted((a, b) => a.rows - b.rows);
  const starts = bySize.filter((leaf) => !leaf.waiting).slice(leaves.length > MOST_TRIED ? -1 : -MOST_STARTS);
  return starts.map((start) => grow(start, bySize, trees)).reduce((a, b) => (a.cost < b.cost ? a : b));
}

/** Adds whichever relation leaves the fewest rows, until it has them all. */
function grow(start: JoinTree, bySize: readonly JoinTree[], trees: JoinTrees): JoinTree {
  let tree = start;
  for (let size = 1; size < bySize.length; size++) {
    const current = tree;
    const rest = bySize.filter((leaf) => !(leaf.relations & current.relations) && canFollow(leaf, current));
    const fewest = (candidates: readonly JoinTree[]): JoinTree | undefined =>
      candidates
        .slice(0, MOST_TRIED)
        .flatMap((leaf) => trees.join(current, leaf) ?? [])
        .sort((a, b) => a.rows - b.rows || a.cost - b.cost)[0];
    tree = present(fewest(rest.filter((leaf) => leaf.relations & current.neighbours)) ?? fewest(rest), 'a join order');
  }
  return tree;
}
