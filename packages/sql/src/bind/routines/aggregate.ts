// An aggregate that a user defines gathers its group's values in a list, and folds its state function over that.
import { type RoutineBody, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall, Node } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { coerce, isNull, literal } from '../../functions/index.ts';
import { FOLD, FOLD_FROM_FIRST, FOLD_ITEM, FOLD_STATE } from '../../functions/library/folds.ts';
import { bodiesOf, refuseClauses } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { bindAggregate } from '../expressions/aggregates.ts';
import { bindTyped } from '../expressions/expression.ts';
import { bindWindowCall } from '../expressions/windows.ts';
import type { Scope } from '../scope.ts';
import { isCostly, keyOf } from '../terms.ts';
import { invocationOf } from './choose.ts';
import { type Invocation, unexpanded } from './invocation.ts';
import { inlineValue } from './value.ts';

type Aggregate = RoutineBody & { readonly kind: 'aggregate' };

export function inlineAggregate(invocation: Invocation, body: Aggregate, tree: FuncCall, scope: Scope): Expression {
  const { routine, args, resolve } = invocation;
  const value = present(args[0]);
  if (tree.agg_within_group)
    throw new ColonnadeError(
      '42809',
      `${routine.name} is not an ordered-set aggregate, so it cannot have WITHIN GROUP`,
    );
  refuseClauses({ [`aggregate ${routine.name} of arrays`]: value.type.kind === 'array' });
  const list = gathered(value, tree, scope);
  const { types, environment, enter, defining } = scope.context;
  if (defining || !enter) return unexpanded({ ...invocation, args: [list] }, resolve(routine.returns));
  enter(routine);
  const functions = present(types?.functions);
  const step = functions.get(body.step);
  const { type } = resolve(step.returns);
  const [state, item] = [call(FOLD_STATE, [], type), call(FOLD_ITEM, [], value.type)];
  const next = coerce(inlineValue(invocationOf(step, [state, item], scope), scope), type, 'assignment', environment);
  refuseClauses({ [`a query or a volatile call in the state function of ${routine.name}`]: isCostly(next) });
  const initial = coerce(literal(UNKNOWN, body.initial ?? null), type, 'explicit', environment);
  const folded =
    step.strict && body.initial === undefined
      ? call(FOLD_FROM_FIRST, [list, next], type)
      : call(FOLD, [list, initial, step.strict ? call('case', [isNull(item), state, next], type) : next], type);
  return body.final === undefined
    ? folded
    : inlineValue(invocationOf(functions.get(body.final), [folded], scope), scope);
}

/** The call, with `array_agg` of the converted argument in its place. PostgreSQL gives distinct values in order. */
function gathered(value: Expression, tree: FuncCall, outer: Scope): Expression {
  const argument: Node = { ParamRef: {} };
  const expression = (node: Node, scope: Scope): Expression =>
    node === argument ? value : outer.binders.expression(node, scope);
  const scope = { ...outer, binders: { ...outer.binders, expression } };
  const isArgument = (node: Node | undefined): boolean =>
    keyOf(bindTyped(node, outer)) === keyOf(bindTyped(tree.args?.[0], outer));
  const order = (
    tree.agg_order
      ? bodiesOf(tree.agg_order, 'SortBy')
      : [{ node: argument, sortby_nulls: 'SORTBY_NULLS_DEFAULT' as const }]
  ).map((sortBy) => ({
    SortBy:
      tree.agg_distinct && sortBy.node !== argument && isArgument(sortBy.node) ? { ...sortBy, node: argument } : sortBy,
  }));
  const gathering = { ...tree, args: [argument], ...(tree.agg_distinct && { agg_order: order }) };
  return (tree.over ? bindWindowCall : bindAggregate)('array_agg', gathering, scope);
}
