import { descriptionOf, type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { coerceWith } from './coerce.ts';
import { asDecimalLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import { elementTypes } from './overloads.ts';
import { isPolymorphic, type Parameter, parameterAt, type Signature } from './signature.ts';
import { arrayOf, baseType, isString } from './types/categories.ts';
import { commonType, commonTypeOf } from './types/common-type.ts';
import { sizeOf, typeOfSize } from './types/decimal-size.ts';

const undetermined = (): ColonnadeError =>
  new ColonnadeError('42804', 'could not determine polymorphic type because input has type unknown');

/** The type of a call's `anyrange`s, if it has any. */
function rangeType({ parameters }: Signature, args: readonly Expression[]): SqlType | undefined {
  if (!parameters.includes('anyrange')) return undefined;
  const range = args.find(({ type }, at) => parameters[at] === 'anyrange' && type.kind !== 'unknown');
  if (!range) throw undetermined();
  return baseType(range.type);
}

/** The one type of a call's `anyelement`s and of the elements of its `anyarray`s. */
function elementType(signature: Signature, args: readonly Expression[]): SqlType {
  const polymorphic = args.filter((_, at) => isPolymorphic(parameterAt(signature, at)));
  if (!signature.parameters.includes('anyarray')) return commonTypeOf(polymorphic, signature.name);
  const types = elementTypes(
    signature,
    args.map((arg) => arg.type),
  );
  if (types.length === 1 && types[0]?.kind === 'unknown') throw undetermined();
  const type = commonType(types, signature.name);
  return types.some(({ kind }) => kind === 'unknown') ? baseType(type) : type;
}

function convert(arg: Expression, to: SqlType, build: Builder): Expression {
  if (arg.type.kind === to.kind && to.kind !== 'array') return arg;
  if (to.kind === 'text' && isString(arg.type)) return arg;
  if (to.kind !== 'numeric') return coerceWith(arg, to, 'implicit', build);
  const narrowed = asDecimalLiteral(arg);
  return coerceWith(narrowed, typeOfSize(sizeOf(narrowed.type)), 'implicit', build);
}

/** Brings the arguments to the types of the chosen overload, and gives its declared result type. */
export function fitArguments(
  signature: Signature,
  given: readonly Expression[],
  build: Builder,
): { args: Expression[]; type: SqlType } {
  const range = rangeType(signature, given);
  const element = (range && descriptionOf(range).subtype) ?? elementType(signature, given);
  const concrete = (parameter: Parameter): SqlType => {
    if (range && parameter === 'anyrange') return range;
    return parameter === 'anyarray' ? arrayOf(element) : typeof parameter === 'string' ? element : parameter;
  };
  const args = given.map((arg, position) => {
    const parameter = parameterAt(signature, position);
    if (typeof parameter !== 'string') return convert(arg, parameter, build);
    if (isPolymorphic(parameter)) {
      return coerceWith(arg, concrete(parameter), 'implicit', build);
    }
    return arg.type.kind === 'unknown' ? coerceWith(arg, TEXT, 'implicit', build) : arg;
  });
  return { args, type: concrete(signature.returns) };
}
