// PostgreSQL locks a subquery's rows as they are asked for. So a condition or a LIMIT just above it spares the others.
import { type Expression, type Filter, isRowLockCall, isVolatile, type Plan, someTerm } from '@colonnade/sql';
import { substituted } from '../sequences/reshape.ts';

/** How many rows beyond its LIMIT a query reads at first, if it may have to pass over some. */
export const SPARE_ROWS = 64n;

export interface Locking {
  readonly lock: Filter;
  /** The whole plan, given the locked rows. */
  around(rows: Plan): Plan;
}

/** Gives nothing unless the plan leads straight to a filter that locks rows. */
export function narrowedLock(plan: Plan): Locking | undefined {
  if (plan.kind === 'filter' && isRowLockCall(plan.condition)) return { lock: plan, around: (rows) => rows };
  const isLimit = plan.kind === 'sort' && plan.keys.length === 0;
  if (plan.kind !== 'filter' && plan.kind !== 'project' && !(plan.kind === 'sort' && isLimit)) return undefined;
  const below = narrowedLock(plan.input);
  if (!below) return undefined;
  const { lock } = below;
  const around = (rows: Plan): Plan => ({ ...plan, input: below.around(rows) });
  const under = (input: Plan): Filter => ({ ...lock, input });
  // What lies between must be projections alone, so that the rows here are the locked ones.
  const between: Plan[] = [];
  for (let step = below.around(lock); step !== lock && 'input' in step; step = step.input) between.push(step);
  if (plan.kind === 'project' || between.some(({ kind }) => kind !== 'project')) return { lock, around };
  if (plan.kind === 'sort') {
    const limit = plan.limit === undefined ? undefined : plan.limit + (plan.offset ?? 0n);
    if (limit === undefined || limitOf(lock.input)) return { lock, around };
    return { lock: under({ kind: 'sort', input: lock.input, keys: [], limit }), around };
  }
  const condition = between.reduce(throughProject, plan.condition);
  const isPlain = !someTerm(
    condition,
    (term) => term.kind === 'subquery' || (term.kind === 'call' && isVolatile(term)),
  );
  if (!isPlain || limitOf(lock.input)) return { lock, around };
  return { lock: under({ kind: 'filter', input: lock.input, condition }), around: below.around };
}

/** The query's own LIMIT or OFFSET. */
export function limitOf(plan: Plan): (Plan & { readonly kind: 'sort' }) | undefined {
  if (plan.kind === 'project') return limitOf(plan.input);
  return plan.kind === 'sort' && (plan.limit !== undefined || plan.offset) ? plan : undefined;
}

/** In place of the query's own LIMIT and OFFSET. */
export function withLimit(plan: Plan, limit: bigint | undefined): Plan {
  if (plan.kind === 'project') return { ...plan, input: withLimit(plan.input, limit) };
  return plan.kind === 'sort' && limitOf(plan) ? { ...plan, limit, offset: undefined } : plan;
}

function throughProject(condition: Expression, project: Plan): Expression {
  const items = project.kind === 'project' ? project.items : [];
  return substituted(condition, new Map(items.map(({ column, expression }) => [column.id, expression])));
}
