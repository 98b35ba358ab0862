// Which of the functions that users have defined a call means, if any.

import { inputParameters, type Routine, type RoutineType } from '@colonnade/catalog';
import { ColonnadeError, hasCode, present } from '@colonnade/protocol';
import type { FuncCall } from 'libpg-query';
import { aggregateOverloadsOf, elementOf } from '../../functions/index.ts';
import { type Callee, matchCall, placeArguments, type WrittenArguments } from '../../functions/match-call.ts';
import type { Parameter } from '../../functions/signature.ts';
import { overloadsOf } from '../../functions/table.ts';
import { collationAmong, recollated } from '../../functions/types/collation.ts';
import { tableNameOfParts } from '../../parse/names.ts';
import { stringsOf } from '../../parse/tree.ts';
import { type Expression, implicitCollation } from '../../plan/expression.ts';
import { postgresOverloadsOf } from '../../postgres/lacking.ts';
import { bindArguments } from '../expressions/calls.ts';
import type { Scope } from '../scope.ts';
import { bindParameterDefault } from './body.ts';
import { asType, type Invocation } from './invocation.ts';
import { checkPolymorphic, parameterOf, resolverOfTypes } from './polymorphic.ts';

type Candidate = Callee & { readonly routine?: Routine };

export function candidatesFor(call: FuncCall, { context }: Scope): Candidate[] {
  const names = stringsOf(call.funcname);
  const found = names.length > 3 ? undefined : context.types?.functions?.named(tableNameOfParts(names));
  return (found ?? []).map(({ routine, rank }) => ({ ...calleeOf(routine), routine, rank }));
}

/** Undefined if it means a built-in function. */
export function chooseRoutine(call: FuncCall, candidates: readonly Candidate[], scope: Scope): Invocation | undefined {
  if (candidates.length === 0) return undefined;
  const names = stringsOf(call.funcname);
  const name = names.join('.');
  const written = bindArguments(call, scope);
  if (names.length === 1 && isBuiltinCall(name, candidates, written)) return undefined;
  const defaultOf = ({ routine }: Candidate, place: number): Expression =>
    bindParameterDefault(present(inputParameters(present(routine))[place]), scope);
  const matched = matchCall(name, candidates, written, defaultOf, scope.context.environment);
  const routine = present(matched.callee.routine);
  const placed = placeArguments(name, [matched.callee], written).args;
  checkPolymorphic(routine, placed, matched.args);
  scope.context.types?.functions?.onChosen?.(tableNameOfParts(names), routine.id);
  scope.context.onName?.({ kind: 'function', tree: call, id: routine.id }, scope.text);
  return invocationOf(routine, matched.args, scope, placed);
}

/** `given` has an argument for each input parameter. */
export function invocationOf(
  routine: Routine,
  given: readonly Expression[],
  scope: Scope,
  unconverted: readonly (Expression | undefined)[] = given,
): Invocation {
  const resolve = resolverOfTypes(routine, given);
  const collation = collationAmong(unconverted.flatMap((arg) => arg?.type ?? []));
  const convert = (parameter: RoutineType, at: number): Expression =>
    recollated(asType(present(given[at]), resolve(parameter), scope), implicitCollation(collation));
  return { routine, args: inputParameters(routine).map(convert), collation, resolve };
}

function isBuiltinCall(name: string, candidates: readonly Candidate[], written: WrittenArguments): boolean {
  const own = [...overloadsOf(name).filter(({ internal }) => !internal), ...aggregateOverloadsOf(name)];
  // Those that we lack count too, so that no call silently means another function than in PostgreSQL.
  const builtins = [...own, ...postgresOverloadsOf(name).map((overload) => ({ ...overload, rank: 0.5 }))];
  if (builtins.length === 0) return false;
  try {
    placeArguments(name, candidates, written);
  } catch (error) {
    if (hasCode(error, '42883', '0A000')) return true;
    if (!(error instanceof ColonnadeError)) throw error;
  }
  return !placeArguments<Candidate>(name, [...builtins, ...candidates], written).callee.routine;
}

function calleeOf(routine: Routine): Callee {
  const inputs = inputParameters(routine);
  const element = (whole: Parameter): Parameter => (typeof whole === 'string' ? 'anyelement' : elementOf(whole));
  return {
    signature: routine.name,
    name: routine.name,
    parameters: inputs.map((input) => (input.mode === 'variadic' ? element(parameterOf(input)) : parameterOf(input))),
    variadic: inputs.at(-1)?.mode === 'variadic',
    returns: routine.returns.type,
    returnsSet: routine.returnsSet,
    names: inputs.map(({ name }) => name),
    optional: inputs.filter((input) => input.default).length,
  };
}
