// A function in FROM that gives several columns, such as `jsonb_each`.
import { BIGINT } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall, Node, RangeFunction } from 'libpg-query';
import { literal } from '../../functions/index.ts';
import { builderFor } from '../../functions/resolve.ts';
import { fieldOfRecord, ROW_FUNCTIONS } from '../../functions/row-functions.ts';
import { definitionOf } from '../../functions/table.ts';
import { bodiesOf, builtinName, refuseClauses } from '../../parse/tree.ts';
import { typeOf } from '../../parse/types.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import type { Plan } from '../../plan/plan.ts';
import { refuseAggregateSyntax } from '../expressions/calls.ts';
import { bindAll } from '../expressions/expression.ts';
import { ONE_ROW } from '../operators.ts';
import { type Field, inClause, type Scope } from '../scope.ts';
import { aliased, type Source } from './source.ts';

export const isRowFunction = (call: FuncCall): boolean => ROW_FUNCTIONS.has(builtinName(call.funcname));

export function bindRowFunction(call: FuncCall, list: readonly Node[], item: RangeFunction, scope: Scope): Source {
  const name = builtinName(call.funcname);
  const { documents, columns } = present(ROW_FUNCTIONS.get(name));
  if (columns && list.length > 0)
    throw new ColonnadeError('42601', 'a column definition list is redundant for a function with OUT parameters');
  if (!columns && list.length === 0)
    throw new ColonnadeError('42601', 'a column definition list is required for functions returning "record"');
  if (item.ordinality && item.coldeflist)
    throw new ColonnadeError('42601', 'WITH ORDINALITY cannot be used with a column definition list');
  refuseAggregateSyntax(name, call);
  refuseClauses({ VARIADIC: call.func_variadic });

  const { environment, newColumn } = scope.context;
  const build = builderFor(environment);
  const made = build.call(documents, ...bindAll(call.args, inClause(scope, 'functions in FROM')));
  const document = newColumn(name, made.type);
  const ordinality = item.ordinality ? newColumn('ordinality', BIGINT) : undefined;
  // An outer join may make the document NULL, and each of these is then NULL too.
  const own = columns
    ? Object.entries(columns(build, document)).map(([name, expression]) => ({ name, expression }))
    : definedFields(list, document, scope);
  const fields = ordinality ? [...own, { name: ordinality.name, expression: ordinality }] : own;
  const range = item.alias ? aliased(fields, item.alias) : { name, fields, open: true };
  return { plan: rowsOf(made, document, ordinality), ranges: [range] };
}

function rowsOf(made: Expression, column: Column, ordinality: Column | undefined): Plan {
  if (made.kind === 'call' && definitionOf(made).returnsSet)
    return { kind: 'generate', calls: [made], columns: [column], ordinality };
  const first = ordinality ? [{ column: ordinality, expression: literal(BIGINT, 1n) }] : [];
  return { kind: 'project', input: ONE_ROW, items: [{ column, expression: made }, ...first] };
}

function definedFields(list: readonly Node[], record: Column, scope: Scope): Field[] {
  const names = new Set<string>();
  return bodiesOf(list, 'ColumnDef').map(({ colname, typeName, collClause }) => {
    refuseClauses({ 'COLLATE in a column definition list': collClause });
    const name = present(colname);
    if (names.size === names.add(name).size)
      throw new ColonnadeError('42701', `column name "${name}" specified more than once`);
    const type = typeOf(present(typeName));
    return { name, expression: fieldOfRecord(builderFor(scope.context.environment), record, name, type) };
  });
}
