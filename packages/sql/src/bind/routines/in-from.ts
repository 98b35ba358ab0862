import { outputParameters } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall, Node, RangeFunction } from 'libpg-query';
import { TRUE } from '../../functions/index.ts';
import { stringsOf } from '../../parse/tree.ts';
import type { Branch } from '../../plan/plan.ts';
import { someTerm } from '../../plan/traverse.ts';
import { refuseAggregateSyntax } from '../expressions/calls.ts';
import { listedColumns } from '../expressions/row-calls.ts';
import { asWhole, spread } from '../from/row-functions.ts';
import { type Source, sourceOf } from '../from/source.ts';
import { ONE_ROW, project } from '../operators.ts';
import { inClause, outwards, type Scope } from '../scope.ts';
import { ranked } from '../select/windows.ts';
import { isOneOf } from '../terms.ts';
import { candidatesFor, chooseRoutine } from './choose.ts';
import { type Invocation, type Output, rowOutputs } from './invocation.ts';
import { inlineRows } from './rows.ts';
import { refuseVolatileQuery } from './substitute.ts';
import { inlineValue } from './value.ts';

/** A user's function that stands alone in FROM, with its column definition `list`. Undefined for any other. */
export function bindRoutineRows(
  call: FuncCall,
  list: readonly Node[],
  item: RangeFunction,
  outer: Scope,
): Source | undefined {
  const scope = inClause(outer, 'functions in FROM');
  const invocation = chooseRoutine(call, candidatesFor(call, scope), scope);
  if (!invocation || invocation.routine.body.kind === 'aggregate') return undefined;
  const { routine, args } = invocation;
  const name = present(stringsOf(call.funcname).at(-1));
  refuseAggregateSyntax(name, call);
  const outputs = columnsOfResult(invocation, list, scope);
  const only = {
    ...invocation.resolve(routine.returns),
    name: outputParameters(routine)[0]?.name ?? item.alias?.aliasname ?? name,
  };
  const rows =
    outputs || routine.returnsSet
      ? everyRow(invocation, outputs ?? [only], scope)
      : project(ONE_ROW, [{ name: only.name, expression: inlineValue(invocation, scope) }], scope.context);
  const isOuter = isOneOf(...[...outwards(scope)].map(({ level }) => level.reads));
  if (args.some((arg) => someTerm(arg, isOuter))) refuseVolatileQuery(name, rows.plan);
  const value = outputs ? undefined : present(rows.columns[0]);
  const given = value?.type.kind === 'row' ? project(rows.plan, spread(value, undefined), scope.context) : rows;
  const source = sourceOf(item.ordinality ? numbered(given, scope) : given, item.alias, { name });
  return !value || item.ordinality ? source : asWhole(source, value.type.kind === 'row' ? value.type : 'scalar');
}

/** One that returns no set gives one row, of NULLs if need be. */
function everyRow(invocation: Invocation, outputs: readonly Output[], scope: Scope): Branch {
  const { plan, columns } = inlineRows(invocation, outputs, scope);
  if (invocation.routine.returnsSet) return { plan, columns };
  return { plan: { kind: 'join', type: 'left', left: ONE_ROW, right: plan, condition: TRUE, lateral: false }, columns };
}

function numbered(rows: Branch, scope: Scope): Branch {
  const { plan, column } = ranked('row_number', rows.plan, [], [], scope);
  const fields = rows.columns.map((expression) => ({ name: expression.name, expression }));
  return project(plan, [...fields, { name: 'ordinality', expression: column }], scope.context);
}

/** Undefined if its result is no row. */
function columnsOfResult(invocation: Invocation, list: readonly Node[], scope: Scope): Output[] | undefined {
  const known = rowOutputs(invocation);
  const needsList = !known && invocation.routine.returns.pseudo === 'record';
  if (needsList !== list.length > 0)
    throw new ColonnadeError(
      '42601',
      `a column definition list is ${needsList ? 'required' : 'only allowed'} for functions returning "record"`,
    );
  if (!needsList) return known;
  return listedColumns(list, scope);
}
