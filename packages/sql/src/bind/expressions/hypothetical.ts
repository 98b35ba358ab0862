// `rank(3) WITHIN GROUP (ORDER BY x)` and its kin are counts of the rows that sort before the given one, so nothing is sorted.
import { BIGINT, DOUBLE } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall } from 'libpg-query';
import { and, isNull, literal, not, or, resolveFunction } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { checkLimit } from '../../limits.ts';
import { bodiesOf, refuseClauses } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { inClause, type Ordering, type Scope } from '../scope.ts';
import { ordering } from '../select/order-by.ts';
import { isCostly } from '../terms.ts';
import { defer } from './aggregates.ts';
import { bindAll, bindCondition, bindTyped, typed } from './expression.ts';
import { bindRowValue } from './rows.ts';

const NAMES = ['rank', 'dense_rank', 'percent_rank', 'cume_dist'];

export function isHypothetical(name: string, call: FuncCall): boolean {
  return NAMES.includes(name) && call.agg_within_group === true && !call.over;
}

export function bindHypothetical(name: string, call: FuncCall, scope: Scope): Expression {
  const sortBys = bodiesOf(call.agg_order, 'SortBy');
  const keys = sortBys.map((sortBy) => ordering(bindTyped(sortBy.node, scope), sortBy));
  const given = bindAll(call.args, scope);
  checkArguments(name, given, keys);
  const build = builderFor(scope.context.environment);
  const count = (args: Expression[], ...conditions: Expression[]): Expression => {
    if (call.agg_filter) conditions.push(bindCondition(call.agg_filter, inClause(scope, 'FILTER')));
    const filter = conditions.length > 0 ? and(conditions) : undefined;
    const distinct = name === 'dense_rank';
    return defer({ name: 'count', args, type: BIGINT, distinct, order: [], filter }, name, scope);
  };
  const before = precedes(keys, given, name === 'cume_dist', scope);
  const counted =
    name === 'dense_rank' ? [bindRowValue({ args: sortBys.map(({ node }) => present(node)) }, scope)] : [];
  const [ahead, one] = [count(counted, before), literal(BIGINT, 1n)];
  if (name === 'rank' || name === 'dense_rank') return build.call('+', ahead, one);
  // It reads the keys, so that both counts belong to one query.
  const all = count([isNull(before)]);
  return name === 'cume_dist'
    ? build.call('/', build.cast(build.call('+', ahead, one), DOUBLE), build.call('+', all, one))
    : build.call('/', build.cast(ahead, DOUBLE), build.call('greatest', all, one));
}

function checkArguments(name: string, given: readonly Expression[], keys: readonly Ordering[]): void {
  if (given.length !== keys.length)
    throw new ColonnadeError('42883', `${name} needs as many arguments as WITHIN GROUP has keys`);
  checkLimit('nesting', 2 * keys.length);
  refuseClauses({
    [`a direct argument of ${name} that is not a constant`]: given.some(
      (argument) => isCostly(argument) || someTerm(argument, (term) => term.kind === 'column'),
    ),
    [`a row, a subquery or a volatile call as a key of ${name}`]: keys.some(
      ({ expression }) => expression.type.kind === 'row' || isCostly(expression),
    ),
  });
}

function precedes(keys: readonly Ordering[], given: readonly Expression[], orTies: boolean, scope: Scope): Expression {
  const from = (index: number): Expression => {
    const [{ expression: key, descending, nullsFirst }, value] = [present(keys[index]), present(given[index])];
    const compare = (operator: string): Expression =>
      resolveFunction(operator, [key, value], scope.context.environment);
    const nulls = [key, typed(value, scope)].map((side, at) =>
      nullsFirst === (at === 0) ? isNull(side) : not(isNull(side)),
    );
    const before = [compare(descending ? '>' : '<'), and(nulls)];
    const tie = compare('is not distinct from');
    if (index < keys.length - 1) return or([...before, and([tie, from(index + 1)])]);
    return or(orTies ? [...before, tie] : before);
  };
  return from(0);
}
