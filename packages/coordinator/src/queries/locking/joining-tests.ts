// The conditions that pair the rows which a statement locks with those of other tables.
import { conjunctsOf, freeColumns, readsOf } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Column, type Expression, type Filter, inputsOf, type Join, type Plan, type Scan } from '@colonnade/sql';

export interface JoiningTest {
  /** The names of the locked tables' columns that it depends on. */
  readonly names: ReadonlySet<string>;
  /** It is one of this operator's conjuncts, unless a subquery is what joins. */
  readonly within?: { readonly operator: Filter | Join; readonly test: Expression };
  /** A row passes by having no partner. */
  readonly negated: boolean;
}

/** Stands for any column that does not come from a locked table. */
const OTHER = '';

/** PostgreSQL makes a join of an EXISTS or an IN that is a conjunct. It runs any other subquery again for a new version. */
export function joiningTests(plan: Plan, own: readonly Scan[]): JoiningTest[] {
  const origins = new Map<number, readonly string[]>();
  const originsOf = (columns: readonly Column[]): string[] => [
    ...new Set(columns.flatMap(({ id }) => origins.get(id) ?? OTHER)),
  ];
  const tests: JoiningTest[] = [];
  const note = (columns: readonly Column[], how: Omit<JoiningTest, 'names'>): void => {
    const names = new Set(originsOf(columns).filter((name) => name !== OTHER));
    if (names.size > 0) tests.push({ ...how, names });
  };
  const visit = (operator: Plan): void => {
    inputsOf(operator).forEach(visit);
    if (operator.kind === 'scan' && own.includes(operator)) {
      const nameOf = (at: number): string =>
        present(operator.table.columns.find(({ id }) => id === operator.sources[at])).name;
      for (const [at, { id }] of operator.columns.entries()) origins.set(id, [nameOf(at)]);
    } else if (operator.kind === 'project') {
      for (const { column, expression } of operator.items) {
        const read = readsOf([expression]);
        if (read.length > 0) origins.set(column.id, originsOf(read));
      }
    } else if (operator.kind === 'union') {
      for (const [at, { id }] of operator.columns.entries())
        origins.set(id, originsOf(operator.members.map(({ columns }) => present(columns[at]))));
    } else if (operator.kind === 'filter' || operator.kind === 'join') {
      if (operator.kind === 'join' && operator.lateral) note(freeColumns(operator.right), { negated: false });
      for (const test of conjunctsOf(operator.condition)) {
        const negated = test.kind === 'call' && test.name === 'not';
        const inner = negated ? present(test.args[0]) : test;
        const read = readsOf([test]);
        if (inner.kind === 'subquery' && (inner.mode === 'exists' || (inner.mode === 'any' && !negated)))
          note(inner.mode === 'any' ? read : joinedWithin(inner.plan), { negated });
        else if (originsOf(read).includes(OTHER)) note(read, { within: { operator, test }, negated: false });
      }
    }
  };
  /** A conjunct of its WHERE that reads only the locked row pairs nothing. */
  const joinedWithin = (subquery: Plan): readonly Column[] => {
    if (subquery.kind === 'project') return joinedWithin(subquery.input);
    if (subquery.kind !== 'filter') return freeColumns(subquery);
    const reads = conjunctsOf(subquery.condition).map((test) => readsOf([test]));
    return [...freeColumns(subquery.input), ...reads.filter((read) => originsOf(read).includes(OTHER)).flat()];
  };
  visit(plan);
  return tests;
}
