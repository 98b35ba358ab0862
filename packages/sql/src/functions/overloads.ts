import { descriptionOf, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { isPostgresFunction, postgresOverloadsOf } from '../postgres/lacking.ts';
import { isOperatorName, type Parameter, parameterAt, type Signature } from './signature.ts';
import { baseName, categoryOf, elementOf, isPreferred, sameBase } from './types/categories.ts';
import { areCompatible } from './types/common-type.ts';
import { canCoerce } from './types/conversions.ts';

const isKnown = (type: SqlType): boolean => type.kind !== 'unknown';
const isOpaque = (type: SqlType): boolean => descriptionOf(type).opaque === true;
const categoryOfParameter = (parameter: Parameter): string =>
  typeof parameter === 'string' ? 'pseudo' : categoryOf(parameter);

function takes(parameter: Parameter, type: SqlType): boolean {
  if (typeof parameter !== 'string') return canCoerce(type, parameter, 'implicit');
  if (parameter === 'any' || !isKnown(type)) return true;
  if (parameter === 'anyrange') return descriptionOf(type).subtype !== undefined;
  return parameter === 'anyarray' ? type.kind === 'array' : parameter === 'anyelement' || type.kind !== 'array';
}

function hasRoomFor({ parameters, variadic }: Signature, types: readonly SqlType[]): boolean {
  return variadic ? types.length >= parameters.length : types.length === parameters.length;
}

export function accepts(candidate: Signature, types: readonly SqlType[]): boolean {
  const { parameters } = candidate;
  if (!hasRoomFor(candidate, types)) return false;
  if (!types.every((type, position) => takes(parameterAt(candidate, position), type))) return false;
  const [first, ...others] = elementTypes(candidate, types).filter(isKnown);
  const agree = parameters.includes('anyrange') ? sameBase : areCompatible;
  return first === undefined || others.every((type) => agree(first, type));
}

/** The types of the `anyelement`s, of the elements of the `anyarray`s, and of the bounds of the `anyrange`s. */
export function elementTypes(candidate: Signature, types: readonly SqlType[]): SqlType[] {
  if (candidate.parameters.every((parameter) => typeof parameter !== 'string')) return [];
  return types.flatMap((type, position) => {
    const parameter = parameterAt(candidate, position);
    if (parameter === 'anyrange') return [descriptionOf(type).subtype ?? type];
    return parameter === 'anyelement' ? [type] : parameter === 'anyarray' ? [elementOf(type)] : [];
  });
}

function isExactly(parameter: Parameter, type: SqlType): boolean {
  return typeof parameter !== 'string' && sameBase(parameter, type);
}

function isPreferredFor(parameter: Parameter, type: SqlType): boolean {
  return typeof parameter !== 'string' && isPreferred(parameter) && categoryOf(parameter) === categoryOf(type);
}

function keepBest<S extends Signature>(
  candidates: readonly S[],
  types: readonly SqlType[],
  counts: (parameter: Parameter, type: SqlType) => boolean,
): readonly S[] {
  const scores = candidates.map(
    (candidate) => types.filter((type, position) => counts(parameterAt(candidate, position), type)).length,
  );
  return candidates.filter((_, index) => scores[index] === Math.max(...scores));
}

/** An untyped argument leans to text, or else to the preferred type of the one category that is on offer. */
function settleUnknowns<S extends Signature>(candidates: readonly S[], types: readonly SqlType[]): readonly S[] {
  let kept = candidates;
  for (const [position, type] of types.entries()) {
    if (isKnown(type)) continue;
    const categories = new Set(candidates.map((candidate) => categoryOfParameter(parameterAt(candidate, position))));
    if (categories.size > 1 && !categories.has('S')) return candidates;
    const category = categories.size > 1 ? 'S' : [...categories][0];
    kept = kept.filter((candidate) => categoryOfParameter(parameterAt(candidate, position)) === category);
    const preferred = kept.filter((candidate) => {
      const parameter = parameterAt(candidate, position);
      return typeof parameter !== 'string' && isPreferred(parameter);
    });
    if (preferred.length > 0) kept = preferred;
  }
  return kept.length > 0 ? kept : candidates;
}

/** The types, if the untyped arguments were like the others. */
function assumeAlike(types: readonly SqlType[]): readonly SqlType[] {
  const [first, ...others] = types.filter(isKnown);
  return first && others.every((type) => sameBase(type, first)) ? types.map(() => first) : types;
}

function written(name: string, types: readonly SqlType[]): string {
  const names = types.map(baseName);
  return isOperatorName(name) ? [...names.slice(0, -1), name, names.at(-1)].join(' ') : `${name}(${names.join(', ')})`;
}

function refusal(name: string, types: readonly SqlType[]): ColonnadeError {
  return unsupported(`${isOperatorName(name) ? 'operator' : 'function'} ${written(name, types)}`);
}

export function noSuchOverload(name: string, types: readonly SqlType[], ambiguous = false): ColonnadeError {
  const problem = ambiguous ? 'is not unique' : 'does not exist';
  const call = written(name, types);
  if (types.some(isOpaque) && isPostgresFunction(name)) return refusal(name, types);
  if (!ambiguous && postgresOverloadsOf(name).some((candidate) => accepts(candidate, types)))
    return refusal(name, types);
  const message = isOperatorName(name) ? `operator ${problem}: ${call}` : `function ${call} ${problem}`;
  return new ColonnadeError(ambiguous ? '42725' : '42883', message, {
    hint: 'You might need to add explicit type casts.',
  });
}

/** Follows the steps of "Type Conversion" in PostgreSQL's manual. */
export function chooseOverload<S extends Signature>(
  name: string,
  overloads: readonly S[],
  types: readonly SqlType[],
): S {
  const assumed = isOperatorName(name) ? assumeAlike(types) : types;
  if (overloads.length === 0 && isPostgresFunction(name)) throw refusal(name, types);
  // An opaque type may have an operator of its own, as `tsvector` has `||`.
  if (isOperatorName(name) && types.some(isOpaque) && types.every(({ kind }) => kind !== 'array'))
    throw refusal(name, types);
  const exact = overloads.find(
    (candidate) =>
      hasRoomFor(candidate, types) &&
      assumed.every((type, at) => isExactly(parameterAt(candidate, at), type)) &&
      accepts(candidate, types),
  );
  if (exact) return exact;
  let candidates: readonly S[] = overloads.filter((candidate) => accepts(candidate, types));
  if (candidates.length === 0) throw noSuchOverload(name, types);
  candidates = keepBest(candidates, types, isExactly);
  candidates = keepBest(candidates, types, (to, type) => isExactly(to, type) || isPreferredFor(to, type));
  candidates = settleUnknowns(candidates, types);
  if (candidates.length > 1) candidates = candidates.filter((candidate) => accepts(candidate, assumeAlike(types)));
  const [chosen, rival] = candidates;
  if (!chosen || rival) throw noSuchOverload(name, types, true);
  return chosen;
}
