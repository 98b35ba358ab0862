import { fieldsOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { FuncCall, MinMaxExpr, Node, SQLValueFunction } from 'libpg-query';
import {
  coerce,
  functionKind,
  isInteger,
  isNull,
  not,
  placeNamedArguments,
  resolveFunction,
  resolveVariadic,
  type WrittenArguments,
} from '../../functions/index.ts';
import { fieldAt, onlyIf } from '../../functions/rows/values.ts';
import { definitionOf } from '../../functions/table.ts';
import { bodiesOf, builtinName, refuseClauses } from '../../parse/tree.ts';
import { typeNamed } from '../../parse/types.ts';
import type { Call, Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import { isPostgresType } from '../../postgres/lacking.ts';
import { isDeclared } from '../declared-types.ts';
import type { Scope } from '../scope.ts';
import { valueFunctionName } from '../select/column-name.ts';
import { isOneOf, keyOf } from '../terms.ts';
import { bindAggregate } from './aggregates.ts';
import { checkAllowed } from './deferred.ts';
import { bindAll, bindExpression } from './expression.ts';
import { bindHypothetical, isHypothetical } from './hypothetical.ts';
import { bindRowCall, isRowFunction } from './row-calls.ts';
import { bindSequenceCall } from './sequences.ts';
import { bindWindowCall } from './windows.ts';

export function bindCall(call: FuncCall, scope: Scope): Expression {
  const name = builtinName(call.funcname);
  if (isRowFunction(call)) return bindRowValueCall(name, call, scope);
  const kind = functionKind(name);
  refuseClauses({
    [`VARIADIC in a call of ${name}`]: call.func_variadic && (kind === 'aggregate' || kind === 'window'),
  });
  if (isHypothetical(name, call)) return bindHypothetical(name, call, scope);
  if (kind === 'window' || (kind === 'aggregate' && call.over)) return bindWindowCall(name, call, scope);
  if (kind === 'aggregate') return bindAggregate(name, call, scope);
  const onSequence = bindSequenceCall(name, call, scope);
  if (onSequence) {
    refuseAggregateSyntax(name, call);
    return onSequence;
  }
  const args = placeNamedArguments(name, bindArguments(call, scope));
  const { environment } = scope.context;
  const [row] = kind === undefined && args.length === 1 ? args : [];
  // A field's name is also a function of its row, and a type's name one that casts anything else to it.
  const position = row?.type.kind === 'row' ? fieldsOf(row.type).findIndex((field) => field.name === name) : -1;
  if (row && position >= 0) return fieldAt(row, position);
  const type = row && row.type.kind !== 'row' ? typeNamed(name) : undefined;
  refuseClauses({ [`type "${name}"`]: row && !typeNamed(name) && isPostgresType(name) });
  const result = type
    ? coerce(present(args[0]), type, 'explicit', environment)
    : (call.func_variadic ? resolveVariadic : resolveFunction)(name, args, environment);
  if (name === 'scale') refuseUnknownScale(present(call.args?.[0]), present(args[0]));
  refuseAggregateSyntax(name, call);
  // Its constant is given once for each value of a set.
  if (name === 'pg_typeof' && someTerm(present(args[0]), isOneOf(scope.level.sets.uses)))
    return resolveFunction('case', [isNull(present(args[0])), result, result], environment);
  return kind === 'set' ? deferSet(name, result, scope) : result;
}

function bindRowValueCall(name: string, call: FuncCall, scope: Scope): Expression {
  refuseAggregateSyntax(name, call);
  const { made, rowOf } = bindRowCall(call, undefined, scope);
  if (made.kind !== 'call' || !definitionOf(made).returnsSet) return rowOf(made);
  // Beside a longer set it ends in NULLs.
  const value = deferSet(name, made, scope);
  return made.type.kind === 'row' ? rowOf(value) : onlyIf(not(isNull(value)), rowOf(value));
}

/** The column that will hold the set's values. */
export function deferSet(name: string, set: Expression, scope: Scope): Expression {
  checkAllowed('sets', scope);
  return scope.level.sets.add(keyOf(set), set as Call, () => scope.context.newColumn(name, set.type));
}

/** Here a scale belongs to a type, and in PostgreSQL to a value. They agree where the user has written it. */
function refuseUnknownScale(node: Node, value: Expression): void {
  const isWritten = 'A_Const' in node || 'TypeCast' in node || isDeclared(value);
  const isKnown = isInteger(value.type) || (value.type.kind === 'decimal' && isWritten);
  refuseClauses({ 'scale of other than a constant, a column or a cast of numeric(p,s)': !isKnown });
}

export function bindArguments({ args = [], func_variadic }: FuncCall, scope: Scope): WrittenArguments {
  const positional = args.filter((node) => !('NamedArgExpr' in node));
  if (positional.some((node, index) => node !== args[index])) {
    throw new ColonnadeError('42601', 'positional argument cannot follow named argument');
  }
  const named = bodiesOf(args.slice(positional.length), 'NamedArgExpr').map((argument) => ({
    name: present(argument.name),
    value: bindExpression(argument.arg, scope),
  }));
  return { positional: bindAll(positional, scope), named, variadic: func_variadic === true };
}

export function bindMinMax({ op, args }: MinMaxExpr, scope: Scope): Expression {
  return resolveFunction(op === 'IS_GREATEST' ? 'greatest' : 'least', bindAll(args, scope), scope.context.environment);
}

export function bindValueFunction(tree: SQLValueFunction, { context: { environment } }: Scope): Expression {
  const value = resolveFunction(valueFunctionName(tree), [], environment);
  const { kind } = value.type;
  if (
    !tree.op?.endsWith('_N') ||
    (kind !== 'time' && kind !== 'timetz' && kind !== 'timestamp' && kind !== 'timestamptz')
  )
    return value;
  return coerce(value, { kind, precision: Math.min(tree.typmod ?? 0, 6) }, 'explicit', environment);
}

export function refuseAggregateSyntax(name: string, call: FuncCall): void {
  const clauses = {
    [`${name}(*)`]: call.agg_star,
    DISTINCT: call.agg_distinct,
    'WITHIN GROUP': call.agg_within_group,
    'ORDER BY': call.agg_order,
    FILTER: call.agg_filter,
    OVER: call.over,
  };
  const [said] = Object.entries(clauses).find(([, clause]) => clause) ?? [];
  if (said) throw new ColonnadeError('42809', `${said} specified, but ${name} is not an aggregate function`);
}
