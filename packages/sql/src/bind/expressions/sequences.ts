import type { A_Const, FuncCall, Node } from 'libpg-query';
import { isSequenceCall, resolveFunction, sequenceOid } from '../../functions/index.ts';
import { parseTableName } from '../../parse/names.ts';
import { bodyIf, builtinName } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';
import { bindAll } from './expression.ts';

/**
 * For a call that names its sequence by a constant. The name is looked up now, so stored SQL depends on that sequence, and
 * goes on meaning it under any other name.
 */
export function bindSequenceCall(name: string, { args = [] }: FuncCall, scope: Scope): Expression | undefined {
  if (name !== 'nextval' && name !== 'currval' && name !== 'setval') return undefined;
  const { types, environment } = scope.context;
  const constant = constantIn(args[0]);
  const written = constant?.sval?.sval;
  if (written === undefined || /^\d+$/.test(written) || !types?.sequence) return undefined;
  const id = types.sequence(parseTableName(written));
  const isCast = bodyIf(args[0], 'TypeCast') !== undefined;
  scope.context.onName?.({ kind: 'relation', location: constant?.location, isCast, id }, scope.text);
  const call = resolveFunction(name, [sequenceOid(id), ...bindAll(args.slice(1), scope)], environment);
  const isDefault = name === 'nextval' && scope.clause.name === 'DEFAULT expressions';
  return isDefault && isSequenceCall(call) ? { ...call, name: 'default nextval' } : call;
}

function constantIn(node: Node | undefined): A_Const | undefined {
  const cast = bodyIf(node, 'TypeCast');
  const constant = cast && builtinName(cast.typeName?.names) === 'regclass' ? cast.arg : node;
  return bodyIf(constant, 'A_Const');
}
