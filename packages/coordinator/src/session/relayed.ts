// This cluster as another's foreign server.

import { closureOf, dataOf, hasSegments, isLive, liveRows, type Table, unitesMembers } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { BindingContext, NameContext, Using } from './contexts.ts';
import { checkHops } from './session.ts';

export function catalogVersionOf({ services, state }: NameContext & Using<'cluster'>): string {
  return `${services.cluster}:${state.catalogVersion}`;
}

export function checkRelayed(context: BindingContext & Using<'cluster'>): void {
  const { via = [], catalog } = context.request.relayed ?? {};
  checkHops(via);
  if (catalog !== undefined && catalog !== catalogVersionOf(context))
    throw new ColonnadeError('55P02', 'the catalog has changed since the table was described');
}

/** Undefined unless all of its rows are stored here, and none is hidden from the user. */
export function estimatedRows({ state, rights }: NameContext, table: Table): number | undefined {
  const tables = closureOf(state, table);
  if (tables.some((table) => !hasSegments(table) && !unitesMembers(table))) return undefined;
  if (tables.some((table) => isLive(table) || rights.isUnderPolicies(table))) return undefined;
  return tables.flatMap(({ id }) => dataOf(state, id).segments).reduce((sum, segment) => sum + liveRows(segment), 0);
}
