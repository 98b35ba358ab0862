// A table takes a load with an id once, unless it has since been rid of that load's rows wholesale.

import { randomUUID } from 'node:crypto';
import { type Action, type ClusterState, dataOf, type Table } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefinitionContext } from '../session/contexts.ts';
import { isDivided, partitionsOf } from '../tables/partitions.ts';
import type { Written } from './store.ts';

/**
 * A load whose rows went to `count` partitions or member tables. Each records `mark` as a load of its own, and so
 * forgets it together with the rows. Their parent records all three as one id, with a NUL between them.
 */
interface RoutedLoad {
  readonly id: string;
  readonly mark: string;
  readonly count: number;
}

const recordOf = ({ id, mark, count }: RoutedLoad): string => [id, mark, count].join('\0');

function routedLoadOf(record: string): RoutedLoad | undefined {
  const [, id, mark, count] = /^(.*)\0(.*)\0(\d+)$/s.exec(record) ?? [];
  return id === undefined || mark === undefined ? undefined : { id, mark, count: Number(count) };
}

/** Throws if only some of the load is left, since both to skip it and to take it again would be wrong. */
export function hasLoad(state: ClusterState, table: Table, id: string): boolean {
  const records = isDivided(table) ? dataOf(state, table.id).loads : [];
  const load = routedLoadOf(records.findLast((each) => each.startsWith(id) && routedLoadOf(each)?.id === id) ?? '');
  if (!load) return hasRecord(state, table, id);
  const left = [...new Set(tablesUnder(state, table))].filter((part) => hasRecord(state, part, load.mark));
  if (left.length === load.count) return true;
  if (left.length === 0) return false;
  throw new ColonnadeError('55000', `table "${table.name}" has only some of the rows of load "${id}"`, {
    detail: `They went to ${load.count} tables. The others have since been truncated, dropped or detached.`,
    hint: `Load the missing rows under another id, or truncate those that still have some, such as "${left[0]?.name}".`,
  });
}

/** Rows without an id count with the load that their transaction began, as one load may come in several streams. */
export function recordLoad(
  { state, transaction }: DefinitionContext,
  table: Table,
  id: string | undefined,
  written: readonly Written[],
): void {
  const record = (of: Table, text: string): Action => ({ kind: 'recordLoad', table: of.id, id: text });
  if (!isDivided(table)) {
    if (id !== undefined) transaction.add([record(table, id)]);
    return;
  }
  const load = id === undefined ? begunIn(transaction.actions, table) : { id, mark: randomUUID(), count: 0 };
  if (!load) return;
  const reached = new Map(written.flatMap(({ table: part, segments }) => (segments[0] ? [[part.id, part]] : [])));
  const parts = [...reached.values()].filter((part) => load.count === 0 || !hasRecord(state, part, load.mark));
  transaction.add([
    ...parts.map((part) => record(part, load.mark)),
    record(table, recordOf({ ...load, count: load.count + parts.length })),
  ]);
}

function begunIn(actions: readonly Action[], table: Table): RoutedLoad | undefined {
  const last = actions.findLast((action) => action.kind === 'recordLoad' && action.table === table.id);
  return last?.kind === 'recordLoad' ? routedLoadOf(last.id) : undefined;
}

function hasRecord(state: ClusterState, table: Table, record: string): boolean {
  return dataOf(state, table.id).loads.lastIndexOf(record) >= 0;
}

function tablesUnder(state: ClusterState, table: Table): Table[] {
  return isDivided(table) ? partitionsOf(state, table).flatMap((member) => tablesUnder(state, member.table)) : [table];
}
