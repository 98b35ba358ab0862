// Where aggregates, window functions and set-returning functions may appear.
import { ColonnadeError } from '@colonnade/protocol';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import type { AggregateUse, DeferredKind, Ordering, Scope } from '../scope.ts';
import { isOneOf, isVolatileCall, keyOf } from '../terms.ts';

const KINDS = {
  aggregates: { code: '42803', calls: 'aggregate functions' },
  windows: { code: '42P20', calls: 'window functions' },
  sets: { code: '0A000', calls: 'set-returning functions' },
} as const;

export function checkAllowed(kind: DeferredKind, { clause }: Scope): void {
  if (!clause.allows.includes(kind)) throw notAllowed(kind, clause.name);
}

export function holds(kind: DeferredKind, expressions: readonly Expression[], { level }: Scope): boolean {
  const { uses } = level[kind];
  return uses.size > 0 && expressions.some((expression) => someTerm(expression, isOneOf(uses)));
}

export function refuseWithin(
  construct: string,
  expressions: Expression[],
  scope: Scope,
  ...kinds: DeferredKind[]
): void {
  const found = kinds.find((kind) => holds(kind, expressions, scope));
  if (found) throw notAllowed(found, construct);
}

export function expressionsOfUse(use: AggregateUse): Expression[] {
  return [...use.args, ...use.order.map((item) => item.expression), ...(use.filter ? [use.filter] : [])];
}

export function orderKey(order: readonly Ordering[]): string {
  return order.map((item) => `${keyOf(item.expression)} ${item.descending} ${item.nullsFirst}`).join();
}

/** Calls with one key are computed once. A volatile one is like no other. */
export function useKey(use: AggregateUse, scope: Scope): string {
  if (expressionsOfUse(use).some((expression) => someTerm(expression, isVolatileCall))) {
    return String(++scope.binding.lastId);
  }
  return `${use.name} ${use.distinct} (${use.args.map(keyOf)}) ${use.filter && keyOf(use.filter)} ${orderKey(use.order)}`;
}

function notAllowed(kind: DeferredKind, place: string): ColonnadeError {
  return new ColonnadeError(KINDS[kind].code, `${KINDS[kind].calls} are not allowed in ${place}`);
}
