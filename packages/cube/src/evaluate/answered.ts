import type { BaseMeasure } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { type Answer, groupedLevels } from '../question.ts';
import type { Pass } from './dry-run.ts';
import { Evaluation } from './evaluation.ts';
import { type Location, moveTo, type Space } from './location.ts';
import type { Member, Tree, Tuple } from './member.ts';
import { TupleNumbers } from './tuple-numbers.ts';

interface Cells {
  /** The indexes of the trees that tell its rows apart. */
  readonly key: readonly number[];
  readonly rows: TupleNumbers;
  readonly values: ReadonlyMap<BaseMeasure, Answer[number]>;
}

interface LevelColumn {
  readonly tree: Tree;
  readonly names: Answer[number];
  /** Its bit of `grouping()`. */
  readonly bit: number;
}

/** The answers to a dry run's questions, by location. */
export class Answered extends Evaluation implements Space {
  readonly isDryRun = false;
  readonly #cells = new Map<number, Cells>();
  readonly #occupied: Tuple[] = [];
  readonly #children = new Map<Member, readonly Member[]>();

  add({ key, question, trees, withinSubselects }: Pass, answer: Answer): void {
    const heights = groupedLevels(question).map((levels) => levels.length);
    const width = heights.reduce((sum, height) => sum + height, 0);
    const values = new Map(question.measures.map((measure, at) => [measure, present(answer[width + 1 + at])]));
    const groupings = present(answer[width]);
    const cells = { key: trees.map(({ index }) => index), rows: new TupleNumbers(groupings.length), values };
    this.#cells.set(key, cells);
    const locations = groupings.map(() => this.scope.defaults.slice());
    const rolledUp = groupings.map(Number);
    let column = 0;
    for (const [at, tree] of trees.entries()) {
      for (const end = column + present(heights[at]); column < end; column++) {
        const level = { tree, names: present(answer[column]), bit: 1 << (width - 1 - column) };
        this.#descend(locations, rolledUp, level, withinSubselects);
      }
    }
    locations.forEach((members, row) => {
      if (cells.rows.add(members, cells.key) !== row)
        throw new ColonnadeError('XX000', 'internal error: a group came twice');
      this.#occupied.push(members);
    });
  }

  /** Moves each row that is grouped by the level down to its member there. */
  #descend(locations: Member[][], rolledUp: readonly number[], { tree, names, bit }: LevelColumn, seen: boolean): void {
    const { index } = tree;
    for (let row = 0; row < locations.length; row++) {
      if ((rolledUp[row] as number) & bit) continue;
      const members = locations[row] as Member[];
      const member = (members[index] as Member).child(names[row] ?? null);
      members[index] = member;
      member.exists = true;
      if (seen) member.seenIn = this;
    }
  }

  children(member: Member): readonly Member[] {
    let children = this.#children.get(member);
    if (!children) {
      children = member.sortedChildren().filter((child) => child.seenIn === this);
      this.#children.set(member, children);
    }
    return children;
  }

  cell(at: Location, measure: BaseMeasure): string | null {
    const { key, rows, values } = present(this.#cells.get(this.passKey(at)), 'a pass');
    const row = rows.find(at.members, key);
    return row < 0 ? null : (present(values.get(measure), 'a measure')[row] ?? null);
  }

  cells(at: Location, tuples: readonly Tuple[]): (measure: BaseMeasure) => (string | null)[] {
    if (!tuples[0]) return () => [];
    const first = moveTo(at, tuples[0]);
    const { key, rows, values } = present(this.#cells.get(this.passKey(first)), 'a pass');
    const members = first.members.slice();
    const found = tuples.map((tuple) => {
      for (const member of tuple) members[member.tree.index] = member;
      return rows.find(members, key);
    });
    return (measure) => {
      const texts = present(values.get(measure), 'a measure');
      return found.map((row) => (row < 0 ? null : (texts[row] as string | null)));
    };
  }

  occupied(): readonly Tuple[] {
    return this.#occupied;
  }

  noteFormula(): void {}
}
