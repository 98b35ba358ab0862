import { type BaseMeasure, DOUBLE, INTEGER, type SqlType, TEXT } from '@colonnade/catalog';
import {
  type AggregateCall,
  COUNT_ROWS,
  coerce,
  type Environment,
  type Expression,
  literal,
  not,
  parseTypeName,
  raise,
  resolveAggregate,
  resolveFunction,
} from '@colonnade/sql';
import { isNumber } from '../model/derive-model.ts';

/** A cube means the same in every session. */
export const UTC = { timeZone: 'UTC' } as Environment;

const FUNCTIONS = {
  sum: 'sum',
  mean: 'avg',
  min: 'min',
  max: 'max',
  distinct: 'count',
  count: 'count',
  timestamp: 'max',
};

export function apply(name: string, ...args: Expression[]): Expression {
  return resolveFunction(name, args, UTC);
}

export function callOf({ aggregate, application }: BaseMeasure, input: Expression): AggregateCall {
  if (aggregate === 'count' && application === undefined) return COUNT_ROWS;
  // A sum of reals would be a real, and lose digits at every row.
  const value = aggregate === 'sum' && input.type.kind === 'real' ? coerce(input, DOUBLE, 'explicit', UTC) : input;
  const { name, args, type } = resolveAggregate(FUNCTIONS[aggregate], [value], [], UTC);
  return { name, args, type, distinct: aggregate === 'distinct', order: [] };
}

/** Writes are timed in milliseconds. This many microseconds more mark a time that is only known to be no earlier than the write. */
export const AT_THE_LATEST = 1n;

function knownTime(time: Expression): Expression {
  const isKnown = apply('=', time, apply('date_trunc', literal(TEXT, 'milliseconds'), time));
  const message =
    'update.TIMESTAMP is no longer known for facts that were moved, or that many writes have followed: use the max of a column';
  return apply('case', not(isKnown), raise('55000', message, time.type), time);
}

/** Where an application has no facts, its count is empty. */
export function finished({ application, aggregate }: BaseMeasure, value: Expression): Expression {
  if (aggregate === 'timestamp') return knownTime(value);
  return application === undefined ? value : apply('nullif', value, literal(INTEGER, 0n));
}

const resultTypes = new WeakMap<BaseMeasure, SqlType>();

export function resultTypeOf(measure: BaseMeasure): SqlType {
  let type = resultTypes.get(measure);
  if (!type) {
    type = callOf(measure, literal(parseTypeName(measure.type), null)).type;
    resultTypes.set(measure, type);
  }
  return type;
}

export function isNumeric(measure: BaseMeasure): boolean {
  return isNumber(resultTypeOf(measure));
}
