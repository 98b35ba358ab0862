// No site can call a sequence or lock function. So the coordinator makes a query's calls first, from its leaves up, and the query
// that is left has their values as constants or as staged columns.
import { BIGINT, type ClusterState } from '@colonnade/catalog';
import { childPlansOf, freeColumns, freeReferences, mapChildren, mapUpwards, readsOf } from '@colonnade/planner';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  type Branch,
  type Expression,
  expressionsOf,
  isEffectCall,
  literal,
  mapExpressions,
  mapOperands,
  ONE_ROW,
  type Plan,
  raise,
  someTermOfPlan,
  type Values,
  type With,
} from '@colonnade/sql';
import type { ReadContext } from '../../session/contexts.ts';
import { lockedRows } from '../locking/locked-rows.ts';
import { narrowedLock } from '../locking/narrow.ts';
import { withBlockers } from '../processes/calls.ts';
import { callsSequences, stage } from '../run-query.ts';
import { Evaluation, hasCalls, hasOnlyPlainCalls } from './evaluation.ts';
import { carryOut, operationOf } from './operations.ts';
import { inOrderOfCalls, passing, projectedValues, substituted } from './reshape.ts';
import { constantsOf } from './step.ts';

export async function withSequenceValues(
  context: ReadContext,
  { plan: given, columns }: Branch,
  state: ClusterState,
): Promise<Branch> {
  const plan = await withBlockers(context, given);
  const moves = someTermOfPlan(
    plan,
    (term) => isEffectCall(term) && term.name !== 'currval' && term.name !== 'lastval',
  );
  const settled = await new Settler(context, state).settle(moves ? plan : await withCurrentValues(context, plan));
  if (!callsSequences(settled)) return { plan: settled, columns };
  throw unsupported(
    'FOR UPDATE, FOR SHARE, or a sequence or lock function in a correlated subquery, a recursive query or the condition of a join',
  );
}

/** If no sequence moves, `currval` is a constant, which may be anywhere and can prune a scan. */
async function withCurrentValues(context: ReadContext, plan: Plan): Promise<Plan> {
  const values = new Map<Expression, Expression>();
  const calls: Expression[] = [];
  someTermOfPlan(plan, (term) => isEffectCall(term) && calls.push(term) < 0);
  for (const call of calls.filter(isEffectCall)) {
    const args = constantsOf(call);
    if (!args) continue;
    try {
      const [done] = await carryOut(context, [operationOf(context, call.name, args)]);
      values.set(call, literal(BIGINT, present(done).value));
    } catch (error) {
      if (!(error instanceof ColonnadeError) || error.code !== '55000') throw error;
      values.set(call, raise(error.code, error.message, BIGINT));
    }
  }
  const replace = (term: Expression): Expression => values.get(term) ?? mapOperands(term, replace);
  return mapUpwards(plan, (operator) => mapExpressions(operator, replace));
}

class Settler {
  readonly #context: ReadContext;
  readonly #state: ClusterState;

  constructor(context: ReadContext, state: ClusterState) {
    this.#context = context;
    this.#state = state;
  }

  /** It leaves the calls that would have to be made again for each row of an outer query, or each round of a recursion. */
  async settle(given: Plan): Promise<Plan> {
    if (!callsSequences(given)) return given;
    if (given.kind === 'with' && isClosed(given.definition.plan)) return this.settle(await this.#withoutCte(given));
    const locking = narrowedLock(given);
    if (locking && isClosed(locking.lock)) {
      const settle = (input: Plan, state: ClusterState) => new Settler(this.#context, state).settle(input);
      const rows = await lockedRows(this.#context, locking.lock, this.#state, settle);
      return this.settle(locking.around(rows));
    }
    const original = inOrderOfCalls(given);
    const children = new Map<Plan, Plan>();
    for (const child of childPlansOf(original)) children.set(child, await this.settle(child));
    const plan = mapChildren(original, (child) => children.get(child) ?? child);
    const expressions = expressionsOf(plan);
    if (!expressions.some(hasCalls) || !isClosed(plan)) return plan;
    if (plan.kind === 'filter') return this.#over(plan.input, plan);
    if (plan.kind === 'project') {
      const input = plan.input.kind === 'values' ? plan.input : passing(plan.input, readsOf(expressions));
      return projectedValues(await this.#over(input, plan));
    }
    if ((plan.kind === 'values' || plan.kind === 'generate') && expressions.every(hasOnlyPlainCalls)) {
      const { rows, replace } = await this.#evaluate(ONE_ROW, plan);
      const { columns, rows: only } = rows as Values;
      const constants = new Map(columns.map(({ id }, at) => [id, present(only[0]?.[at])]));
      return mapExpressions(plan, (expression) => substituted(replace(expression), constants));
    }
    return plan.kind === 'values' ? this.#rowByRow(plan) : plan;
  }

  async #over(input: Plan, operator: Plan & { readonly kind: 'filter' | 'project' }): Promise<Plan> {
    const { rows, replace } = await this.#evaluate(input, operator);
    return mapExpressions({ ...operator, input: rows }, replace);
  }

  /** `replace` must be given the operator's expressions in their order, since several may be one object. */
  async #evaluate(
    input: Plan,
    operator: Plan,
  ): Promise<{ rows: Plan; replace: (expression: Expression) => Expression }> {
    const evaluation = new Evaluation(this.#context, input, this.#state);
    const taken: Expression[] = [];
    for (const expression of expressionsOf(operator)) taken.push(await evaluation.take(expression));
    const next = taken.values();
    return { rows: await evaluation.finish(), replace: () => present(next.next().value) };
  }

  async #rowByRow({ columns, rows }: Values): Promise<Plan> {
    const members: Branch[] = [];
    for (const row of rows) {
      const items = row.map((expression) => ({
        column: this.#context.newColumn('value', expression.type),
        expression,
      }));
      members.push({
        plan: await this.settle({ kind: 'project', input: ONE_ROW, items }),
        columns: items.map(({ column }) => column),
      });
    }
    return { kind: 'union', columns, members };
  }

  /** Its rows are staged, so that whatever reads them can be run by itself. */
  async #withoutCte({ id, definition, input }: With): Promise<Plan> {
    const plan = await this.settle(definition.plan);
    const { name } = await stage(this.#context, { ...definition, plan }, this.#state);
    return mapUpwards(input, (operator) => {
      if (operator.kind !== 'reference' || operator.id !== id) return operator;
      const place = this.#context.newColumn('place', BIGINT);
      const columns = [...operator.columns, place];
      const keys = [{ column: place, descending: false, nullsFirst: false }];
      return passing(
        { kind: 'sort', input: { kind: 'provided', name, columns, sources: [...columns.keys()] }, keys },
        operator.columns,
      );
    });
  }
}

function isClosed(plan: Plan): boolean {
  return freeColumns(plan).length === 0 && freeReferences(plan).length === 0;
}
