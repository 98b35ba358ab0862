// What a materialized view must be like to be kept live, and as whom it is.
import type { Action, StoredTable } from '@colonnade/catalog';
import { notLive } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Environment } from '@colonnade/sql';
import { shapeOfView } from '../../queries/live-views.ts';
import type { BindingContext, WriteContext } from '../../session/contexts.ts';
import { checkLiveStorage } from '../../tables/live-storage.ts';
import { nextStep } from './live-steps.ts';

/** What binding may know of its session, and give the same for every reader. */
const FIXED: readonly (string | symbol)[] = ['literalZone', 'collation', 'defaultCollation'];

export function checkLive(context: BindingContext, view: StoredTable): void {
  checkLiveStorage(view);
  for (const { type, isFunction } of present(view.materialized).types ?? []) {
    const routine = isFunction ? context.state.routines.get(type) : undefined;
    if (routine && routine.volatility !== 'immutable') throw notLive(`${routine.volatility} function ${routine.name}`);
  }
  bindFixed(context, (fixed) => shapeOfView(fixed, view));
}

/** Throws unless what it binds is the same for every reader, at any time. */
export function bindFixed<T>(context: BindingContext, bind: (context: BindingContext) => T): T {
  let varies = false;
  const environment = new Proxy(context.environment, {
    get(known, fact: keyof Environment) {
      varies ||= !FIXED.includes(fact);
      return known[fact];
    },
  });
  const bound = bind(Object.create(context, { environment: { value: environment } }));
  if (varies) throw notLive('a stable function, which reads the clock, the time zone or the session,');
  return bound;
}

/** A function's body reads with its caller's privileges, and the size of what is stored would tell of what it read. */
export async function nextStepAsOwner(
  context: WriteContext,
  id: number,
  seals: boolean,
  since?: number,
): Promise<Action[]> {
  const { tables, roles } = context.state;
  const owner = roles.get(tables.get(id)?.owner ?? -1);
  return owner ? context.asOwner(owner, (own) => nextStep(own, id, seals, since)) : [];
}
