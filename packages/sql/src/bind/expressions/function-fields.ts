import { ColonnadeError } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { builderFor } from '../../functions/resolve.ts';
import { ROW_FUNCTIONS } from '../../functions/row-functions.ts';
import { bodyIf, builtinName, refuseClauses } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { deferSet, refuseAggregateSyntax } from './calls.ts';
import { bindAll } from './expression.ts';

/** As in `(jsonb_each(body)).key`. Nothing if the node is no call of a function that has such columns. */
export function bindFunctionField(node: Node | undefined, field: string, scope: Scope): Expression | undefined {
  const call = bodyIf(node, 'FuncCall');
  const name = builtinName(call?.funcname);
  const found = ROW_FUNCTIONS.get(name);
  if (!call || !found?.columns) return undefined;
  refuseAggregateSyntax(name, call);
  refuseClauses({ VARIADIC: call.func_variadic });
  const build = builderFor(scope.context.environment);
  const document = deferSet(name, build.call(found.documents, ...bindAll(call.args, scope)), scope);
  const column = Object.entries(found.columns(build, document)).find(([own]) => own === field);
  if (!column) throw new ColonnadeError('42703', `could not identify column "${field}" in record data type`);
  return column[1];
}
