// TABLESAMPLE. A segment has no pages, so SYSTEM chooses single rows, as BERNOULLI does.

import { BIGINT, BOOLEAN, DOUBLE, REAL, ROW_ID_COLUMN, type SqlType, withHiddenColumns } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Node, RangeTableSample } from 'libpg-query';
import { call } from '../../functions/constructors.ts';
import { canCoerce, coerce, literal, raise, resolveFunction } from '../../functions/index.ts';
import { builtinName } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { mapInputs } from '../../plan/traverse.ts';
import type { Relation } from '../context.ts';
import { bindExpression } from '../expressions/expression.ts';
import { filter, projected } from '../operators.ts';
import { inClause, type Scope } from '../scope.ts';
import { constantOf } from '../terms.ts';
import type { Source } from './source.ts';

export function sampled(source: Source, { method, args = [], repeatable }: RangeTableSample, scope: Scope): Source {
  const { environment, newColumn, describing } = scope.context;
  const name = builtinName(method);
  const kind = (source.ranges[0]?.table as Relation | undefined)?.kind;
  if (!kind || kind === 'view' || kind === 'provided') throw unsupported('TABLESAMPLE of anything but a table');
  if (name !== 'bernoulli' && name !== 'system')
    throw new ColonnadeError('42704', `tablesample method ${name} does not exist`);
  if (args.length !== 1)
    throw new ColonnadeError('2202H', `tablesample method ${name} requires 1 argument, not ${args.length}`);
  const percent = numberOf(present(args[0]), REAL, scope);
  const seed = repeatable && numberOf(repeatable, DOUBLE, scope);
  if (describing) return source;
  const failing = (code: string, message: string): Source => {
    return { ...source, plan: filter(source.plan, raise(code, message, BOOLEAN)) };
  };
  if (percent === null || !(percent >= 0 && percent <= 100))
    return failing('2202H', 'sample percentage must be between 0 and 100');
  if (seed === null) return failing('2202G', 'TABLESAMPLE REPEATABLE parameter cannot be null');
  const isChosen = (draw: Expression): Expression => call('<', [draw, literal(DOUBLE, percent / 100)], BOOLEAN);
  const sample = (plan: Plan): Plan => {
    if (plan.kind !== 'scan') return mapInputs(plan, sample);
    if (seed === undefined) return filter(plan, isChosen(resolveFunction('random', [], environment)));
    if (plan.table.kind !== 'stored') throw unsupported(`REPEATABLE over a ${plan.table.kind} table`);
    const id = newColumn('row id', BIGINT);
    const [columns, sources] = [
      [...plan.columns, id],
      [...plan.sources, ROW_ID_COLUMN],
    ];
    const scan = { ...plan, table: withHiddenColumns(plan.table), columns, sources };
    const input = filter(scan, isChosen(call('seeded draw', [id, literal(DOUBLE, seed)], DOUBLE)));
    return projected(input, plan.columns);
  };
  return { ...source, plan: sample(source.plan) };
}

function numberOf(node: Node, type: SqlType, scope: Scope): number | null {
  const value = bindExpression(node, inClause({ ...scope, ranges: [] }, 'TABLESAMPLE'));
  if (!canCoerce(value.type, type, 'assignment'))
    throw new ColonnadeError('42804', 'argument of TABLESAMPLE must be a number');
  const constant = constantOf(coerce(value, type, 'assignment', scope.context.environment));
  if (!constant) throw unsupported('an argument of TABLESAMPLE that is not constant');
  return constant.value === null ? null : Number(constant.value);
}
