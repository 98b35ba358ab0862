import { BIGINT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Node, SelectStmt } from 'libpg-query';
import { and, literal, raise, resolveFunction } from '../../functions/index.ts';
import { at } from '../../parse/position.ts';
import { locationOf } from '../../parse/tree.ts';
import type { Expression, SortKey } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { someTerm } from '../../plan/traverse.ts';
import { extend, filter, ONE_ROW, Operands } from '../operators.ts';
import { inClause, type Scope } from '../scope.ts';
import { constantOf, identify, isVolatileCall } from '../terms.ts';
import { bindCount } from './counts.ts';
import { ranked } from './windows.ts';

const CODES = { LIMIT: '2201W', OFFSET: '2201X' } as const;
type Clause = keyof typeof CODES;
const NO_LIMIT = 2n ** 62n;

interface Order {
  readonly keys: readonly SortKey[];
  /** The rows have that order already, and one among those that tie. */
  readonly isSorted: boolean;
}

export function sortAndLimit(input: Plan, order: Order, select: SelectStmt, scope: Scope): Plan {
  const keys = order.isSorted ? [] : order.keys;
  const count = (clause: Clause, node: Node | undefined): Expression =>
    node ? bindRowCount(clause, node, inClause(scope, clause)) : literal(BIGINT, null);
  const offset = count('OFFSET', select.limitOffset);
  const limit = count('LIMIT', select.limitCount);
  const ties = select.limitOption === 'LIMIT_OPTION_WITH_TIES';
  if (ties && limit.kind === 'literal' && limit.value === null && !scope.context.describing) {
    throw new ColonnadeError(CODES.LIMIT, 'row count cannot be null in FETCH FIRST ... WITH TIES clause');
  }
  if (ties || limit.kind !== 'literal' || offset.kind !== 'literal') {
    return sort(keepByNumber(input, keys, { limit, offset, ties: ties ? order.keys : undefined }, scope), keys);
  }
  return sort(
    input,
    keys,
    (limit.value ?? undefined) as bigint | undefined,
    (offset.value || undefined) as bigint | undefined,
  );
}

function bindRowCount(clause: Clause, node: Node, scope: Scope): Expression {
  return at(scope.text, locationOf(node), () => {
    const count = bindCount(node, scope);
    const constant = constantOf(count);
    if (Number(constant?.value) < 0) throw new ColonnadeError(CODES[clause], `${clause} must not be negative`);
    return constant ?? count;
  });
}

function sort(input: Plan, keys: readonly SortKey[], limit?: bigint, offset?: bigint): Plan {
  if (keys.length === 0 && limit === undefined && offset === undefined) return input;
  return { kind: 'sort', input, keys, limit, offset };
}

/** For WITH TIES, and for counts that are known only when the query runs: numbers the rows and filters them. */
function keepByNumber(
  input: Plan,
  keys: readonly SortKey[],
  counts: { readonly limit: Expression; readonly offset: Expression; readonly ties: readonly SortKey[] | undefined },
  scope: Scope,
): Plan {
  const { environment } = scope.context;
  const operands = new Operands(input, scope.context);
  const operator = (name: string, ...args: Expression[]): Expression => resolveFunction(name, args, environment);
  const checked = (clause: Clause, count: Expression, otherwise: bigint): Expression => {
    if (count.kind === 'literal') return literal(BIGINT, count.value ?? otherwise);
    const column = operands.column(oncePerQuery(count, scope));
    const negative = raise(CODES[clause], `${clause} must not be negative`, BIGINT);
    const value = resolveFunction('coalesce', [column, literal(BIGINT, otherwise)], environment);
    return resolveFunction('case', [operator('<', column, literal(BIGINT, 0n)), negative, value], environment);
  };
  const [limit, offset] = [checked('LIMIT', counts.limit, NO_LIMIT), checked('OFFSET', counts.offset, 0n)];
  const numbered = ranked('row_number', operands.plan, [], keys, scope);
  const last = counts.ties ? ranked('rank', numbered.plan, [], counts.ties, scope) : numbered;
  const tests = [operator('>', numbered.column, offset), operator('<=', operator('-', last.column, offset), limit)];
  if (counts.ties) tests.push(operator('>', limit, literal(BIGINT, 0n)));
  return filter(last.plan, and(tests));
}

/** A volatile count is put in a subquery, so that every row sees one value. */
function oncePerQuery(count: Expression, scope: Scope): Expression {
  if (!someTerm(count, isVolatileCall)) return count;
  const column = scope.context.newColumn('count', BIGINT);
  const plan = extend(ONE_ROW, [{ column, expression: count }]);
  return identify({ kind: 'subquery', mode: 'scalar', plan, column, type: BIGINT }, `count ${column.id}`);
}
