// FOR UPDATE and its like. The query carries its rows' origins to a filter at its top, which the coordinator carries out.
import { BIGINT, BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { SelectStmt } from 'libpg-query';
import { literal, resolveFunction } from '../../functions/index.ts';
import { bodiesOf } from '../../parse/tree.ts';
import type { Column } from '../../plan/expression.ts';
import type { Field, Locking, Query, RowLock, Scope } from '../scope.ts';

const STRENGTHS = ['LCS_FORKEYSHARE', 'LCS_FORSHARE', 'LCS_FORNOKEYUPDATE', 'LCS_FORUPDATE'];
const WAITS = ['LockWaitBlock', 'LockWaitSkip', 'LockWaitError'];
const SKIPS = 1;

const notAllowed = (what: string): ColonnadeError =>
  new ColonnadeError('0A000', `FOR UPDATE and FOR SHARE are not allowed with ${what}`);

/** `outer` is the lock that a query puts on this one, as an item of its FROM. */
export function lockingOf(select: SelectStmt, outer: RowLock | undefined): Locking | undefined {
  if (!select.lockingClause && (!outer || select.valuesLists)) return undefined;
  if (select.larg) throw notAllowed('UNION/INTERSECT/EXCEPT');
  if (select.valuesLists) throw notAllowed('VALUES');
  const clauses = bodiesOf(select.lockingClause, 'LockingClause').map(({ strength, waitPolicy, lockedRels }) => ({
    strength: STRENGTHS.indexOf(present(strength)),
    wait: WAITS.indexOf(waitPolicy ?? 'LockWaitBlock'),
    names: bodiesOf(lockedRels, 'RangeVar').map(({ schemaname, relname }) => {
      if (schemaname) throw new ColonnadeError('42601', 'FOR UPDATE must specify unqualified relation names');
      return present(relname);
    }),
  }));
  const unmet = new Set(clauses.flatMap(({ names }) => names));
  const lockOn = (name = ''): RowLock | undefined => {
    unmet.delete(name);
    const all = [
      ...clauses.filter(({ names }) => names.length === 0 || names.includes(name)),
      ...(outer ? [outer] : []),
    ];
    const most = (key: keyof RowLock): number => Math.max(...all.map((lock) => lock[key]));
    return all.length > 0 ? { strength: most('strength'), wait: most('wait') } : undefined;
  };
  return { lockOn, unmet, origins: [], isOwn: clauses.length > 0 };
}

/** What is added to the select list. A row that an outer join has made up gets -1. */
export function originFields(select: SelectStmt, isGrouped: boolean, { level, ranges, context }: Scope): Field[] {
  if (!level.locking) return [];
  if (select.distinctClause) throw notAllowed('DISTINCT');
  if (isGrouped) throw notAllowed('GROUP BY, HAVING or aggregate functions');
  if (level.windows.uses.size > 0) throw notAllowed('window functions');
  if (level.sets.uses.size > 0) throw notAllowed('set-returning functions in the target list');
  for (const name of level.locking.unmet) {
    if (ranges.some((range) => range.name === name)) throw notAllowed(`"${name}", which is not a table`);
    throw new ColonnadeError('42P01', `relation "${name}" in FOR UPDATE clause not found in FROM clause`);
  }
  const orNone = (column: Column): Field => ({
    name: column.name,
    expression: resolveFunction('coalesce', [column, literal(BIGINT, -1n)], context.environment),
  });
  return level.locking.origins.flatMap(({ table, id }) => [orNone(table), orNone(id)]);
}

/** The query's last columns are its `originFields`. */
export function withRowLocks(query: Query, { level: { locking } }: Scope): Query {
  if (!locking || locking.origins.length === 0) return query;
  const { plan: input, untyped } = query;
  const width = query.columns.length - 2 * locking.origins.length;
  const origins = locking.origins.map((lock, at) => ({
    ...lock,
    table: present(query.columns[width + 2 * at]),
    id: present(query.columns[width + 2 * at + 1]),
  }));
  const shown = { columns: query.columns.slice(0, width), ...(untyped && { untyped: untyped.slice(0, width) }) };
  if (!locking.isOwn) return { ...shown, plan: input, origins };
  const isNumbered = (input.kind === 'sort' ? input.input : input).kind === 'filter';
  if (isNumbered && origins.some(({ wait }) => wait === SKIPS))
    throw unsupported('SKIP LOCKED beside WITH TIES, or a LIMIT or OFFSET that is not a constant,');
  const number = (value: number) => literal(BIGINT, BigInt(value));
  const args = origins.flatMap(({ strength, wait, table, id }) => [number(strength), number(wait), table, id]);
  return {
    ...shown,
    plan: { kind: 'filter', input, condition: { kind: 'call', name: 'lock rows', args, type: BOOLEAN } },
  };
}
