// Other forms of a plan with the same rows, around its sequence calls.
import { readsOf } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import {
  type Column,
  canFail,
  type Expression,
  foldCall,
  isEffectCall,
  isVolatile,
  mapOperands,
  operandsOf,
  type Plan,
  type Project,
  type Sort,
  type Values,
} from '@colonnade/sql';
import { hasCalls } from './evaluation.ts';

export function passing(input: Plan, columns: readonly Column[]): Plan {
  return { kind: 'project', input, items: columns.map((column) => ({ column, expression: column })) };
}

/** With the calls where PostgreSQL makes them: a select list's after ORDER BY and LIMIT, and one row's from left to right. */
export function inOrderOfCalls(plan: Plan): Plan {
  if (plan.kind === 'sort' && plan.input.kind === 'project') return sortedFirst(plan, plan.input);
  if (plan.kind !== 'project' || plan.input.kind !== 'values' || plan.input.rows.length !== 1) return plan;
  const { columns, rows } = plan.input;
  const terms = plan.items.flatMap(({ expression }) => termsOf(expression));
  const readOnce = columns.every(
    ({ id }) => terms.filter((term) => term.kind === 'column' && term.id === id).length === 1,
  );
  return readOnce && terms.every(({ kind }) => kind !== 'subquery') && rows[0]?.some(hasCalls)
    ? merged(plan, plan.input)
    : plan;
}

/** A projection of constants becomes constants, so that a small insert needs no query. */
export function projectedValues(plan: Plan): Plan {
  if (plan.kind !== 'project' || plan.input.kind !== 'values') return plan;
  const { columns, rows } = plan.input;
  const terms = plan.items.flatMap(({ expression }) => termsOf(expression));
  const isReadOnce = (at: number): boolean =>
    terms.filter((term) => term.kind === 'column' && term.id === columns[at]?.id).length === 1;
  const constant = rows.every((row) =>
    row.every((value, at) => value.kind === 'literal' || (isRandom(value) && isReadOnce(at))),
  );
  return constant && terms.every(({ kind }) => kind !== 'subquery') ? merged(plan, plan.input) : plan;
}

/** Whether it is made of constants and of calls such as `gen_random_uuid()`, which have no effect and cannot fail. */
export function isRandom(value: Expression): boolean {
  const terms = termsOf(value);
  const draws = terms.filter((term) => term.kind === 'call').filter(isVolatile);
  const isPlain = terms.every(({ kind }) => kind === 'call' || kind === 'literal');
  return isPlain && draws.length > 0 && !draws.some((call) => canFail(call) || isEffectCall(call));
}

/** With values for columns, by their ids, and folded as far as that allows. */
export function substituted(expression: Expression, values: ReadonlyMap<number, Expression>): Expression {
  if (expression.kind === 'column') return values.get(expression.id) ?? expression;
  const mapped = mapOperands(expression, (operand) => substituted(operand, values));
  if (mapped === expression || mapped.kind !== 'call') return mapped;
  const [first] = mapped.args;
  if (mapped.name === 'coalesce' && first?.kind === 'literal' && first.value !== null) return first;
  return foldCall(mapped) ?? mapped;
}

function termsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(termsOf)];
}

function merged({ items }: Project, { columns, rows }: Values): Values {
  const projected = rows.map((row) => {
    const values = new Map(columns.map(({ id }, at) => [id, present(row[at])]));
    return items.map(({ expression }) => substituted(expression, values));
  });
  return { kind: 'values', columns: items.map(({ column }) => column), rows: projected };
}

/** The rows that OFFSET skips still have their calls made. */
function sortedFirst(sort: Sort, { input, items }: Project): Plan {
  const { keys, limit, offset } = sort;
  const isKey = ({ id }: Column): boolean => keys.some(({ column }) => column.id === id);
  const late = items.filter(({ column, expression }) => hasCalls(expression) && !isKey(column));
  if (keys.length === 0 && limit === undefined) return sort;
  if (late.length === 0 || items.some(({ column, expression }) => hasCalls(expression) && isKey(column))) return sort;
  const early = items.filter((item) => !late.includes(item));
  const read = readsOf(late.map(({ expression }) => expression)).filter(
    ({ id }) => !early.some(({ column }) => column.id === id),
  );
  const below: Plan = {
    kind: 'project',
    input,
    items: [...early, ...read.map((column) => ({ column, expression: column }))],
  };
  const sorted: Plan = {
    kind: 'sort',
    input: below,
    keys,
    limit: limit === undefined ? limit : limit + (offset ?? 0n),
  };
  const above = items.map((item) => (late.includes(item) ? item : { column: item.column, expression: item.column }));
  const projected: Plan = { kind: 'project', input: sorted, items: above };
  return offset ? { kind: 'sort', input: projected, keys: [], offset } : projected;
}
