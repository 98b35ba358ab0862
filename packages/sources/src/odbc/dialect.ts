// A server is sent queries of one table each, which only pick columns and test them.
import type { SqlType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Branch,
  columnsOf,
  digitsOf,
  isInteger,
  isString,
  type Plan,
  type Project,
  type RemoteDialect,
} from '@colonnade/sql';
import { widens } from '../columns.ts';
import { cannotRead, type FoundTables } from '../found-tables.ts';
import type { FoundColumn, TableLocation } from '../source.ts';
import { isExact, isTrue, type Scope, testSql } from './conditions.ts';
import type { Engine } from './engine.ts';

export interface OdbcQuery {
  readonly sql: string;
  readonly columns: readonly FoundColumn[];
  readonly types: readonly SqlType[];
}

/** Whatever is tested as a number, a date or a boolean must be one at its server. */
function mayBeDeclared({ type: found }: FoundColumn, declared: SqlType): boolean {
  if (declared.kind === 'boolean') return found !== undefined && (found.kind === 'boolean' || isInteger(found));
  if (isString(declared)) return true;
  if (!found || isString(found)) return !isExact(declared) && declared.kind !== 'date';
  return widens(found, declared) || (isInteger(found) && isInteger(declared)) || isSameScale(found, declared);
}

const isSameScale = (found: SqlType, declared: SqlType): boolean =>
  found.kind === 'decimal' && digitsOf(declared)?.scale === found.scale;

/** A boolean is selected as 0 or 1. */
const FLAG: Pick<FoundColumn, 'type'> = { type: { kind: 'integer' } };

/** The rows of one table that pass some tests. */
interface Selection {
  readonly table: TableLocation;
  /** By the id of a column of the plan. */
  readonly found: ReadonlyMap<number, FoundColumn>;
  readonly tests: readonly string[];
}

/** A system that does not know a bare name in quotes might take it for a text. */
const scopeOf = ({ found }: Selection, engine: Engine): Scope => ({
  engine,
  column: (id) => `t.${engine.quote(present(found.get(id)).name)}`,
});

function renamed(selection: Selection, items: Project['items']): Selection {
  const found = items.flatMap(({ column, expression }) => {
    const source = expression.kind === 'column' ? selection.found.get(expression.id) : undefined;
    return source ? [[column.id, source] as const] : [];
  });
  return { ...selection, found: new Map(found) };
}

function selectionsOf(plan: Plan, engine: Engine, tables: FoundTables<FoundColumn>): Selection[] {
  const below = (input: Plan): Selection[] => selectionsOf(input, engine, tables);
  // The planner may add a limit only to save work. Systems spell one in different ways, so it is left out.
  if (plan.kind === 'sort' && plan.keys.length === 0) return below(plan.input);
  if (plan.kind === 'project') return below(plan.input).map((one) => renamed(one, plan.items));
  if (plan.kind === 'filter') {
    const testOf = (one: Selection): string => present(testSql(plan.condition, scopeOf(one, engine)));
    return below(plan.input).map((one) => ({ ...one, tests: [...one.tests, testOf(one)] }));
  }
  if (plan.kind === 'union') {
    return plan.members.flatMap((member) => {
      const items = plan.columns.map((column, at) => ({ column, expression: present(member.columns[at]) }));
      return below(member.plan).map((one) => renamed(one, items));
    });
  }
  const table = tables.scan(plan);
  const wrong = table.columns.find(({ found, declared }) => !mayBeDeclared(found, declared));
  if (wrong) throw cannotRead(wrong.found, wrong.declared);
  const found = new Map(columnsOf(plan).map(({ id }, at) => [id, present(table.columns[at]).found]));
  return [{ table, found, tests: [] }];
}

/** One for each table, since a union at the server would give its members' columns a type in common. */
export function queriesOf({ plan, columns }: Branch, engine: Engine, tables: FoundTables<FoundColumn>): OdbcQuery[] {
  return selectionsOf(plan, engine, tables).map((selection) => queryOf(selection, columns, engine));
}

function queryOf(selection: Selection, columns: Branch['columns'], engine: Engine): OdbcQuery {
  const [{ table, found, tests }, scope] = [selection, scopeOf(selection, engine)];
  const items = columns.map(({ id, type }) => {
    const column = found.get(id);
    if (!column) return { sql: 'NULL', column: { ...FLAG, name: '', nativeType: '' } };
    if (type.kind !== 'boolean') return { sql: engine.selected(scope.column(id), column), column };
    const test = isTrue(scope.column(id));
    return { sql: `CASE WHEN ${test} THEN 1 WHEN NOT ${test} THEN 0 END`, column: { ...column, ...FLAG } };
  });
  const from = `${engine.quote(table.schema)}.${engine.quote(table.name)} t`;
  return {
    sql: `SELECT ${items.map(({ sql }) => sql).join(', ')} FROM ${from}${tests.length > 0 ? ` WHERE ${tests.join(' AND ')}` : ''}`,
    columns: items.map(({ column }) => column),
    types: columns.map(({ type }) => type),
  };
}

export function odbcDialect(engine: Engine, tables: FoundTables<FoundColumn>): RemoteDialect {
  const scope: Scope = { engine, column: () => 'c' };
  return {
    computes: (expression) => expression.kind === 'column' || testSql(expression, scope) !== undefined,
    runs: (operator) =>
      operator.kind === 'filter' ||
      operator.kind === 'union' ||
      (operator.kind === 'project' && operator.items.every(({ expression }) => expression.kind === 'column')),
    print: (branch) =>
      queriesOf(branch, engine, tables)
        .map(({ sql }) => sql)
        .join('; '),
    fixed: `odbc ${engine.name}`,
  };
}
