import type { BaseMeasure, MemberPath } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { checkCubeLimit } from '../limits.ts';
import type { FactFilter, Question } from '../question.ts';
import { Evaluation } from './evaluation.ts';
import { bitOf, type Location, moveTo, type Restriction, type Space } from './location.ts';
import type { Member, Tree, Tuple } from './member.ts';

/** A question, and how to file its answer. */
export interface Pass {
  readonly key: number;
  readonly question: Question;
  /** One for each of the question's hierarchies. */
  readonly trees: readonly Tree[];
  /** Whether every sub-select holds, so that the members that it shows are the query's. */
  readonly withinSubselects: boolean;
}

interface Needs {
  readonly at: Pick<Location, 'moved' | 'lifted'>;
  readonly grains: Map<string, number[]>;
  /** For each tree: the members that are asked about, and how far down they must be listed. */
  readonly members: Set<Member>[];
  readonly listed: number[];
  readonly measures: Set<BaseMeasure>;
}

/** Beyond this many, members are picked out of the answer rather than filtered for. */
const MOST_FILTERED = 1000;

/** Notes what an evaluation asks for, and makes as few questions of it as it can. */
export class DryRun extends Evaluation implements Space {
  readonly isDryRun = true;
  readonly #needs = new Map<number, Needs>();
  readonly #formulas = new Set<string>();

  children(member: Member, sparse: boolean): readonly Member[] {
    const child = member.anyChild();
    if (sparse) return [child];
    const { index } = member.tree;
    const members = this.scope.defaults.with(index, child);
    const { listed } = this.#note({ members, moved: -1, lifted: 0 });
    listed[index] = Math.max(listed[index] ?? 0, child.depth);
    return [child];
  }

  cell(at: Location, measure: BaseMeasure): null {
    const { grains, measures } = this.#note(at);
    const grain = at.members.map(({ depth }, index) => (index === 0 ? 0 : depth));
    grains.set(grain.join(), grain);
    checkCubeLimit('grains', grains.size);
    measures.add(measure);
    return null;
  }

  cells(at: Location, tuples: readonly Tuple[]): (measure: BaseMeasure) => null[] {
    return (measure) => tuples.map((tuple) => this.cell(moveTo(at, tuple), measure));
  }

  occupied(): Tuple[] {
    return [];
  }

  noteFormula(name: string): void {
    this.#formulas.add(name);
  }

  passes(): Pass[] {
    return [...this.#needs].map(([key, needs]) => {
      const filters = [...this.scope.restrictions.flatMap((some) => inForce(some, needs.at)), ...this.#hulls(needs)];
      const deepest = (tree: Tree): number =>
        filters.reduce((most, { trees, tuples }) => {
          const at = trees.indexOf(tree);
          return tuples.reduce((depth, tuple) => Math.max(depth, tuple[at]?.length ?? 0), most);
        }, 0);
      // The members of a filter are listed too, which shows that they exist.
      const grains = this.#grains(needs, (tree) => Math.max(deepest(tree), needs.listed[tree.index] ?? 0));
      const depthOf = ({ index }: Tree): number => Math.max(...grains.map((grain) => present(grain[index])));
      const trees = this.scope.trees.filter(
        (tree) => depthOf(tree) > 0 || filters.some((some) => some.trees.includes(tree)),
      );
      const question: Question = {
        hierarchies: trees.map((tree) => ({
          ...present(tree.model),
          levels: present(tree.model).levels.slice(0, depthOf(tree)),
        })),
        grains: grains.map((grain) => trees.map(({ index }) => present(grain[index]))),
        filters: filters.map((some) => ({
          hierarchies: some.trees.map((tree) => trees.indexOf(tree)),
          tuples: some.tuples,
        })),
        measures: [...needs.measures],
        formulas: [...this.#formulas],
      };
      checkCubeLimit('levels', question.hierarchies.flatMap(({ levels }) => levels).length);
      return { key, question, trees, withinSubselects: this.passKey({ moved: 0, lifted: needs.at.lifted }) === 0 };
    });
  }

  #note(at: Pick<Location, 'members' | 'moved' | 'lifted'>): Needs {
    const key = this.passKey(at);
    let needs = this.#needs.get(key);
    if (!needs) {
      needs = { at, grains: new Map(), members: at.members.map(() => new Set()), listed: [], measures: new Set() };
      this.#needs.set(key, needs);
    }
    for (const member of at.members) needs.members[member.tree.index]?.add(member);
    return needs;
  }

  /** A filter for each tree of which only some members are asked about. */
  #hulls({ members }: Needs): TreeFilter[] {
    return this.scope.trees.slice(1).flatMap((tree) => {
      const known = (member: Member): Member => (member.wildcard ? known(present(member.parent)) : member);
      const asked = new Set([...present(members[tree.index])].map(known));
      if (asked.has(tree.all) || asked.size > MOST_FILTERED) return [];
      return [{ trees: [tree], tuples: [...asked].map((member) => [member.path()]) }];
    });
  }

  /** Members can be listed from any grain that goes as deep. */
  #grains(needs: Needs, listed: (tree: Tree) => number): number[][] {
    const { trees } = this.scope;
    const grains = [...needs.grains.values()];
    for (const tree of trees) {
      const depth = listed(tree);
      if (depth > 0 && !grains.some((grain) => present(grain[tree.index]) >= depth))
        grains.push(trees.map((other) => (other === tree ? depth : 0)));
    }
    return grains;
  }
}

type TreeFilter = Pick<FactFilter, 'tuples'> & { readonly trees: readonly Tree[] };

function inForce({ kind, trees, tuples }: Restriction, at: Needs['at']): TreeFilter[] {
  const holds = (tree: Tree): boolean => !(bitOf(tree) & (kind === 'slicer' ? at.moved : at.lifted));
  const paths = tuples.map((tuple): MemberPath[] =>
    tuple.filter(({ tree }) => holds(tree)).map((member) => member.path()),
  );
  const keepsAll = paths.some((tuple) => tuple.every((path) => path.length === 0));
  return keepsAll ? [] : [{ trees: trees.filter(holds), tuples: paths }];
}
