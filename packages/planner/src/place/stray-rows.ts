// Filters and aggregates run at a member's server, so a row outside its bounds may never come here to be seen. The
// server is asked for one, among the rows that the query reads, so that a look-up by an index stays one.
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
  type Scan,
} from '@colonnade/sql';
import { childrenOf, hasSubquery } from '../analysis/children.ts';
import { columnsIn, outputsOf, readsOnly } from '../analysis/columns.ts';
import { conjunctsOf } from '../analysis/conditions.ts';
import { isVolatileExpression, mayFail } from '../analysis/effects.ts';
import { filtered, type Item, passOn, projected, renaming } from '../compose/operators.ts';
import { substitute } from '../compose/substitute.ts';

export interface StrayRowSearch {
  readonly member: string;
  readonly parent: string;
  /** At least the member's rows that the query reads. Its server can compute them, if it can the query. */
  readonly rows: Branch;
  readonly isStray: Expression;
}

/** While it is `open`, its rows are those of the operator that it has got to, and the one above may narrow them. */
type Search = StrayRowSearch & { readonly open: boolean };

export function strayRowSearches(plan: Plan): Search[] {
  if (plan.kind === 'scan')
    return isBounded(plan.table) ? plan.table.bounded.map((bounds) => searchOf(plan, bounds)) : [];
  return childrenOf(plan).flatMap((child) =>
    strayRowSearches(child).map((search) => (search.open ? narrowed(search, plan, child) : search)),
  );
}

function searchOf(scan: Scan, { parent, constraint, constrained }: MemberBounds): Search {
  const { table } = scan;
  const read = new Set(columnsIn(constraint).map(({ id }) => id));
  const keys = [...constrained]
    .filter(([, { id }], at) => read.has(id) || (read.size === 0 && at === 0))
    .map(([source, column]) => {
      const at = table.columns.findIndex(({ id }) => id === source);
      const type = table.kind === 'remote' ? present(table.remoteTypes[at]) : column.type;
      // No column of a plan has a negative id.
      return { source, column, found: { ...column, id: -column.id, type } satisfies Column };
    });
  const columns = keys.map(({ found }) => found);
  const utc = { timeZone: 'UTC' } as Environment;
  const values = new Map(keys.map(({ column, found }) => [column.id, coerce(found, column.type, 'explicit', utc)]));
  const sources = [...scan.sources, ...keys.map(({ source }) => source)];
  return {
    member: table.name,
    parent,
    rows: { plan: { ...scan, columns: [...scan.columns, ...columns], sources }, columns },
    isStray: or(conjunctsOf(substitute(constraint, values)).map(negated)),
    open: true,
  };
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
  const isPlain = (term: Expression): boolean =>
    !hasSubquery(term) && !isVolatileExpression(term) && !mayFail(term) && readsOnly(term, outputsOf(child));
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
      const fits = limit + offset < 2n ** 63n && keys.every(({ column }) => isPlain(column));
      return fits ? over({ kind: 'sort', input, keys, limit: limit + offset }, false) : closed;
    }
    default:
      return closed;
  }
}
