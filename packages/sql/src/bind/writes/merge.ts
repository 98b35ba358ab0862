// MERGE joins once, and decides there which WHEN takes each row. Each WHEN is then a query of its own over the joined
// rows, so none of its expressions is computed for a row of another.

import { BOOLEAN, INTEGER } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import type { MergeStmt, MergeWhenClause } from 'libpg-query';
import { and, FALSE, isNull, literal, not, resolveFunction, TRUE } from '../../functions/index.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import { columnsOf, mapInputs } from '../../plan/traverse.ts';
import type { MergeStatement } from '../../statement/queries.ts';
import type { BindContext } from '../context.ts';
import { withCtes, withCtesAgain } from '../ctes.ts';
import { bindCondition } from '../expressions/expression.ts';
import { bindFrom } from '../from/from.ts';
import { checkNames } from '../from/join.ts';
import { extend, filter } from '../operators.ts';
import { policyCheck, visibleRows } from '../row-policies.ts';
import { inClause, type Range, type Scope } from '../scope.ts';
import { bindStatement } from '../statement.ts';
import type { Changes, TargetRows } from './changes.ts';
import { bindInsertedRows } from './insert.ts';
import { bindSet } from './set-clause.ts';
import { type InsertTarget, targetRange } from './target.ts';

export type MergeAction =
  | { readonly kind: 'insert'; readonly rows: Branch }
  | { readonly kind: 'update' | 'delete'; readonly changes: Changes };

/** The rows that a WHEN acts on. The first column is the id of the target's row, which is NULL for an INSERT. */
export interface MergeJoin extends Branch {
  /** Given the name under which those rows are provided. */
  actions(name: string): { actions: MergeAction[]; readsTarget: boolean };
}

interface Sides {
  readonly own: Range;
  readonly source: readonly Range[];
}

export function whenClauses({ merge }: MergeStatement): MergeWhenClause[] {
  return bodiesOf(merge.tree.mergeWhenClauses, 'MergeWhenClause');
}

export function bindMerge(
  statement: MergeStatement,
  target: InsertTarget,
  rows: TargetRows,
  context: BindContext,
): MergeJoin {
  const { tree, text } = statement.merge;
  const clauses = whenClauses(statement);
  checkReachable(clauses);
  const joined = bindStatement(text, context, (outer) =>
    withCtes(tree.withClause, outer, (scope) => join(tree, clauses, target, rows, scope)),
  );
  const { plan, columns, sides, when } = joined;
  const actions = (name: string): ReturnType<MergeJoin['actions']> => {
    const provided: Plan = { kind: 'provided', name, columns, sources: columns.map((_, at) => at) };
    const bound = clauses.flatMap((clause, at) => {
      if (clause.commandType === 'CMD_NOTHING') return [];
      const isOwn = resolveFunction('=', [when, literal(INTEGER, BigInt(at))], context.environment);
      const { update, delete: removal } = target.changeable ?? {};
      const policies =
        clause.commandType === 'CMD_INSERT' ? undefined : clause.commandType === 'CMD_UPDATE' ? update : removal;
      const changes = bindStatement(text, context, (outer) =>
        withCtesAgain(tree.withClause, outer, (scope) => {
          const check = policies && policyCheck(rows.columns, policies, 'target', scope);
          // Filters may be reordered, so it takes a CASE to check only this WHEN's rows.
          const condition = check ? resolveFunction('case', [isOwn, check, FALSE], context.environment) : isOwn;
          const own = { ...rows, plan: filter(provided, condition) };
          return bindAction(clause, target, own, { ...scope, ranges: rangesFor(clause, sides) });
        }),
      );
      return { clause, changes };
    });
    return {
      actions: bound.map(({ clause: { commandType }, changes }) =>
        commandType === 'CMD_INSERT'
          ? { kind: 'insert', rows: { plan: changes.plan, columns: changes.columns } }
          : { kind: commandType === 'CMD_UPDATE' ? 'update' : 'delete', changes },
      ),
      readsTarget: joined.readsTarget || bound.some(({ changes }) => changes.readsTarget),
    };
  };
  return { plan, columns, actions };
}

function checkReachable(clauses: readonly MergeWhenClause[]): void {
  const closed = new Set<MergeWhenClause['matchKind']>();
  for (const { matchKind, condition } of clauses) {
    if (closed.has(matchKind))
      throw new ColonnadeError('42601', 'unreachable WHEN clause specified after unconditional WHEN clause');
    if (!condition) closed.add(matchKind);
  }
}

function rangesFor({ matchKind }: MergeWhenClause, { own, source }: Sides): readonly Range[] {
  if (matchKind === 'MERGE_WHEN_MATCHED') return [own, ...source];
  return matchKind === 'MERGE_WHEN_NOT_MATCHED_BY_SOURCE' ? [own] : source;
}

function join(
  tree: MergeStmt,
  clauses: readonly MergeWhenClause[],
  target: InsertTarget,
  rows: TargetRows,
  scope: Scope,
): Branch & { sides: Sides; when: Column; readsTarget: boolean } {
  const { newColumn, environment } = scope.context;
  const source = bindFrom([present(tree.sourceRelation)], scope);
  const sides = { own: targetRange(tree.relation, target, rows.columns), source: source.ranges };
  checkNames([sides.own], sides.source);
  const on = inClause({ ...scope, ranges: [sides.own, ...sides.source] }, 'JOIN/ON');
  const condition = bindCondition(present(tree.joinCondition), on);
  const acts = (kind: MergeWhenClause['matchKind']): boolean =>
    clauses.some(({ matchKind, commandType }) => matchKind === kind && commandType !== 'CMD_NOTHING');
  const [keepsSource, keepsTarget] = [
    acts('MERGE_WHEN_NOT_MATCHED_BY_TARGET'),
    acts('MERGE_WHEN_NOT_MATCHED_BY_SOURCE'),
  ];
  const [inSource, inTarget] = [newColumn('in source', BOOLEAN), newColumn('in target', BOOLEAN)];
  const given = extend(source.plan, [{ column: inSource, expression: TRUE }]);
  const stored = extend(visibleRows(rows, target.visible, scope), [{ column: inTarget, expression: TRUE }]);
  const [left, right] = keepsSource ? [given, stored] : [stored, given];
  const type = keepsSource && keepsTarget ? 'full' : keepsSource || keepsTarget ? 'left' : 'inner';
  const applies = ({ matchKind }: MergeWhenClause): Expression => {
    if (matchKind === 'MERGE_WHEN_MATCHED') return and([not(isNull(inSource)), not(isNull(inTarget))]);
    return isNull(matchKind === 'MERGE_WHEN_NOT_MATCHED_BY_SOURCE' ? inSource : inTarget);
  };
  const none = literal(INTEGER, null);
  const choice = (arms: Expression[]): Expression => resolveFunction('case', [...arms, none], environment);
  const arms = [...groupBy(clauses, ({ matchKind }) => matchKind).values()].flatMap((alike) => [
    applies(present(alike[0])),
    choice(
      alike.flatMap((clause) => [
        clause.condition
          ? bindCondition(
              clause.condition,
              inClause({ ...scope, ranges: rangesFor(clause, sides) }, 'MERGE WHEN conditions'),
            )
          : TRUE,
        clause.commandType === 'CMD_NOTHING' ? none : literal(INTEGER, BigInt(clauses.indexOf(clause))),
      ]),
    ),
  ]);
  const when = newColumn('when', INTEGER);
  const pairs: Plan = { kind: 'join', type, left, right, condition, lateral: false };
  return {
    plan: filter(extend(pairs, [{ column: when, expression: choice(arms) }]), not(isNull(when))),
    columns: [...rows.carried, ...rows.columns, ...columnsOf(source.plan), when],
    sides,
    when,
    readsTarget: rows.columns.some((column) => scope.level.reads.has(column)),
  };
}

function bindAction(clause: MergeWhenClause, target: InsertTarget, rows: TargetRows, scope: Scope): Changes {
  const { commandType, targetList, values = [], override } = clause;
  if (commandType === 'CMD_DELETE') return { ...rows, columns: [], assigned: [], readsTarget: false };
  if (commandType === 'CMD_UPDATE') {
    const changed = bindSet(targetList, rows, target, scope);
    return {
      ...changed,
      carried: rows.carried,
      readsTarget: rows.columns.some((column) => scope.level.reads.has(column)),
    };
  }
  const row = values.length > 0 ? { selectStmt: { SelectStmt: { valuesLists: [{ List: { items: values } }] } } } : {};
  const { plan, columns } = bindInsertedRows({ cols: targetList, override, ...row }, target, scope);
  return { plan: forEach(rows.plan, plan), columns, carried: [], assigned: [], readsTarget: false };
}

/** Computes the one row of VALUES, at the bottom of a plan, for each row of `input`. */
function forEach(input: Plan, plan: Plan): Plan {
  if (plan.kind !== 'values') return mapInputs(plan, (below) => forEach(input, below));
  const items = plan.columns.map((column, at) => ({ column, expression: present(plan.rows[0]?.[at]) }));
  return { kind: 'project', input, items };
}
