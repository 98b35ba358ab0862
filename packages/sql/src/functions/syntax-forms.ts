import { BOOLEAN, descriptionOf, type SqlType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { coerceWith } from './coerce.ts';
import { comparable, compare } from './comparison.ts';
import { call, textLiteral } from './constructors.ts';
import type { Builder } from './definition.ts';
import { folded } from './fold.ts';
import {
  arrayOf,
  baseName,
  checkComparable,
  isDatetime,
  isFloat,
  isInteger,
  isString,
  lacksLength,
} from './types/categories.ts';
import { collationKey, orderingLocale, valueOfKey } from './types/collation-keys.ts';
import { commonTypeOf } from './types/common-type.ts';
import { sizeOf, typeOfSize } from './types/decimal-size.ts';
import { needsKey, refuseKeyed } from './types/keys.ts';
import { sessionZoneName } from './values/time-zone.ts';

type Form = (args: readonly Expression[], build: Builder) => Expression;

function unified(args: readonly Expression[], construct: string, build: Builder): [Expression[], SqlType] {
  const type = commonTypeOf(args, construct);
  return [args.map((arg) => coerceWith(arg, type, 'implicit', build)), type];
}

function extreme(name: 'greatest' | 'least'): Form {
  return (given, build) => {
    const [args, type] = unified(given, name.toUpperCase(), build);
    checkComparable(type, 'ordering');
    const locale = orderingLocale(type, build.environment.collation, build.environment);
    if (locale) {
      const keys = args.map((arg) => collationKey(arg, locale));
      return valueOfKey(call(name, keys, present(keys[0]).type), type);
    }
    if (!needsKey(type, 'ordering')) return call(name, args, type);
    if (type.kind === 'array') refuseKeyed(type, 'ordering', name.toUpperCase());
    return call(`${name} by key`, [call('array', args, arrayOf(type))], type);
  };
}

const coalesce: Form = (given, build) => {
  const [args, type] = unified(given, 'COALESCE', build);
  // Folding would lose the constants' padding.
  return lacksLength(type) ? call('coalesce', args, type) : folded(call('coalesce', args, type));
};

const caseForm: Form = (args, build) => {
  const isResult = (position: number): boolean => position % 2 === 1 || position === args.length - 1;
  const results = args.filter((_, position) => isResult(position));
  // PostgreSQL gives ELSE the first say in the type.
  const type = commonTypeOf([...results.slice(-1), ...results.slice(0, -1)], 'CASE');
  return call(
    'case',
    args.map((arg, at) => coerceWith(arg, isResult(at) ? type : BOOLEAN, 'implicit', build)),
    type,
  );
};

/** PostgreSQL compares the types within each of these as they are, so NULLIF keeps its first argument's. */
const FAMILIES = [isInteger, isFloat, isDatetime, (type: SqlType): boolean => baseName(type) === 'numeric'];

const nullif: Form = (given, build) => {
  const args = comparable('=', given, build);
  if (args.some(({ type }) => needsKey(type, 'equality'))) return call('nullif by key', args, present(args[0]).type);
  const [first, second] = [present(given[0]).type, present(given[1]).type];
  if (first.kind === 'timestamp' && second.kind === 'timestamptz') {
    // A local time that a change of the clocks skips would not come back from being an instant.
    return call('nullif in zone', [...given, textLiteral(sessionZoneName(build.environment.timeZone))], first);
  }
  const result = call('nullif', args, present(args[0]).type);
  if (isInteger(first) && baseName(second) === 'numeric') {
    return coerceWith(result, typeOfSize(sizeOf(first)), 'assignment', build);
  }
  if (isString(first)) {
    // The type is that of the operator's left input: there is one operator for text, and one for char.
    const kinds = [first.kind, second.kind];
    const asText = kinds.includes('text') || !kinds.includes('char');
    return coerceWith(result, asText ? TEXT : first.kind === 'char' ? first : { kind: 'char' }, 'assignment', build);
  }
  const { comparedAs } = descriptionOf(result.type);
  if (comparedAs) return coerceWith(result, comparedAs, 'implicit', build);
  const kept = FAMILIES.some((isMember) => isMember(first) && isMember(result.type));
  return kept ? coerceWith(result, first, 'assignment', build) : result;
};

const array: Form = (given, build) => {
  if (given.length === 0) throw new ColonnadeError('42P18', 'cannot determine type of empty array');
  const [args, type] = unified(given, 'ARRAY', build);
  if (type.kind === 'array' && !type.domain) return call('array of arrays', args, type);
  return call('array', args, arrayOf(type));
};

/** The constructs whose types follow rules of their own, and not overloads. */
export const SYNTAX_FORMS = new Map<string, Form>([
  ['case', caseForm],
  ['coalesce', coalesce],
  ['greatest', extreme('greatest')],
  ['least', extreme('least')],
  ['nullif', nullif],
  ['array', array],
  ['in', (args, build) => compare('in', args, build)],
]);
