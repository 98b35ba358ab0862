import { type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Environment } from '../bind/context.ts';
import type { Expression } from '../plan/expression.ts';
import { coerce } from './coerce.ts';
import { asDecimalLiteral } from './constructors.ts';
import { type Parameter, parameterAt, type Signature } from './signature.ts';
import { arrayOf, baseType, elementOf, isString } from './types/categories.ts';
import { commonType, commonTypeOf } from './types/common-type.ts';
import { sizeOf, typeOfSize } from './types/decimal-size.ts';

/** The one type of a call's `anyelement`s and of the elements of its `anyarray`s. */
function elementType(signature: Signature, args: readonly Expression[]): SqlType {
  const given = (kind: Parameter): Expression[] => args.filter((_, at) => parameterAt(signature, at) === kind);
  const [arrays, elements] = [given('anyarray'), given('anyelement')];
  if (arrays.length === 0) return commonTypeOf(elements, signature.name);
  const all = [...arrays, ...elements];
  if (all.length === 1 && all[0]?.type.kind === 'unknown') {
    throw new ColonnadeError('42804', 'could not determine polymorphic type because input has type unknown');
  }
  const type = commonType(
    [...arrays.map((arg) => elementOf(arg.type)), ...elements.map((arg) => arg.type)],
    signature.name,
  );
  return all.some((arg) => arg.type.kind === 'unknown') ? baseType(type) : type;
}

function convert(arg: Expression, to: SqlType, environment: Environment): Expression {
  if (arg.type.kind === to.kind && to.kind !== 'array') return arg;
  if (to.kind === 'text' && isString(arg.type)) return arg;
  if (to.kind !== 'numeric') return coerce(arg, to, 'implicit', environment);
  const narrowed = asDecimalLiteral(arg);
  return coerce(narrowed, typeOfSize(sizeOf(narrowed.type)), 'implicit', environment);
}

/** Brings the arguments to the types of the chosen overload, and gives its declared result type. */
export function fitArguments(
  signature: Signature,
  given: readonly Expression[],
  environment: Environment,
): { args: Expression[]; type: SqlType } {
  const element = elementType(signature, given);
  const concrete = (parameter: Parameter): SqlType =>
    parameter === 'anyarray' ? arrayOf(element) : typeof parameter === 'string' ? element : parameter;
  const args = given.map((arg, position) => {
    const parameter = parameterAt(signature, position);
    if (typeof parameter !== 'string') return convert(arg, parameter, environment);
    if (parameter === 'anyelement' || parameter === 'anyarray') {
      return coerce(arg, concrete(parameter), 'implicit', environment);
    }
    return arg.type.kind === 'unknown' ? coerce(arg, TEXT, 'implicit', environment) : arg;
  });
  return { args, type: concrete(signature.returns) };
}
