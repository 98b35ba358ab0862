import { BOOLEAN, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Environment } from '../bind/context.ts';
import type { Expression } from '../plan/expression.ts';
import { coerce } from './coerce.ts';
import { comparable, compare } from './comparison.ts';
import { call } from './constructors.ts';
import { folded } from './fold.ts';
import { arrayOf, baseName, checkComparable } from './types/categories.ts';
import { commonTypeOf } from './types/common-type.ts';

type Form = (args: readonly Expression[], environment: Environment) => Expression;

function unified(args: readonly Expression[], construct: string, environment: Environment): [Expression[], SqlType] {
  const type = commonTypeOf(args, construct);
  return [args.map((arg) => coerce(arg, type, 'implicit', environment)), type];
}

function extreme(name: 'greatest' | 'least'): Form {
  return (given, environment) => {
    const [args, type] = unified(given, name.toUpperCase(), environment);
    checkComparable(type, 'ordering');
    return call(name, args, type);
  };
}

const caseForm: Form = (args, environment) => {
  const isResult = (position: number): boolean => position % 2 === 1 || position === args.length - 1;
  const results = args.filter((_, position) => isResult(position));
  // PostgreSQL gives ELSE the first say in the type.
  const type = commonTypeOf([...results.slice(-1), ...results.slice(0, -1)], 'CASE');
  return call(
    'case',
    args.map((arg, at) => coerce(arg, isResult(at) ? type : BOOLEAN, 'implicit', environment)),
    type,
  );
};

const nullif: Form = (given, environment) => {
  const args = comparable('=', given, environment);
  const [before, after] = [present(given[0]).type, present(args[0]).type];
  const result = call('nullif', args, after);
  // A decimal that was widened for the comparison gets its own scale back.
  return baseName(before) === baseName(after) ? coerce(result, before, 'assignment', environment) : result;
};

const array: Form = (given, environment) => {
  if (given.length === 0) throw new ColonnadeError('42P18', 'cannot determine type of empty array');
  const [args, type] = unified(given, 'ARRAY', environment);
  return call('array', args, arrayOf(type));
};

/** The constructs whose types follow rules of their own, and not overloads. */
export const SYNTAX_FORMS = new Map<string, Form>([
  ['case', caseForm],
  ['coalesce', (args, environment) => folded(call('coalesce', ...unified(args, 'COALESCE', environment)))],
  ['greatest', extreme('greatest')],
  ['least', extreme('least')],
  ['nullif', nullif],
  ['array', array],
  ['in', (args, environment) => compare('in', args, environment)],
]);
