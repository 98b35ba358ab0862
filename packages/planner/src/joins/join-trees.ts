import type { Column, Expression, Plan } from '@colonnade/sql';
import { columnsIn, outputsOf } from '../analysis/columns.ts';
import { equalityOf } from '../analysis/conditions.ts';
import { memoized } from '../analysis/memoized.ts';
import { compared } from '../compose/expressions.ts';
import { filtered, joined } from '../compose/operators.ts';
import { joinedRows } from '../estimate/estimator.ts';
import {
  type ColumnEstimate,
  expressionEstimate,
  type KeyEstimate,
  keySelectivity,
  matchedShare,
  selectivity,
} from '../estimate/selectivity.ts';
import type { Planning } from '../planning.ts';
import type { JoinGraph, Relation, Relations } from './join-graph.ts';
import { cheapestMove, type Spread, spreadOf } from './spread.ts';

/** The cost of a row in each role, in units of one row that a join gives. */
const PROBE = 0.5;
const BUILD = 2;
const MOVE = 10;

/** One way to join some of a graph's relations. */
export interface JoinTree {
  readonly relations: Relations;
  /** Those that share a condition with one of them. */
  readonly neighbours: Relations;
  /** Present while this is one relation that is not inner, with the relations that it must be joined to. */
  readonly waiting?: { readonly relation: Relation; readonly needs: Relations } | undefined;
  readonly rows: number;
  readonly cost: number;
  readonly spread: Spread;
  build(): Plan;
}

interface Test {
  readonly conjunct: Expression;
  readonly reads: Relations;
}

interface Key {
  readonly left: Expression;
  readonly right: Expression;
}

const within = (part: Relations, whole: Relations): boolean => (part & whole) === part;

export function canFollow(right: JoinTree, left: JoinTree): boolean {
  return !left.waiting && within(right.waiting?.needs ?? 0n, left.relations);
}

/** No join of the two costs less. */
export const leastCostOf = (a: JoinTree, b: JoinTree): number => a.cost + b.cost + Math.max(a.rows, b.rows) * PROBE;

/** Makes the trees of one graph, and estimates them without building their plans. */
export class JoinTrees {
  readonly #graph: JoinGraph;
  readonly #planning: Planning;
  readonly #tests: readonly Test[];
  readonly #classes: readonly { readonly members: readonly Column[]; readonly reads: Relations }[];
  readonly #classIds: ReadonlyMap<number, number>;

  constructor(graph: JoinGraph, planning: Planning) {
    this.#graph = graph;
    this.#planning = planning;
    // A test that reads no relation goes with the first, which is always inner.
    this.#tests = graph.conjuncts.map((conjunct) => ({ conjunct, reads: graph.readBy([conjunct]) || 1n }));
    this.#classes = graph.classes.map((members) => ({ members, reads: graph.readBy(members) }));
    this.#classIds = new Map(graph.classes.flatMap((members, index) => members.map(({ id }) => [id, -1 - index])));
  }

  leaves(): JoinTree[] {
    const links = [
      ...[...this.#tests, ...this.#classes].map((link) => link.reads),
      ...this.#graph.relations.map((relation) => relation.bit | this.#graph.readBy(relation.conjuncts)),
    ];
    return this.#graph.relations.map((relation) => {
      const { bit, type, conjuncts } = relation;
      const plan = type === 'inner' ? filtered(relation.plan, this.#ownTests(relation)) : relation.plan;
      return {
        relations: bit,
        neighbours: links.reduce((all, link) => (link & bit ? all | link : all), 0n),
        waiting: type === 'inner' ? undefined : { relation, needs: this.#graph.readBy(conjuncts) & ~bit },
        rows: this.#planning.estimator.rows(plan),
        cost: 0,
        spread: spreadOf(plan, (column) => this.#classId(column)),
        build: () => plan,
      };
    });
  }

  /** Undefined if the two cannot be joined yet. */
  join(a: JoinTree, b: JoinTree): JoinTree | undefined {
    const [left, right] = a.waiting || (!b.waiting && a.rows < b.rows) ? [b, a] : [a, b];
    if (!canFollow(right, left)) return undefined;
    const relations = left.relations | right.relations;
    const type = right.waiting?.relation.type ?? 'inner';
    const applied = (reads: Relations, tree: JoinTree): boolean => !tree.waiting && within(reads, tree.relations);
    const due = this.#tests
      .filter(({ reads }) => within(reads, relations) && !applied(reads, left) && !applied(reads, right))
      .map((test) => test.conjunct);
    const classKeys = this.#classKeys(left.relations, right.relations);
    const [on, after] = right.waiting ? [right.waiting.relation.conjuncts, due] : [due, []];
    const keys = [...classKeys, ...on.flatMap((conjunct) => this.#keyOf(conjunct, left, right) ?? [])];
    const estimates = keys.map((key) => this.#keyEstimate(key));
    const matches =
      left.rows *
      right.rows *
      keySelectivity(estimates, (scan) => this.#planning.estimator.rows(scan)) *
      this.#share(on.filter((conjunct) => !this.#keyOf(conjunct, left, right)));
    const sizes = { left: left.rows, right: right.rows, matches, matched: matchedShare(estimates) };
    const rows = Math.min(Math.max(1, joinedRows(type, sizes) * this.#share(after)), Number.MAX_SAFE_INTEGER);
    const classes = keys.map((key) => ({ left: this.#classId(key.left), right: this.#classId(key.right) }));
    const move = cheapestMove({ left, right, inner: type === 'inner', keys: classes }, this.#planning.topology);
    const work = keys.length === 0 ? left.rows * right.rows : left.rows * PROBE + right.rows * BUILD;
    return {
      relations,
      neighbours: left.neighbours | right.neighbours,
      rows,
      cost: left.cost + right.cost + rows + work + move.rows * MOVE,
      spread: move.spread,
      build: () => {
        const equalities = classKeys.map((key) => compared('=', key.left, key.right));
        return filtered(joined(type, left.build(), right.build(), [...equalities, ...on]), after);
      },
    };
  }

  #ownTests({ bit, plan }: Relation): Expression[] {
    const equalities = this.#classes.flatMap(({ members, reads }) => {
      const [first, ...others] = reads & bit ? members.filter(({ id }) => outputsOf(plan).has(id)) : [];
      return first ? others.map((other) => compared('=', first, other)) : [];
    });
    return [...equalities, ...this.#tests.filter((test) => test.reads === bit).map((test) => test.conjunct)];
  }

  /** One equality for each class that both sides have, from as few relations as possible: those are composite keys. */
  #classKeys(left: Relations, right: Relations): Key[] {
    const shared = this.#classes.filter(({ reads }) => reads & left && reads & right);
    const common = shared.reduce((all, { reads }) => all & reads, left | right);
    const memberIn = (members: readonly Column[], side: Relations): Column | undefined =>
      members.find((member) => (this.#graph.relationOf(member)?.bit ?? 0n) & (side & common || side));
    return shared.flatMap(({ members }) => {
      const [a, b] = [memberIn(members, left), memberIn(members, right)];
      return a && b ? [{ left: a, right: b }] : [];
    });
  }

  #keyOf(conjunct: Expression, left: JoinTree, right: JoinTree): Key | undefined {
    const equality = equalityOf(conjunct);
    if (!equality) return undefined;
    const from = (side: Expression, tree: JoinTree): boolean => {
      const reads = this.#graph.readBy([side]);
      return reads !== 0n && within(reads, tree.relations);
    };
    return [equality, { left: equality.right, right: equality.left }].find(
      (key) => from(key.left, left) && from(key.right, right),
    );
  }

  #classId(expression: Expression): number | undefined {
    return expression.kind === 'column' ? (this.#classIds.get(expression.id) ?? expression.id) : undefined;
  }

  #keyEstimate({ left, right }: Key): KeyEstimate {
    return { left: this.#sideEstimate(left), right: this.#sideEstimate(right) };
  }

  readonly #sideEstimate: (side: Expression) => ColumnEstimate | number = memoized((side) => {
    const known = expressionEstimate(side, (column) => this.#columnEstimate(column));
    const plans = known ? [] : columnsIn(side).flatMap((column) => this.#graph.relationOf(column)?.plan ?? []);
    return known ?? Math.max(1, ...plans.map((plan) => this.#planning.estimator.rows(plan)));
  });

  readonly #selectivity: (test: Expression) => number = memoized((test) =>
    selectivity(test, (column) => this.#columnEstimate(column)),
  );

  #columnEstimate(column: Column): ColumnEstimate | undefined {
    const relation = this.#graph.relationOf(column);
    return relation && this.#planning.estimator.column(relation.plan, column);
  }

  #share(conjuncts: readonly Expression[]): number {
    return conjuncts.reduce((share, test) => share * this.#selectivity(test), 1);
  }
}
