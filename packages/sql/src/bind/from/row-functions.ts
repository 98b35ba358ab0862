// A function in FROM that gives several columns, such as `jsonb_each`, or `unnest` of an array of rows.
import { BIGINT, fieldsOf, type RowField, type RowType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { FuncCall, RangeFunction } from 'libpg-query';
import { literal } from '../../functions/index.ts';
import { ROW_FUNCTIONS } from '../../functions/row-functions.ts';
import { fieldAt } from '../../functions/rows/values.ts';
import { definitionOf } from '../../functions/table.ts';
import { builtinName } from '../../parse/tree.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { refuseAggregateSyntax } from '../expressions/calls.ts';
import { bindRowCall, namesInFrom } from '../expressions/row-calls.ts';
import { ONE_ROW, project } from '../operators.ts';
import { type Field, inClause, type Scope } from '../scope.ts';
import { type Source, sourceOf } from './source.ts';

type Listed = readonly RowField[] | undefined;

export function bindRowFunction(call: FuncCall, listed: Listed, item: RangeFunction, scope: Scope): Source {
  const name = builtinName(call.funcname);
  const { documents, columns } = ROW_FUNCTIONS.get(name) ?? {};
  if (documents && !columns && !listed)
    throw new ColonnadeError('42601', 'a column definition list is required for functions returning "record"');
  refuseAggregateSyntax(name, call);
  const { made, rowOf } = bindRowCall(call, listed, inClause(scope, 'functions in FROM'));
  const document = scope.context.newColumn(name, made.type);
  const ordinality = item.ordinality ? scope.context.newColumn('ordinality', BIGINT) : undefined;
  const row = rowOf(document);
  const fields = spread(row, columns ? fieldsOf(row.type as RowType) : listed);
  const numbered = ordinality ? [...fields, { name: ordinality.name, expression: ordinality }] : fields;
  const source = sourceOf(project(rowsOf(made, document, ordinality), numbered, scope.context), item.alias, { name });
  return ordinality ? source : asWhole(source, row.type as RowType);
}

/** The columns that a function's value gives. */
export function spread(row: Expression, listed: Listed): Field[] {
  return namesInFrom(row.type as RowType, listed).map((name, at) => ({ name, expression: fieldAt(row, at) }));
}

export function asWhole({ plan, ranges }: Source, whole: RowType | 'scalar'): Source {
  return { plan, ranges: ranges.map((range) => ({ ...range, whole })) };
}

function rowsOf(made: Expression, column: Column, ordinality: Column | undefined): Plan {
  if (made.kind === 'call' && definitionOf(made).returnsSet)
    return { kind: 'generate', calls: [made], columns: [column], ordinality };
  const first = ordinality ? [{ column: ordinality, expression: literal(BIGINT, 1n) }] : [];
  return { kind: 'project', input: ONE_ROW, items: [{ column, expression: made }, ...first] };
}
