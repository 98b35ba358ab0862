import { not } from '../functions/constructors.ts';
import type { Expression } from '../plan/expression.ts';
import type { Join, Plan } from '../plan/plan.ts';
import { selectFilter } from './clauses.ts';
import { expressionText } from './expression.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import { isOpen, type Select } from './select.ts';

/** Whether its FROM clause can stand for it, given that its WHERE is kept. */
function isJoinable(select: Select): boolean {
  const plain = [...select.columns.values()].every((sql) => sql.plain);
  return plain && isOpen(select) && select.from !== undefined && select.order.length === 0;
}

function selectExists({ type, left, right, condition }: Join, scope: Scope): Select {
  const plan: Plan = { kind: 'filter', input: right, condition };
  const exists: Expression = { kind: 'subquery', mode: 'exists', plan, type: condition.type };
  return selectFilter({ kind: 'filter', input: left, condition: type === 'semi' ? exists : not(exists) }, scope);
}

export function selectJoin(plan: Join, scope: Scope): Select {
  const { type, lateral, condition } = plan;
  const filters = type === 'semi' || type === 'anti';
  if (filters && (lateral || !scope.statement.syntax.semiJoins || readsOf([condition]).subquery)) {
    return selectExists(plan, scope);
  }
  const first = scope.select(plan.left);
  const left = isJoinable(first) && (type !== 'full' || first.where.length === 0) ? first : scope.nest(first);
  // DuckDB takes few conditions on a lateral join, and any within its right side.
  const second = lateral
    ? scope.within(left).select({ kind: 'filter', input: plan.right, condition })
    : scope.select(plan.right);
  const bare = !lateral && isJoinable(second) && (type === 'inner' || second.where.length === 0);
  const right = bare ? second : scope.nest(second);
  const columns = new Map([...left.columns, ...right.columns]);
  const on = lateral ? 'true' : expressionText(condition, scope.within({ columns }));
  const operand = lateral ? `LATERAL ${right.from}` : right.joined ? `(${right.from})` : right.from;
  return {
    columns: filters ? left.columns : columns,
    from: `${left.from} ${type.toUpperCase()} JOIN ${operand} ON ${on}`,
    joined: true,
    where: [...left.where, ...right.where],
    order: [],
  };
}
