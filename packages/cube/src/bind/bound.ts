// A bound term is its type, and a function that evaluates it.

import { ColonnadeError, present } from '@colonnade/protocol';
import { cellValue } from '../evaluate/cell-value.ts';
import { comparedType } from '../evaluate/compare-scalars.ts';
import { type Location, moveTo } from '../evaluate/location.ts';
import type { Member, Tree, Tuple } from '../evaluate/member.ts';
import type { Scalar, ScalarValue } from '../evaluate/scalar.ts';
import { hierarchyName, MEASURES } from '../model/names.ts';
import { isNumeric } from '../plan/measures.ts';
import { overlap } from '../question.ts';

/** A member is a tuple of one. There may be none, as for the parent of an All member. */
export interface TupleTerm {
  readonly kind: 'tuple';
  readonly trees: readonly Tree[];
  /** Its measure, if that is known already. */
  readonly measure?: Member | undefined;
  tuple(at: Location): Tuple | undefined;
}

export interface SetTerm {
  readonly kind: 'set';
  /** None for `{}`, which fits anywhere. */
  readonly trees: readonly Tree[];
  /** With `sparse`, the tuples that have no facts may be left out. */
  tuples(at: Location, sparse: boolean): readonly Tuple[];
}

export type Bound =
  | Scalar
  | TupleTerm
  | SetTerm
  | { readonly kind: 'hierarchy'; readonly tree: Tree }
  | { readonly kind: 'level'; readonly tree: Tree; readonly depth: number };

export function nameOfTree({ model }: Tree): string {
  return model ? hierarchyName(model) : `[${MEASURES}]`;
}

export function mismatch(wanted: string, found: Bound): ColonnadeError {
  const kind =
    found.kind === 'scalar' ? found.type : found.kind === 'tuple' && found.trees.length === 1 ? 'member' : found.kind;
  return new ColonnadeError('42804', `${wanted} is needed here, not ${kind === 'any' ? 'NULL' : `a ${kind}`}`);
}

export function memberTerm(tree: Tree, find: (at: Location) => Member | undefined): TupleTerm {
  return {
    kind: 'tuple',
    trees: [tree],
    tuple(at) {
      const member = find(at);
      return member && [member];
    },
  };
}

export function constantMember(member: Member): TupleTerm {
  const tuple = [member];
  return { kind: 'tuple', trees: [member.tree], measure: member.tree.model ? undefined : member, tuple: () => tuple };
}

export function currentMember(tree: Tree): TupleTerm {
  return memberTerm(tree, ({ space, members, moved }) => {
    const sliced = space.scope.restrictions.some(({ kind, trees }) => kind === 'slicer' && trees.includes(tree));
    if (!sliced || moved & (1 << tree.index)) return members[tree.index];
    throw new ColonnadeError('42804', `${nameOfTree(tree)} has no current member, since the slicer has several`);
  });
}

export function asTuple(bound: Bound): TupleTerm {
  if (bound.kind === 'tuple') return bound;
  if (bound.kind === 'hierarchy') return currentMember(bound.tree);
  throw mismatch('a member or a tuple', bound);
}

export function asMember(bound: Bound): { tree: Tree; member(at: Location): Member | undefined } {
  if (bound.kind !== 'hierarchy' && (bound.kind !== 'tuple' || bound.trees.length !== 1))
    throw mismatch('a member', bound);
  const { trees, tuple } = asTuple(bound);
  return { tree: present(trees[0]), member: (at) => tuple(at)?.[0] };
}

/** A tuple that a sub-select has ruled out is in no set. */
export function asSet(bound: Bound): SetTerm {
  if (bound.kind === 'set') return bound;
  if (bound.kind !== 'tuple' && bound.kind !== 'hierarchy') throw mismatch('a set', bound);
  const term = asTuple(bound);
  const tuples = (at: Location): Tuple[] => {
    const tuple = term.tuple(at);
    return tuple && (at.space.isDryRun || tuple.every((member) => isSelected(member, at))) ? [tuple] : [];
  };
  return { kind: 'set', trees: term.trees, tuples };
}

function isSelected(member: Member, { space }: Location): boolean {
  return space.scope.restrictions.every(({ kind, trees, tuples }) => {
    const at = trees.indexOf(member.tree);
    if (kind !== 'subselect' || at < 0 || member.formula) return true;
    const path = member.path();
    space.spend(tuples.length);
    return tuples.some((tuple) => overlap(present(tuple[at]).path(), path));
  });
}

/** What is known of the cells of a measure before they are read. */
export function traitsOf({ measure, formula }: Member): Pick<Scalar, 'type' | 'needsFacts' | 'comparesAs'> {
  if (measure)
    return { type: isNumeric(measure) ? 'number' : 'string', needsFacts: true, comparesAs: comparedType(measure) };
  return formula?.bound() ?? { type: 'number', needsFacts: false };
}

export function asScalar(bound: Bound, wanted?: Scalar['type']): Scalar {
  if (bound.kind === 'set' || bound.kind === 'level') throw mismatch(`a ${wanted ?? 'value'}`, bound);
  const scalar = bound.kind === 'scalar' ? bound : cellAt(asTuple(bound));
  if (wanted && scalar.type !== wanted && scalar.type !== 'any') throw mismatch(`a ${wanted}`, scalar);
  return scalar;
}

function cellAt({ trees, measure, tuple }: TupleTerm): Scalar {
  const traits = measure && traitsOf(measure);
  return {
    kind: 'scalar',
    type: traits?.type ?? 'number',
    comparesAs: traits?.comparesAs,
    needsFacts: trees.length === 1 && !!traits?.needsFacts,
    value(at) {
      const members = tuple(at);
      return members ? cellValue(moveTo(at, members)) : null;
    },
  };
}

/** The type of a cell can depend on the current measure, so a number is checked for once more. */
export function numberOf(value: ScalarValue): number | null {
  if (value === null || typeof value === 'number') return value;
  throw new ColonnadeError('42804', `a formula needs a number, and a cell has a ${typeof value}`);
}
