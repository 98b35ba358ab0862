import { BOOLEAN, isAsciiCollation, localeOfCollation, type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { Call, Expression } from '../plan/expression.ts';
import { fitArguments } from './arguments.ts';
import { coerceWith } from './coerce.ts';
import { comparableWithArray, compare, comparedAs } from './comparison.ts';
import { and, call, literal, not, or, textLiteral } from './constructors.ts';
import type { Builder, Definition } from './definition.ts';
import type { Environment } from './environment.ts';
import { folded } from './fold.ts';
import { flattened } from './library/array-parts.ts';
import { callOnCitext, operatorOn } from './library/citext.ts';
import { COMPARISON_OPERATORS } from './library/comparisons.ts';
import { PATTERN_OPERATORS, withPadding } from './library/patterns.ts';
import { chooseOverload } from './overloads.ts';
import { parameterAt } from './signature.ts';
import { SYNTAX_FORMS } from './syntax-forms.ts';
import { overloadsOf } from './table.ts';
import { arrayOf, baseType } from './types/categories.ts';
import {
  collated,
  collationAmong,
  collationInUse,
  collationOf,
  underCollation,
  withoutCollate,
} from './types/collation.ts';
import type { CoercionContext } from './types/conversions.ts';
import { sessionZoneName } from './values/time-zone.ts';
import { areCrowded, isRepeatable } from './wide-comparison.ts';

const MAX_ARGUMENTS = 100;

/** The call of the function, or of its twin for the collation. */
function callUnder(definition: Definition, args: Expression[], type: SqlType, environment: Environment): Call {
  const { key, asciiKey, localeKey } = definition;
  if (!asciiKey) return call(key, args, type);
  const collation = collationInUse(environment.collation, environment);
  const language = localeOfCollation(collation)?.split('-')[0];
  if (language && localeKey) return call(localeKey, [...args, textLiteral(language)], type);
  return call(isAsciiCollation(collation) ? asciiKey : key, args, type);
}

function apply(
  name: string,
  overloads: readonly Definition[],
  given: readonly Expression[],
  environment: Environment,
): Expression {
  const definition = chooseOverload(
    name,
    overloads,
    given.map((arg) => arg.type),
  );
  if (definition.takesUnknown && definition.expand) return definition.expand(builderFor(environment), ...given);
  const { args: fitted, type } = fitArguments(definition, given, builderFor(environment));
  if (definition.expand) return definition.expand(builderFor(environment), ...fitted);
  const args = fitted.map((arg, at) =>
    arg.type.kind === 'array' && typeof parameterAt(definition, at) !== 'string' && !definition.takesShapes
      ? flattened(arg)
      : arg,
  );
  const zone = definition.zoned ? [textLiteral(sessionZoneName(environment.timeZone))] : [];
  return folded(callUnder(definition, [...args, ...zone], definition.type?.(...args) ?? type, environment));
}

function resolve(
  name: string,
  overloads: readonly Definition[],
  args: readonly Expression[],
  environment: Environment,
): Expression {
  if (COMPARISON_OPERATORS.includes(name) || name === 'is not distinct from') {
    if (args.length === 2) return compare(name, args, builderFor(environment));
  }
  const caseless = args.some(({ type }) => type.kind === 'citext') && callOnCitext(builderFor(environment), name, args);
  if (caseless) return caseless;
  return SYNTAX_FORMS.get(name)?.(args, builderFor(environment)) ?? apply(name, overloads, args, environment);
}

export function builderFor(environment: Environment): Builder {
  return {
    environment,
    call: (name, ...args) => resolve(name, overloadsOf(name), args, environment),
    cast: (expression, type) => coerce(expression, type, 'explicit', environment),
  };
}

export function coerce(from: Expression, to: SqlType, context: CoercionContext, environment: Environment): Expression {
  return collated(coerceWith(from, to, context, builderFor(environment)), collationOf(from.type));
}

export function resolveFunction(name: string, args: readonly Expression[], environment: Environment): Expression {
  if (args.length > MAX_ARGUMENTS && !SYNTAX_FORMS.has(name)) {
    throw new ColonnadeError('54023', `cannot pass more than ${MAX_ARGUMENTS} arguments to a function`);
  }
  const overloads = overloadsOf(name).filter((overload) => !overload.internal);
  const collation = collationAmong(args.map(({ type }) => type));
  if (!collation) return resolve(name, overloads, args, environment);
  const within = underCollation(environment, collation);
  return collated(resolve(name, overloads, args.map(withoutCollate), within), collation);
}

export function resolveArrayComparison(
  operator: string,
  quantifier: 'any' | 'all',
  left: Expression,
  right: Expression,
  outer: Environment,
): Expression {
  const environment = underCollation(outer, collationAmong([left.type, right.type]));
  const key = `${operatorOn(operator, left)} ${quantifier}`;
  if (PATTERN_OPERATORS.includes(operator)) {
    const build = builderFor(environment);
    // The operator itself refuses what is not text.
    build.call(operator, left, literal(TEXT, null));
    const text = coerce(withPadding(build, left), TEXT, 'implicit', environment);
    const args = [text, coerce(right, arrayOf(TEXT), 'implicit', environment)];
    return callUnder(present(overloadsOf(key)[0]), args, BOOLEAN, environment);
  }
  if (!COMPARISON_OPERATORS.includes(operator)) throw unsupported(`${operator} with ${quantifier.toUpperCase()}`);
  const element = left.type.kind === 'unknown' ? TEXT : baseType(left.type);
  const array = right.type.kind === 'unknown' ? coerce(right, arrayOf(element), 'implicit', environment) : right;
  const items = array.kind === 'call' && array.name === 'array' ? array.args : [];
  if (items.length > 0 && key !== '= any' && key !== '<> all' && areCrowded([left, ...items]) && isRepeatable(left))
    return (quantifier === 'any' ? or : and)(
      items.map((item) => compare(operator, [left, item], builderFor(environment))),
    );
  const args = comparableWithArray(operator, left, array, builderFor(environment));
  const list = present(args[1]);
  if (list.kind === 'call' && list.name === 'array' && list.args.length > 0 && (key === '= any' || key === '<> all')) {
    const member = compare('in', [left, ...list.args], builderFor(environment));
    return quantifier === 'any' ? member : not(member);
  }
  return call(
    key,
    args.map((arg) => comparedAs(arg, operator, environment)),
    BOOLEAN,
  );
}
