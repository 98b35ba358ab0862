// What a materialized view must be like to be kept live.
import type { StoredTable } from '@colonnade/catalog';
import { notLive } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import type { Environment } from '@colonnade/sql';
import { shapeOfView } from '../../queries/live-views.ts';
import type { BindingContext } from '../../session/contexts.ts';
import { checkLiveStorage } from '../../tables/live-storage.ts';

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
