import type { SqlType } from '@colonnade/catalog';
import { baseType, isDatetime, isNumber, isString } from './categories.ts';

export type CoercionContext = 'implicit' | 'assignment' | 'explicit';

const CONTEXTS: readonly CoercionContext[] = ['implicit', 'assignment', 'explicit'];

/** Along each of these, a type converts implicitly to those after it, and by assignment to those before. */
const LADDERS: readonly (readonly SqlType['kind'][])[] = [
  ['smallint', 'integer', 'bigint', 'numeric', 'real', 'double'],
  ['date', 'timestamp', 'timestamptz'],
  ['time', 'interval'],
];

function weakestContext(from: SqlType, to: SqlType): CoercionContext | undefined {
  if (from.kind === 'array' && to.kind === 'array') return weakestContext(from.element, to.element);
  if (from.kind === 'unknown' || from.kind === to.kind) return 'implicit';
  if (isString(to)) return isString(from) ? 'implicit' : 'assignment';
  if (isString(from)) return 'explicit';
  const ladder = LADDERS.find((kinds) => kinds.includes(from.kind) && kinds.includes(to.kind));
  if (ladder) return ladder.indexOf(from.kind) < ladder.indexOf(to.kind) ? 'implicit' : 'assignment';
  if (to.kind === 'time' && isDatetime(from) && from.kind !== 'date') return 'assignment';
  const [number, other] = isNumber(from) ? [from, to] : [to, from];
  return number.kind === 'integer' && other.kind === 'boolean' ? 'explicit' : undefined;
}

export function canCoerce(from: SqlType, to: SqlType, context: CoercionContext): boolean {
  const needed = weakestContext(baseType(from), baseType(to));
  return needed !== undefined && CONTEXTS.indexOf(needed) <= CONTEXTS.indexOf(context);
}
