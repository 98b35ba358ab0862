// Making sets and tuples of others.
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import { type Location, moveTo } from '../../evaluate/location.ts';
import type { Member, Tree, Tuple } from '../../evaluate/member.ts';
import { distinctTuples, TupleNumbers } from '../../evaluate/tuple-numbers.ts';
import { checkCubeLimit } from '../../limits.ts';
import type { Arguments, MdxFunction } from '../arguments.ts';
import { asSet, asTuple, type Bound, nameOfTree, type SetTerm } from '../bound.ts';

export function differentTrees(terms: readonly { readonly trees: readonly Tree[] }[], where: string): Tree[] {
  const trees = terms.flatMap((term) => term.trees);
  const repeated = trees.find((tree, at) => trees.indexOf(tree) !== at);
  if (repeated) throw new ColonnadeError('42712', `hierarchy ${nameOfTree(repeated)} is used twice ${where}`);
  return trees;
}

function commonTrees(sets: readonly SetTerm[]): readonly Tree[] {
  const [first = [], ...others] = sets.map(({ trees }) => trees).filter((trees) => trees.length > 0);
  const other = others.find((trees) => trees.length !== first.length || trees.some((tree, at) => tree !== first[at]));
  if (!other) return first;
  const [a, b] = [first, other].map((trees) => trees.map(nameOfTree).join(', '));
  throw new ColonnadeError('42804', `the tuples of a set must have the same hierarchies, not (${a}) and (${b})`);
}

function concatenation(sets: readonly SetTerm[]): SetTerm {
  const tuples = (at: Location, sparse: boolean): Tuple[] => {
    let count = 0;
    return sets.flatMap((set) => {
      const some = set.tuples(at, sparse);
      count += some.length;
      checkCubeLimit('tuples', count);
      at.space.spend(some.length + 1);
      return some;
    });
  };
  return { kind: 'set', trees: commonTrees(sets), tuples };
}

export function crossJoin(args: Arguments): SetTerm {
  return args.each(asSet).reduce((left, right) => ({
    kind: 'set',
    trees: differentTrees([left, right], 'in a tuple'),
    tuples(at, sparse) {
      const [first, second] = [left.tuples(at, sparse), right.tuples(at, sparse)];
      const partners = sparse && !at.space.isDryRun ? partnersWithFacts(at, first, second) : first.map(() => second);
      const count = partners.reduce((sum, some) => sum + some.length, 0);
      checkCubeLimit('tuples', count);
      at.space.spend(first.length + count);
      const joined: Tuple[] = [];
      first.forEach((tuple, index) => {
        for (const other of present(partners[index])) joined.push(paired(tuple, other));
      });
      return joined;
    },
  }));
}

/** Several times quicker than a spread, or `concat`. */
function paired(left: Tuple, right: Tuple): Tuple {
  const tuple = new Array<Member>(left.length + right.length);
  for (let at = 0; at < left.length; at++) tuple[at] = left[at] as Member;
  for (let at = 0; at < right.length; at++) tuple[left.length + at] = right[at] as Member;
  return tuple;
}

/** For each tuple of `first`, those of `second` that it has facts with. The work grows with those, not with the product. */
function partnersWithFacts(at: Location, first: readonly Tuple[], second: readonly Tuple[]): Tuple[][] {
  const [left, right] = [positionsIn(first), positionsIn(second)];
  const occupied = at.space.occupied();
  at.space.spend(occupied.length);
  // Going by way of `second` puts each tuple's partners in order, with repeats together, so nothing is sorted.
  const owners = second.map((): number[] => []);
  for (const members of occupied) {
    const own = left(members);
    const others = right(members);
    at.space.spend(own.length * others.length);
    for (const other of others) for (const index of own) owners[other]?.push(index);
  }
  const partners = first.map((): Tuple[] => []);
  const latest = new Int32Array(first.length).fill(-1);
  second.forEach((tuple, other) => {
    for (const index of present(owners[other])) {
      if (latest[index] !== other) partners[index]?.push(tuple);
      latest[index] = other;
    }
  });
  return partners;
}

/** Finds the tuples that agree with a location, measures aside. */
function positionsIn(tuples: readonly Tuple[]): (members: Tuple) => readonly number[] {
  const own = (tuples[0] ?? []).flatMap(({ tree }, at) => (tree.model ? [at] : []));
  const inLocation = own.map((at) => present(tuples[0]?.[at]).tree.index);
  const numbers = new TupleNumbers(tuples.length);
  const positions = [...groupBy(tuples.keys(), (index) => numbers.add(tuples[index] as Tuple, own)).values()];
  return (members) => {
    const number = numbers.find(members, inLocation);
    return number < 0 ? [] : (positions[number] as number[]);
  };
}

function parentheses(args: Arguments): Bound {
  if (args.count === 1) return args.as(0, (bound) => bound);
  if (args.each(({ kind }) => kind).includes('set')) return crossJoin(args);
  const terms = args.each(asTuple);
  return {
    kind: 'tuple',
    trees: differentTrees(terms, 'in a tuple'),
    measure: terms.find(({ measure }) => measure)?.measure,
    tuple(at) {
      const tuples = terms.map(({ tuple }) => tuple(at));
      return tuples.every((tuple) => tuple !== undefined) ? tuples.flat() : undefined;
    },
  };
}

export const SETS: Readonly<Record<string, MdxFunction>> = {
  '{}': { takes: [0, Infinity], bind: (args) => concatenation(args.each(asSet)) },
  '()': { takes: [1, Infinity], bind: parentheses },
  crossjoin: { takes: [2, 24], bind: crossJoin },
  union: {
    takes: [2, 3],
    bind(args) {
      const all = concatenation([args.set(0), args.set(1)]);
      return args.flag(2, ['ALL']) ? all : { ...all, tuples: (at, sparse) => distinctTuples(all.tuples(at, sparse)) };
    },
  },
  except: {
    takes: [2, 2],
    bind(args) {
      const [set, unwanted] = [args.set(0), args.set(1)];
      const tuples = (at: Location, sparse: boolean): readonly Tuple[] => {
        const [all, without] = [set.tuples(at, sparse), unwanted.tuples(at, sparse)];
        at.space.spend(all.length + without.length);
        return at.space.isDryRun ? all : distinctTuples(all, without);
      };
      return { kind: 'set', trees: commonTrees([set, unwanted]), tuples };
    },
  },
  filter: {
    takes: [2, 2],
    bind(args) {
      const [set, condition] = [args.set(0), args.repeated(1, 'boolean')];
      const tuples = (at: Location, sparse: boolean): Tuple[] =>
        set.tuples(at, sparse).filter((tuple) => condition.value(moveTo(at, tuple)) === true || at.space.isDryRun);
      return { ...set, tuples };
    },
  },
};
