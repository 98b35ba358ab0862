import { present } from '@colonnade/protocol';
import { constantOf, not, TRUE } from '../functions/constructors.ts';
import type { Expression } from '../plan/expression.ts';
import type { Join, Plan } from '../plan/plan.ts';
import { columnsOf, readsOnlySets } from '../plan/traverse.ts';
import { filtered, opened } from './clauses.ts';
import { conditionText, expressionText } from './expression.ts';
import { subplansOf, withIntervalTexts } from './interval-texts.ts';
import { readsOf } from './reads.ts';
import type { Scope } from './scope.ts';
import { isOpen, type Select } from './select.ts';
import type { Sql } from './syntax.ts';

/** Whether its FROM clause can stand for it, given that its WHERE is kept. */
function isJoinable(select: Select): boolean {
  const plain = [...select.columns.values()].every((sql) => sql.plain);
  return plain && isOpen(select) && select.from !== undefined && select.order.length === 0;
}

function selectExists({ type, left, right, condition }: Join, scope: Scope): Select {
  const plan: Plan = { kind: 'filter', input: right, condition };
  const exists: Expression = { kind: 'subquery', mode: 'exists', plan, type: condition.type };
  return filtered(scope.select(left), type === 'semi' ? exists : not(exists), scope);
}

/** The join's rows before its condition, with the top of its right side moved above it. */
function withRightRaised(join: Join): Plan | undefined {
  const { type, left, right } = join;
  if (right.kind !== 'filter' && right.kind !== 'project') return undefined;
  const input: Join = { ...join, right: right.input, condition: TRUE };
  if (right.kind === 'filter') return type === 'inner' ? { ...right, input } : undefined;
  const own = new Set(columnsOf(right.input).map(({ id }) => id));
  const staysNull = right.items.every(({ expression }) => expression.kind === 'column' && own.has(expression.id));
  const passed = columnsOf(left).map((column) => ({ column, expression: column }));
  return type === 'inner' || staysNull ? { ...right, input, items: [...passed, ...right.items] } : undefined;
}

/** Expands each row's sets in the select list. As a join, DuckDB would hash the rows and shuffle the elements. */
function selectExpansion(join: Join, scope: Scope): Select | undefined {
  const { type, lateral, left, right, condition } = join;
  const { unnested } = scope.statement.syntax;
  const keepsEmpty = type === 'left' && constantOf(condition) === true;
  if (!unnested || !(type === 'inner' || keepsEmpty) || !lateral || !readsOnlySets(right)) return undefined;
  if (right.kind !== 'generate') {
    const raised = withRightRaised(join);
    return raised && scope.select(raised);
  }
  const columns = columnsOf(right);
  const adding = (select: Select, texts: readonly string[]): Select => {
    const added = texts.map((text, at) => [present(columns[at]).id, { text, plain: false }] as const);
    return scope.nest({ ...select, columns: new Map<number, Sql>([...select.columns, ...added]) });
  };
  const rows = opened(scope.select(left), right.calls, scope);
  const listed = adding(
    rows,
    right.calls.map((call) => expressionText(call, scope.within(rows))),
  );
  return adding(
    listed,
    unnested(
      right,
      right.columns.map((column) => scope.within(listed).column(column).text),
      keepsEmpty,
    ),
  );
}

/** The kernel hashes what is written on the right. These are its joins with the sides exchanged. */
const MIRRORED_JOINS = {
  inner: 'INNER JOIN',
  left: 'RIGHT JOIN',
  full: 'FULL JOIN',
  semi: 'JOIN BY (TYPE right_semi)',
  anti: 'JOIN BY (TYPE right_anti)',
};

export function selectJoin(plan: Join, scope: Scope): Select {
  const { type, lateral, condition } = plan;
  const expanded = selectExpansion(plan, scope);
  if (expanded) return filtered(expanded, condition, scope);
  const filters = type === 'semi' || type === 'anti';
  if (filters && (lateral || !scope.statement.syntax.semiJoins || readsOf([condition]).subquery)) {
    return selectExists(plan, scope);
  }
  const readers = lateral ? [{ kind: 'filter', input: plan.right, condition } as const] : subplansOf([condition]);
  const first = withIntervalTexts(scope.select(plan.left), readers, scope);
  // DuckDB cannot decorrelate a right semi or anti join.
  const canMirror = scope.statement.syntax.semiJoins && !(filters && scope.enclosed);
  const mirrored = plan.hashesLeft && canMirror ? MIRRORED_JOINS[type] : undefined;
  const keepsWhere = (type !== 'full' && !mirrored) || first.where.length === 0;
  const left = isJoinable(first) && keepsWhere ? first : scope.nest(first);
  // DuckDB takes few conditions on a lateral join, and any within its right side.
  const inner = lateral ? scope.within(left) : scope;
  const rows = inner.select(plan.right);
  const second = lateral ? filtered(rows, condition, inner) : withIntervalTexts(rows, readers, scope);
  const whereCanRise = second.where.length === 0 || (type === 'inner' && !lateral);
  const right =
    isJoinable(second) && whereCanRise && (!lateral || plan.right.kind === 'generate') ? second : scope.nest(second);
  const columns = new Map([...left.columns, ...right.columns]);
  const on = lateral ? 'true' : conditionText(condition, scope.within({ columns }));
  const operand = (side: Select): string | undefined => (side.joined ? `(${side.from})` : side.from);
  return {
    columns: filters ? left.columns : columns,
    from: mirrored
      ? `${right.from} ${mirrored} ${operand(left)} ON ${on}`
      : `${left.from} ${type.toUpperCase()} JOIN ${lateral ? `LATERAL ${right.from}` : operand(right)} ON ${on}`,
    joined: true,
    where: [...left.where, ...right.where],
    order: [],
  };
}
