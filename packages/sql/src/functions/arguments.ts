import { type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { coerce } from './coerce.ts';
import { asDecimalLiteral } from './constructors.ts';
import type { Environment } from './environment.ts';
import { elementTypes } from './overloads.ts';
import { isPolymorphic, type Parameter, parameterAt, type Signature } from './signature.ts';
import { arrayOf, baseType, isString } from './types/categories.ts';
import { commonType, commonTypeOf } from './types/common-type.ts';
import { sizeOf, typeOfSize } from './types/decimal-size.ts';

/** The one type of a call's `anyelement`s and of the elements of its `anyarray`s. */
function elementType(signature: Signature, args: readonly Expression[]): SqlType {
  const polymorphic = args.filter((_, at) => isPolymorphic(parameterAt(signature, at)));
  if (!signature.parameters.includes('anyarray')) return commonTypeOf(polymorphic, signature.name);
  const types = elementTypes(
    signature,
    args.map((arg) => arg.type),
  );
  if (types.length === 1 && types[0]?.kind === 'unknown') {
    throw new ColonnadeError('42804', 'could not determine polymorphic type because input has type unknown');
  }
  const type = commonType(types, signature.name);
  return types.some(({ kind }) => kind === 'unknown') ? baseType(type) : type;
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
    if (isPolymorphic(parameter)) {
      return coerce(arg, concrete(parameter), 'implicit', environment);
    }
    return arg.type.kind === 'unknown' ? coerce(arg, TEXT, 'implicit', environment) : arg;
  });
  return { args, type: concrete(signature.returns) };
}
