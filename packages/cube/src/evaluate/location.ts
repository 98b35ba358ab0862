import type { BaseMeasure } from '@colonnade/catalog';
import type { Member, Tree, Tuple } from './member.ts';

/** Where an expression is evaluated. The masks have a bit for each tree. */
export interface Location {
  readonly space: Space;
  /** The current member of each tree. */
  readonly members: Tuple;
  /** The trees whose member has been set since the slicer, which no longer holds for them. */
  readonly moved: number;
  /** The trees for which sub-selects no longer hold. */
  readonly lifted: number;
  readonly recursion: number;
}

/** What a sub-select or the slicer keeps. */
export interface Restriction {
  readonly kind: 'subselect' | 'slicer';
  readonly trees: readonly Tree[];
  readonly tuples: readonly Tuple[];
}

/**
 * What MDX is evaluated against. Everything is evaluated twice: first in a dry run, over wildcard members, which notes
 * what is asked for, and then over the answers. So no function may let a value decide what it goes on to ask.
 */
export interface Space {
  readonly isDryRun: boolean;
  readonly scope: Scope;
  /** With `sparse`, those that have no facts in any cell of the query may be left out. */
  children(member: Member, sparse: boolean): readonly Member[];
  /** PostgreSQL's text for the measure, or null if the cell is empty. */
  cell(at: Location, measure: BaseMeasure): string | null;
  /** The same for the cells to which each of the tuples moves `at`. They are found once, for any number of measures. */
  cells(at: Location, tuples: readonly Tuple[]): (measure: BaseMeasure) => (string | null)[];
  /** Every location that is known to have facts. A dry run knows none. */
  occupied(): readonly Tuple[];
  noteFormula(name: string): void;
  spend(steps: number): void;
  /** Computes a named set once. */
  once(key: object, compute: () => readonly Tuple[]): readonly Tuple[];
}

/** What holds for one SELECT. */
export interface Scope {
  readonly trees: readonly Tree[];
  readonly restrictions: readonly Restriction[];
  /** The member of each tree where nothing has moved it: the default measure and All members, or the slicer's. */
  readonly origin: Tuple;
  readonly defaults: Tuple;
}

export function originOf(space: Space): Location {
  return { space, members: space.scope.origin, moved: 0, lifted: 0, recursion: 0 };
}

export function bitOf(tree: Tree): number {
  return 1 << tree.index;
}

export function moveTo(at: Location, tuple: Tuple): Location {
  const members = at.members.slice();
  let { moved } = at;
  for (const member of tuple) {
    members[member.tree.index] = member;
    moved |= bitOf(member.tree);
  }
  return { space: at.space, members, moved, lifted: at.lifted, recursion: at.recursion };
}

/** Locations with the same key see the same facts, and are answered by one pass. */
export function passKeys({ restrictions, origin, trees }: Scope): (at: Pick<Location, 'moved' | 'lifted'>) => number {
  const maskOf = (some: readonly Tree[]): number => some.reduce((mask, tree) => mask | bitOf(tree), 0);
  const restricted = (kind: Restriction['kind']): number =>
    maskOf(restrictions.flatMap((restriction) => (restriction.kind === kind ? restriction.trees : [])));
  const sliced = restricted('slicer') | maskOf(trees.filter((tree) => tree.model && origin[tree.index] !== tree.all));
  const selected = restricted('subselect');
  const aboveMoved = 2 ** trees.length;
  return ({ moved, lifted }) => (moved & sliced) + (lifted & selected) * aboveMoved;
}
