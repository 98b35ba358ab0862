import { type Cast, type CoercionContext, descriptionOf, type SqlType } from '@colonnade/catalog';
import { baseType, isString, sameBase } from './categories.ts';

export type { CoercionContext };

const CONTEXTS: readonly CoercionContext[] = ['implicit', 'assignment', 'explicit'];

/** The cast that one of two base types declares. */
export function declaredCast(from: SqlType, to: SqlType): Cast | undefined {
  return descriptionOf(from).cast?.(from, to) ?? descriptionOf(to).cast?.(from, to);
}

function weakestContext(from: SqlType, to: SqlType): CoercionContext | undefined {
  if (from.kind === 'array' && to.kind === 'array') return weakestContext(from.element, to.element);
  if (from.kind === 'unknown' || sameBase(from, to)) return 'implicit';
  const declared = declaredCast(from, to);
  if (declared) return declared.context;
  if (isString(to)) return isString(from) ? 'implicit' : 'assignment';
  return isString(from) ? 'explicit' : undefined;
}

export function canCoerce(from: SqlType, to: SqlType, context: CoercionContext): boolean {
  const needed = weakestContext(baseType(from), baseType(to));
  return needed !== undefined && CONTEXTS.indexOf(needed) <= CONTEXTS.indexOf(context);
}
