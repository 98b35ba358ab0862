// Filters and aggregates run at a member's server, so a row outside its bounds may never come here to be seen. The
// server is asked for one, among the rows that the query reads, so that a look-up by an index stays one.
import { BOOLEAN, sameType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Branch,
  type Column,
  coerce,
  columnsOf,
  type Environment,
  type Expression,
  isBounded,
  type MemberBounds,
  not,
  or,
  type Plan,
  raise,
  type Scan,
  TRUE,
} from '@colonnade/sql';
import { childrenOf, mapChildren } from '../analysis/children.ts';
import { columnsIn, outputsOf, readsOnly } from '../analysis/columns.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { isMovable, mayFail } from '../analysis/effects.ts';
import { rulesOut, valueSetsOf } from '../analysis/value-sets.ts';
import { filtered, type Item, passOn, picked, projected, renaming } from '../compose/operators.ts';
import { substitute } from '../compose/substitute.ts';
import type { RemoteQuery, Site } from '../fragments.ts';
import { canRun } from './local-sites.ts';

interface StrayRowSearch {
  readonly member: string;
  readonly parent: string;
  /** At least the member's rows that the query reads. Its server can compute them, if it can the query. */
  readonly rows: Branch;
  readonly isStray: Expression;
}

interface Search extends StrayRowSearch {
  /** Its rows are those of the operator that it has got to, and the one above may narrow them. */
  readonly open: boolean;
  readonly scan: Scan;
  readonly keys: readonly Key[];
  /** The scan without its stray rows, if the server can leave them out. */
  readonly within: Plan | undefined;
  readonly limited?: true;
}

/**
 * Gives the searches, and the plan to run if they find nothing. Among rows that tie, a limit may take other ones in the
 * query than it did in the search, so under a limit the query takes only rows within the bounds.
 */
export function strayRowSearches(plan: Plan, site: Site): { searches: readonly StrayRowSearch[]; plan: Plan } {
  const searches = searchesIn(plan, site);
  const limited = new Map<Plan, Plan | undefined>(
    searches.flatMap((one) => (one.limited ? [[one.scan, one.within]] : [])),
  );
  const guarded = (operator: Plan): Plan => limited.get(operator) ?? mapChildren(operator, guarded);
  return { searches, plan: limited.size > 0 ? guarded(plan) : plan };
}

/** What a site is sent to find a row outside a member's bounds, and what is left to compute from its rows. */
export function strayRowQuery({ rows, isStray }: StrayRowSearch, site: Site): RemoteQuery {
  const { columns } = rows;
  const filter: Plan = { kind: 'filter', input: rows.plan, condition: isStray };
  if (site.kind === 'remote' && site.dialect.runs(filter) && site.dialect.computes(isStray))
    return { sent: { plan: { kind: 'sort', input: filter, keys: [], limit: 1n }, columns } };
  const input: Plan = { kind: 'provided', name: '', columns, sources: [...columns.keys()] };
  return { sent: rows, finish: { plan: { ...filter, input }, columns } };
}

function searchesIn(plan: Plan, site: Site): Search[] {
  if (plan.kind === 'scan') return isBounded(plan.table) ? searchesOf(plan, plan.table.bounded, site) : [];
  return childrenOf(plan).flatMap((child) =>
    searchesIn(child, site)
      .filter((search) => !keepsOnlyWithin(plan, search))
      .map((search) => (search.open ? narrowed(search, plan, child) : search)),
  );
}

/** Whether it is a filter of the scan that no stray row could pass, as in a look-up of one key. */
function keepsOnlyWithin(operator: Plan, { scan, keys, isStray }: Search): boolean {
  if (operator.kind !== 'filter' || operator.input !== scan) return false;
  const scanned = keys.flatMap(({ source, found }) => {
    const column = scan.columns[scan.sources.indexOf(source)];
    return column && sameType(column.type, found.type) ? [[found.id, column] as const] : [];
  });
  return rulesOut(substitute(isStray, new Map(scanned)), valueSetsOf(operator.condition));
}

function searchesOf(scan: Scan, bounded: readonly MemberBounds[], site: Site): Search[] {
  const tests = bounded.map((bounds) => testOf(scan, bounds));
  const kept = filtered(
    withKeys(
      scan,
      tests.flatMap(({ keys }) => keys),
    ),
    tests.map(({ holds }) => holds),
  );
  return tests.map(({ parent, keys, holds }) => ({
    member: scan.table.name,
    parent,
    rows: { plan: withKeys(scan, keys), columns: keys.map(({ found }) => found) },
    isStray: or(conjunctsOf(holds).map(negated)),
    open: true,
    scan,
    keys,
    within: canRun(site, kept) ? picked(kept, scan.columns) : undefined,
  }));
}

function withKeys(scan: Scan, repeated: readonly Key[]): Scan {
  const keys = [...new Map(repeated.map((key) => [key.found.id, key])).values()];
  return {
    ...scan,
    columns: [...scan.columns, ...keys.map(({ found }) => found)],
    sources: [...scan.sources, ...keys.map(({ source }) => source)],
  };
}

/** A node sees each row that it reads of a member's splits, and so needs no search. */
export function refusingStrayRows(scan: Scan, read: (scan: Scan) => Plan): Plan {
  if (!isBounded(scan.table)) return read(scan);
  const tests = scan.table.bounded.map((bounds) => testOf(scan, bounds));
  const checks = tests.map(({ parent, holds }): Expression => {
    const refusal = raise('23514', `member "${scan.table.name}" of "${parent}" has rows outside its bounds`, BOOLEAN);
    return { kind: 'call', name: 'case', args: [not(holds), refusal, TRUE], type: BOOLEAN };
  });
  const keys = tests.flatMap((test) => test.keys);
  return picked(filtered(read(withKeys(scan, keys)), checks), scan.columns);
}

/** A column that bounds read, as it is scanned. */
interface Key {
  readonly source: number;
  readonly found: Column;
}

function testOf(
  { table }: Scan,
  { parent, constraint, constrained }: MemberBounds,
): { parent: string; keys: Key[]; holds: Expression } {
  const read = new Set(columnsIn(constraint).map(({ id }) => id));
  const keys = [...constrained]
    .filter(([, { id }], at) => read.has(id) || (read.size === 0 && at === 0))
    .map(([source, column]) => {
      const at = table.columns.findIndex(({ id }) => id === source);
      const type = table.kind === 'remote' ? present(table.remoteTypes[at]) : column.type;
      // No column of a plan has a negative id.
      return { source, column, found: { ...column, id: -column.id, type } satisfies Column };
    });
  const utc = { timeZone: 'UTC' } as Environment;
  const values = new Map(keys.map(({ column, found }) => [column.id, coerce(found, column.type, 'explicit', utc)]));
  return { parent, keys, holds: substitute(constraint, values) };
}

/** For a filter, in a form that an index can serve. A check is `coalesce(test, true)`. */
function negated(test: Expression): Expression {
  const [inner, otherwise, more] = test.kind === 'call' && test.name === 'coalesce' ? test.args : [];
  return not(inner && !more && otherwise?.kind === 'literal' && otherwise.value === true ? inner : test);
}

function narrowed(search: Search, operator: Plan, child: Plan): Search {
  const { plan: input, columns } = search.rows;
  const over = (plan: Plan, open = true): Search => ({ ...search, rows: { plan, columns }, open });
  const giving = (items: readonly Item[]): Search => over(projected(input, [...items, ...columns.map(passOn)]));
  const isPlain = (term: Expression): boolean => isMovable(term) && !mayFail(term) && readsOnly(term, outputsOf(child));
  const closed = over(input, false);
  if (operator.kind === 'union') {
    const member = operator.members.find(({ plan }) => plan === child);
    const isOnce = operator.members.filter(({ plan }) => plan === child).length === 1;
    return member && isOnce ? giving(renaming(member.columns, columnsOf(operator))) : closed;
  }
  // Any other child is the plan of a subquery.
  if (!('input' in operator) || operator.input !== child) return closed;
  switch (operator.kind) {
    case 'filter': {
      const tests = conjunctsOf(operator.condition);
      return over(filtered(input, tests.filter(isPlain)), tests.every(isPlain));
    }
    case 'project':
      return operator.items.every(({ expression }) => isPlain(expression)) ? giving(operator.items) : closed;
    case 'sort': {
      const { keys, limit, offset = 0n } = operator;
      if (limit === undefined) return offset === 0n ? search : closed;
      // Above a union, the first rows of one member include those that are its share of the union's.
      const fits = search.within && limit + offset < 2n ** 63n && keys.every(({ column }) => isPlain(column));
      return fits ? { ...over({ kind: 'sort', input, keys, limit: limit + offset }, false), limited: true } : closed;
    }
    default:
      return closed;
  }
}
