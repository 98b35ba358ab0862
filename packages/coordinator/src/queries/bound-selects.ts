// A repeated SELECT is bound and planned once. Its rows are never kept.

import type { Field } from '@colonnade/kernel';
import { type CachedBranch, operatorsIn, PlanCache } from '@colonnade/planner';
import { type Branch, bindQuery, type ColumnMaker, type SelectStatement } from '@colonnade/sql';
import { LRUCache } from 'lru-cache';
import { bindContext } from '../names/relations.ts';
import { bindingKey } from '../names/remembered.ts';
import type { ReadContext } from '../session/contexts.ts';
import { serialOf } from './parse.ts';
import { callsSequences, forClient } from './run-query.ts';

export interface Kept extends CachedBranch {
  /** What made its columns, and so must make those of its plans. */
  readonly newColumn: ColumnMaker;
}

export interface BoundSelect extends Kept {
  readonly schema: Uint8Array;
  readonly fields: readonly Field[];
}

const LONGEST_KEY = 2 ** 12;

/** The key names the catalog, so sessions at different snapshots keep their own plans, and those of old ones age out. */
const kept = new LRUCache<string, Kept>({
  max: 200,
  maxSize: 20_000,
  sizeCalculation: ({ plan }) => [...operatorsIn(plan)].length,
});
/** Most values of parameters never come again, and must not push out the plans that will be used. */
const seen = new LRUCache<string, true>({ max: 1000 });

export function bindSelect(context: ReadContext, statement: SelectStatement): BoundSelect {
  let fresh = false;
  const bound = boundOnce(context, serialOf(statement), () => {
    fresh = true;
    return forClient(context, bindQuery(statement.query, bindContext(context)));
  });
  if (!fresh) context.request.onFields?.(bound.fields);
  return bound;
}

/** `identity` stands for the query: a statement's serial number, or a text. With none, it is not kept. */
export function boundOnce<Bound extends Branch>(
  context: ReadContext,
  identity: number | string | undefined,
  bind: () => Bound,
): Bound & Kept {
  const { notices, transaction } = context;
  const key = keyOf(context, identity);
  const known = kept.get(key);
  if (known) return known as Bound & Kept;
  const bound = { ...bind(), newColumn: context.newColumn };
  if (context.readsMoment || notices.length > 0 || key.length > LONGEST_KEY || identity === undefined) return bound;
  if (callsSequences(bound.plan)) return bound;
  // No other session will see the catalog of a transaction that has changed it.
  if (transaction.actions.some(({ kind }) => kind === 'put' || kind === 'drop')) return bound;
  if (context.request.parameters.length > 0 && !seen.has(key)) {
    seen.set(key, true);
    return bound;
  }
  const cached = { ...bound, plans: new PlanCache() };
  kept.set(key, cached);
  return cached;
}

function keyOf(context: ReadContext, identity: number | string | undefined): string {
  const { textValues, readsShapes, parameters } = context.request;
  return JSON.stringify([identity, bindingKey(context), textValues, readsShapes, parameters]);
}
