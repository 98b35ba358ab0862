import { BOOLEAN, type Collation, outputParameters, type Routine, type RoutineType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { call } from '../../functions/constructors.ts';
import { and, canCoerce, coerce, isNull, lacksLength, literal, or, raise } from '../../functions/index.ts';
import { baseName, sameBase } from '../../functions/types/categories.ts';
import type { DeclaredType } from '../../parse/defined-types.ts';
import type { Expression } from '../../plan/expression.ts';
import { checkedAs } from '../field-rules.ts';
import type { Scope } from '../scope.ts';

/** A function, with an argument of the right type for each of its input parameters. */
export interface Invocation {
  readonly routine: Routine;
  readonly args: readonly Expression[];
  /** That of the arguments together. Each parameter has it, and so has the result. */
  readonly collation?: Collation | undefined;
  resolve(type: RoutineType): DeclaredType;
}

export type Output = DeclaredType & { readonly name: string };

/** The columns of its result, if that is a row of known columns. */
export function rowOutputs({ routine, resolve }: Invocation): Output[] | undefined {
  const outputs = outputParameters(routine);
  if (outputs.length < 2) return undefined;
  return outputs.map((output, at) => ({ ...resolve(output), name: output.name ?? `column${at + 1}` }));
}

/** A decimal keeps its scale and a `char` its length, as they do in PostgreSQL's values. */
export function asType(value: Expression, { type, domain }: DeclaredType, scope: Scope): Expression {
  const isBare = !domain && (type.kind === 'numeric' || lacksLength(type));
  const isKept = isBare && sameBase(value.type, type);
  const converted = isKept ? value : coerce(value, type, 'assignment', scope.context.environment);
  return checkedAs({ type: converted.type, domain }, converted, scope);
}

export function mismatch({ name }: Routine, detail: string): ColonnadeError {
  return new ColonnadeError('42P13', `return type mismatch in function ${name}`, { detail });
}

export function asResult(routine: Routine, value: Expression, wanted: DeclaredType, scope: Scope): Expression {
  if (canCoerce(value.type, wanted.type, 'assignment')) return asType(value, wanted, scope);
  throw mismatch(routine, `Its body returns ${baseName(value.type)} instead of ${baseName(wanted.type)}.`);
}

/** True where a STRICT function is not called. */
export const isSkipped = ({ strict }: Routine, args: readonly Expression[]): Expression =>
  or(strict ? args.map(isNull) : []);

/** Stands for a call in a definition, which must not need the body: that may name tables that come later. */
export function unexpanded({ routine, args }: Invocation, { type }: DeclaredType): Expression {
  const failure = raise('0A000', `function ${routine.name} (${routine.id}) cannot be called here`, type);
  const isUsed = and([raise('0A000', `function ${routine.name} cannot be called here`, BOOLEAN), ...args.map(isNull)]);
  return call('case', [isUsed, literal(type, null), failure], type);
}
