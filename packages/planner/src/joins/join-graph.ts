import { type Column, columnsOf, type Expression, type Filter, type Join, type Plan } from '@colonnade/sql';
import { columnsIn } from '../analysis/columns.ts';
import { conjunctsOf, equalityOf } from '../analysis/conditions.ts';
import { isMovable } from '../analysis/effects.ts';
import { memoized } from '../analysis/memoized.ts';

/** A set of relations has one bit for each. */
export type Relations = bigint;

export interface Relation {
  readonly bit: Relations;
  readonly plan: Plan;
  /** Any but an inner relation joins alone, on the right, by its own conjuncts, to the relations that those read. */
  readonly type: Exclude<Join['type'], 'full'>;
  readonly conjuncts: readonly Expression[];
}

/** Joins that may run in any order. */
export interface JoinGraph {
  readonly relations: readonly Relation[];
  /** Sets of columns that are all equal, so that any two of their relations can be joined. */
  readonly classes: readonly (readonly Column[])[];
  /** The other tests that every row of the result passes. */
  readonly conjuncts: readonly Expression[];
  relationOf(column: Column): Relation | undefined;
  readBy(conjuncts: readonly Expression[]): Relations;
}

export function isReorderable(plan: Plan): plan is Filter | (Join & Pick<Relation, 'type'>) {
  if (plan.kind === 'filter') return isMovable(plan.condition) && isReorderable(plan.input);
  return plan.kind === 'join' && plan.type !== 'full' && !plan.lateral && isMovable(plan.condition);
}

/** `prepare` is applied to each relation's plan. */
export function joinGraphOf(root: Plan, prepare: (relation: Plan) => Plan): JoinGraph {
  const relations: Relation[] = [];
  const conjuncts: Expression[] = [];
  const add = (plan: Plan, type: Relation['type'], own: readonly Expression[]): void => {
    relations.push({ bit: 1n << BigInt(relations.length), plan: prepare(plan), type, conjuncts: own });
  };
  const visit = (plan: Plan): void => {
    if (!isReorderable(plan)) {
      add(plan, 'inner', []);
      return;
    }
    const own = conjunctsOf(plan.condition);
    visit(plan.kind === 'join' ? plan.left : plan.input);
    if (plan.kind === 'join' && plan.type !== 'inner') {
      add(plan.right, plan.type, own);
      return;
    }
    if (plan.kind === 'join') visit(plan.right);
    for (const conjunct of own) conjuncts.push(conjunct);
  };
  visit(root);
  const owners = new Map(relations.flatMap((relation) => columnsOf(relation.plan).map(({ id }) => [id, relation])));
  const relationOf = (column: Column): Relation | undefined => owners.get(column.id);
  const readByOne = memoized((test: Expression) =>
    columnsIn(test).reduce((bits, column) => bits | (relationOf(column)?.bit ?? 0n), 0n),
  );
  const readBy = (tests: readonly Expression[]): Relations => tests.reduce((bits, test) => bits | readByOne(test), 0n);
  return { relations, ...classify(conjuncts, relationOf), relationOf, readBy };
}

function classify(
  all: readonly Expression[],
  relationOf: JoinGraph['relationOf'],
): Pick<JoinGraph, 'classes' | 'conjuncts'> {
  const classOf = new Map<number, Column[]>();
  const conjuncts: Expression[] = [];
  const isMember = (side: Expression): side is Column => side.kind === 'column' && relationOf(side)?.type === 'inner';
  for (const conjunct of all) {
    const equality = equalityOf(conjunct);
    if (!equality || equality.nullsMatch || !isMember(equality.left) || !isMember(equality.right)) {
      conjuncts.push(conjunct);
      continue;
    }
    const [left, right] = [equality.left, equality.right].map((column) => classOf.get(column.id) ?? [column]);
    if (!left || !right || left === right) continue;
    const members = [...left, ...right];
    for (const member of members) classOf.set(member.id, members);
  }
  return { classes: [...new Set(classOf.values())], conjuncts };
}
