import { descriptionOf, inputParameters, type Routine, type RoutineType, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Parameter, Pseudotype } from '../../functions/signature.ts';
import { arrayOf, baseName, baseType, elementOf, sameBase } from '../../functions/types/categories.ts';
import type { DeclaredType } from '../../parse/defined-types.ts';
import type { Expression } from '../../plan/expression.ts';

/** Each is matched as one of the function table's. What more it demands is checked afterwards. */
export const POLYMORPHIC_TYPES: ReadonlyMap<string, { readonly oid: number; readonly like: Pseudotype }> = new Map([
  ['anyelement', { oid: 2283, like: 'anyelement' }],
  ['anynonarray', { oid: 2776, like: 'anyelement' }],
  ['anyenum', { oid: 3500, like: 'anyelement' }],
  ['anyarray', { oid: 2277, like: 'anyarray' }],
  ['anyrange', { oid: 3831, like: 'anyrange' }],
  ['anycompatible', { oid: 5077, like: 'anyelement' }],
  ['anycompatiblenonarray', { oid: 5079, like: 'anyelement' }],
  ['anycompatiblearray', { oid: 5078, like: 'anyarray' }],
]);

export const parameterOf = ({ type, pseudo = '' }: RoutineType): Parameter =>
  POLYMORPHIC_TYPES.get(pseudo)?.like ?? type;

export const withoutModifier = (type: SqlType): SqlType =>
  elementOf(type).domain || type.domain ? type : baseType(type);

/** Gives what each of the function's types is in a call with these arguments. */
export function resolverOfTypes(routine: Routine, args: readonly Expression[]): (type: RoutineType) => DeclaredType {
  const inputs = inputParameters(routine);
  const typeFor = (like: Pseudotype): SqlType | undefined =>
    args[inputs.findIndex((input) => parameterOf(input) === like)]?.type;
  const [array, range] = [typeFor('anyarray'), typeFor('anyrange')];
  const element = typeFor('anyelement') ?? (array && elementOf(array)) ?? (range && descriptionOf(range).subtype);
  return (declared) => {
    const like = parameterOf(declared);
    if (typeof like !== 'string') return declared.domain ? { type: like, domain: declared.domain } : { type: like };
    const own = withoutModifier(present(like === 'anyrange' ? range : element));
    return { type: like === 'anyarray' ? arrayOf(own) : own };
  };
}

/** Only the arguments of `anycompatible` and its kin may have been converted to a common type. */
export function checkPolymorphic(
  routine: Routine,
  written: readonly (Expression | undefined)[],
  matched: readonly Expression[],
): void {
  const pairs = inputParameters(routine).flatMap(({ pseudo, mode }, at) => {
    const { type } = present(matched[at]);
    const was = written[at]?.type ?? type;
    const level = (own: SqlType): SqlType => (mode === 'variadic' ? elementOf(own) : own);
    return pseudo ? [{ pseudo, type: level(type), was: level(was) }] : [];
  });
  const exact = pairs.filter(({ pseudo }) => !pseudo.startsWith('anycompatible'));
  if (exact.length > 0 && exact.every(({ was }) => was.kind === 'unknown'))
    throw new ColonnadeError('42804', 'could not determine polymorphic type because input has type unknown');
  const unfit =
    exact.some(({ was, type }) => was.kind !== 'unknown' && !sameBase(was, type)) ||
    pairs.some(({ pseudo, type }) =>
      pseudo === 'anyenum' ? type.kind !== 'enum' : /nonarray/.test(pseudo) && type.kind === 'array',
    );
  if (!unfit) return;
  const types = written.flatMap((arg) => (arg ? baseName(arg.type) : []));
  throw new ColonnadeError('42883', `function ${routine.name}(${types.join(', ')}) does not exist`);
}
