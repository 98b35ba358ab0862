// The rows that a function's body gives.

import { BOOLEAN, fieldsOf, type Routine, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { canCoerce, FALSE, not, raise, TRUE } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { makeRow } from '../../functions/rows/values.ts';
import { withoutPosition } from '../../parse/position.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Branch, Plan } from '../../plan/plan.ts';
import { extend, filter, ONE_ROW, project } from '../operators.ts';
import { bindSubquery } from '../query.ts';
import { nested, type Scope } from '../scope.ts';
import { isCostly } from '../terms.ts';
import { type Body, bodyOfRoutine, bodyScope, enterBody, isTooDeep, tooDeep } from './body.ts';
import { asResult, type Invocation, isSkipped, mismatch, type Output, unexpanded } from './invocation.ts';
import { replacer, standIns } from './substitute.ts';

/** `scope` is the body's. One that returns no set gives its first row, if it has any. */
export function bodyRows({ routine }: Invocation, { select }: Body, outputs: readonly Output[], scope: Scope): Branch {
  const { plan, columns } = bindSubquery(select, scope);
  const values = givenValues(routine, columns, outputs, scope);
  const fields = outputs.map((output, at) => ({
    name: output.name,
    expression: asResult(routine, present(values[at]), output, scope),
  }));
  return project(routine.returnsSet ? plan : firstRow(plan), fields, scope.context);
}

/** A result that is a row may be selected whole, or field by field. */
function givenValues(
  routine: Routine,
  columns: readonly Column[],
  outputs: readonly Output[],
  { context }: Scope,
): readonly Expression[] {
  const [only, another] = outputs;
  const isWhole = columns.length === 1 && only && canCoerce(present(columns[0]).type, only.type, 'implicit');
  const fields = only?.type.kind === 'row' && !another && !isWhole ? fieldsOf(only.type) : undefined;
  const wanted = fields ?? outputs;
  if (columns.length !== wanted.length)
    throw mismatch(routine, `Its body returns ${columns.length} columns instead of ${wanted.length}.`);
  if (!fields) return columns;
  const members = columns.map((column, at) => {
    const { name, type } = present(fields[at]);
    if (canCoerce(column.type, type, 'assignment')) return { name, expression: column };
    throw mismatch(
      routine,
      `Its body returns ${typeName(column.type)} instead of ${typeName(type)} in column ${at + 1}.`,
    );
  });
  return [makeRow(builderFor(context.environment), members)];
}

function firstRow(plan: Plan): Plan {
  if (hasOneRow(plan)) return plan;
  if (plan.kind !== 'sort') return { kind: 'sort', input: plan, keys: [], limit: 1n };
  return { ...plan, limit: plan.limit === 0n ? 0n : 1n };
}

function hasOneRow(plan: Plan): boolean {
  if (plan.kind === 'project' || plan.kind === 'filter') return hasOneRow(plan.input);
  return plan === ONE_ROW || (plan.kind === 'aggregate' && plan.groups.length === 0 && !plan.sets);
}

/** The plan reads the columns that the arguments do. */
export function inlineRows(invocation: Invocation, outputs: readonly Output[], outer: Scope): Branch {
  const { routine } = invocation;
  const { context } = outer;
  const isLeft = context.defining || !context.enter;
  if (isLeft || isTooDeep(routine, context)) {
    const fields = outputs.map((output) => ({ name: output.name, expression: unexpanded(invocation, output) }));
    const failure = isLeft ? unexpanded(invocation, { type: BOOLEAN }) : raise('54001', tooDeep(routine), BOOLEAN);
    return project(filter(ONE_ROW, failure), fields, context);
  }
  const { args, values } = standIns(invocation.args, outer);
  const rows = withoutPosition(() => {
    const within = { ...outer, context: enterBody(routine, context) };
    const body = bodyOfRoutine(routine);
    return nested(outer, () => bodyRows(invocation, body, outputs, bodyScope(routine, args, body.text, within)));
  });
  const skipped = isSkipped(routine, args);
  const costly = [...values].filter(([, value]) => isCostly(value));
  for (const [column] of costly) values.delete(column);
  const plan = replacer(values, outer).plan(skipped === FALSE ? rows.plan : filter(rows.plan, not(skipped)));
  if (costly.length === 0) return { plan, columns: rows.columns };
  const left = extend(
    ONE_ROW,
    costly.map(([column, expression]) => ({ column, expression })),
  );
  const fields = rows.columns.map((expression) => ({ name: expression.name, expression }));
  return project({ kind: 'join', type: 'inner', left, right: plan, condition: TRUE, lateral: true }, fields, context);
}
