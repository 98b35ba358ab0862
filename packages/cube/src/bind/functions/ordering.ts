import type { ScalarType, Value } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { comparable, compareScalars } from '../../evaluate/compare-scalars.ts';
import { type Location, moveTo, type Space } from '../../evaluate/location.ts';
import type { Member, Tuple } from '../../evaluate/member.ts';
import type { Scalar } from '../../evaluate/scalar.ts';
import type { Arguments, MdxFunction } from '../arguments.ts';
import { numberOf, type SetTerm } from '../bound.ts';

function byValue(at: Location, tuples: readonly Tuple[], scalar: Scalar, direction: number): Tuple[] {
  return tuples
    .map((tuple) => ({ tuple, value: comparable(scalar.value(moveTo(at, tuple)), scalar.comparesAs) }))
    .sort((a, b) => direction * compareScalars(a.value, b.value, scalar.comparesAs))
    .map(({ tuple }) => tuple);
}

interface Step {
  readonly member: Member;
  readonly value: Value;
}

interface Hierarchical {
  /** What orders a member among its siblings, given the members before it in its tuple. */
  sortValue(member: Member, before: Tuple): Value;
  readonly comparesAs?: ScalarType | undefined;
  readonly direction: number;
  readonly parentsLast: boolean;
}

/** Keeps each member with its parent, and leaves siblings of equal value in their natural order. */
function hierarchically(space: Space, tuples: readonly Tuple[], order: Hierarchical): Tuple[] {
  const stepsOf = (member: Member, before: Tuple): Step[] =>
    member.lineage().map((step) => {
      // Listing a member's children ranks them.
      if (!space.isDryRun && step.tree.model) space.children(present(step.parent), true);
      return { member: step, value: order.sortValue(step, before) };
    });
  const compareSteps = (a: readonly Step[], b: readonly Step[]): number => {
    const split = a.findIndex(({ member }, depth) => member !== b[depth]?.member);
    const [x, y] = [a[split], b[split]];
    if (x && y)
      return order.direction * compareScalars(x.value, y.value, order.comparesAs) || x.member.rank - y.member.rank;
    return order.parentsLast ? b.length - a.length : a.length - b.length;
  };
  space.spend(tuples.length);
  return tuples
    .map((tuple) => ({ tuple, keys: tuple.map((member, at) => stepsOf(member, tuple.slice(0, at))) }))
    .sort((a, b) => a.keys.reduce((found, steps, at) => found || compareSteps(steps, b.keys[at] as Step[]), 0))
    .map(({ tuple }) => tuple);
}

function order(args: Arguments): SetTerm {
  const [set, scalar] = [args.set(0), args.repeated(1)];
  const { comparesAs } = scalar;
  const flag = args.flag(2, ['ASC', 'DESC', 'BASC', 'BDESC']) ?? 'ASC';
  const direction = flag.endsWith('DESC') ? -1 : 1;
  const tuples = (at: Location, sparse: boolean): Tuple[] => {
    const all = set.tuples(at, sparse);
    if (flag.startsWith('B')) return byValue(at, all, scalar, direction);
    const sortValue = (member: Member, before: Tuple): Value =>
      comparable(scalar.value(moveTo(at, [...before, member])), comparesAs);
    return hierarchically(at.space, all, { sortValue, comparesAs, direction, parentsLast: false });
  };
  return { ...set, tuples };
}

/** The first few: by a value in this direction, or as they come. */
function firstBy(direction: number): (args: Arguments) => SetTerm {
  return (args) => {
    const set = args.set(0);
    const count = args.count > 1 ? args.scalar(1, 'number') : undefined;
    const scalar = args.count > 2 ? args.repeated(2, 'number') : undefined;
    // Tuples without facts come last, and so take nobody's place.
    const emptiesLast = direction < 0 && !!scalar?.needsFacts;
    const tuples = (at: Location, sparse: boolean): readonly Tuple[] => {
      const most = count ? Math.max(0, numberOf(count.value(at)) ?? 0) : 1;
      const all = set.tuples(
        at,
        sparse && emptiesLast && !at.members.some(({ tree, formula }) => tree.model && formula),
      );
      const sorted = scalar ? byValue(at, all, scalar, direction) : all;
      const first = at.space.isDryRun ? sorted : sorted.slice(0, most);
      at.space.spend(first.length);
      return first;
    };
    return { ...set, tuples };
  };
}

export const ORDERING: Readonly<Record<string, MdxFunction>> = {
  hierarchize: {
    takes: [1, 2],
    bind(args) {
      const set = args.set(0);
      const natural = { sortValue: () => null, direction: 1, parentsLast: args.flag(1, ['PRE', 'POST']) === 'POST' };
      return { ...set, tuples: (at, sparse) => hierarchically(at.space, set.tuples(at, sparse), natural) };
    },
  },
  order: { takes: [2, 3], bind: order },
  head: { takes: [1, 2], bind: firstBy(1) },
  topcount: { takes: [2, 3], bind: firstBy(-1) },
  bottomcount: { takes: [3, 3], bind: firstBy(1) },
};
