// A plan as ClickHouse's SQL. An alias is visible throughout its SELECT, and hides a column of that name, so no two
// things in a query have the same name.
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  type Aggregate,
  type Branch,
  type Column,
  type Expression,
  expressionsOf,
  isFloat,
  type Join,
  type Plan,
  type Project,
  type Sort,
  someTerm,
  type Union,
} from '@colonnade/sql';
import type { FoundTables } from '../found-tables.ts';
import { aggregateSql } from './aggregates.ts';
import { conditionSql, type Scope, termOf } from './expressions.ts';
import { joinParts } from './joins.ts';
import { quoteName } from './names.ts';
import type { ClickHouseColumn } from './types.ts';
import { columnTerm, type Engine, nullable, sent, type Term, uniform } from './values.ts';

interface Select {
  readonly from: string;
  readonly columns: ReadonlyMap<number, Term & { readonly computed?: boolean }>;
  readonly where: readonly string[];
  readonly groupBy?: readonly string[];
  readonly order: readonly { readonly sql: string; readonly direction: string }[];
  readonly limit?: string;
}

/** An offset needs a limit, and their sum must not wrap. */
const MOST_ROWS = 2n ** 61n;

export class QueryPrinter {
  readonly #engine: Engine;
  readonly #tables: FoundTables<ClickHouseColumn>;
  #names = 0;

  constructor(engine: Engine, tables: FoundTables<ClickHouseColumn>) {
    this.#engine = engine;
    this.#tables = tables;
  }

  print({ plan, columns }: Branch): string {
    const select = this.#select(plan);
    const items = columns.map((column) => sent(this.#sql(column, select), column.type, this.#engine));
    return this.#text(select, items).sql;
  }

  #select(plan: Plan): Select {
    switch (plan.kind) {
      case 'scan': {
        const { schema, name, columns } = this.#tables.scan(plan);
        const terms = columns.map(({ found, declared }) => columnTerm(found, declared, this.#engine));
        return selectFrom(`${quoteName(schema)}.${quoteName(name)}`, plan.columns, terms);
      }
      case 'filter':
        return this.#filtered(this.#select(plan.input), [plan.condition]);
      case 'project':
        return this.#project(plan);
      case 'aggregate':
        return this.#aggregate(plan);
      case 'sort':
        return this.#sort(plan);
      case 'union':
        return this.#union(plan);
      case 'join':
        return this.#join(plan);
      default:
        throw new ColonnadeError('XX000', `internal error: ClickHouse cannot be sent a ${plan.kind}`);
    }
  }

  #filtered(input: Select, conditions: readonly Expression[]): Select {
    if (conditions.length === 0) return input;
    const select = this.#opened(input, conditions);
    return {
      ...select,
      where: [...select.where, ...conditions.map((test) => conditionSql(test, this.#scope(select)))],
    };
  }

  #project({ input, items }: Project): Select {
    const below = this.#select(input);
    const computed = items.map((item) => item.expression).filter(({ kind }) => kind !== 'column');
    // With no GROUP BY, it is the aggregates in the select list that make one row.
    const select = readsComputed(below, computed) || below.groupBy?.length === 0 ? this.#nested(below) : below;
    const columns = items.map(({ column, expression }) => {
      if (expression.kind === 'column') return [column.id, present(select.columns.get(expression.id))] as const;
      const sql = this.#sql(expression, select);
      // A constant would be dropped from GROUP BY, and be taken for a position in ORDER BY.
      const varies = someTerm(expression, ({ kind }) => kind === 'column');
      return [column.id, { sql: varies ? sql : `materialize(${sql})`, computed: true }] as const;
    });
    return { ...select, columns: new Map(columns) };
  }

  #aggregate(plan: Aggregate): Select {
    const select = this.#opened(this.#select(plan.input), expressionsOf(plan));
    const groups = plan.groups.map(
      (column) => [column.id, { sql: this.#sql(column, select), computed: true }] as const,
    );
    const aggregates = plan.aggregates.map(
      ({ column, call }) =>
        [
          column.id,
          { sql: present(aggregateSql(call, this.#scope(select), groups.length > 0)), computed: true },
        ] as const,
    );
    const groupBy = [...new Set(groups.map(([, term]) => term.sql))];
    return { ...select, order: [], groupBy, columns: new Map([...groups, ...aggregates]) };
  }

  #sort({ input, keys, limit, offset }: Sort): Select {
    const below = this.#select(input);
    const select = below.limit === undefined ? below : this.#nested(below);
    const order = keys.flatMap(({ column, descending, nullsFirst }) => {
      const { sql: converted, integer: sql = converted } = present(select.columns.get(column.id));
      const direction = `${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;
      // ClickHouse puts NaN beside NULL, and we put it above all numbers.
      return [...(isFloat(column.type) ? [`isNaN(${sql})`] : []), sql].map((key) => ({ sql: key, direction }));
    });
    const capped = (rows = MOST_ROWS): bigint => (rows < MOST_ROWS ? rows : MOST_ROWS);
    const slice =
      limit === undefined && offset === undefined
        ? undefined
        : `${capped(limit)}${offset ? ` OFFSET ${capped(offset)}` : ''}`;
    return { ...select, order: keys.length > 0 ? order : select.order, limit: slice };
  }

  #union({ columns, members }: Union): Select {
    const queries = members.map((member) => {
      const select = this.#select(member.plan);
      const items = member.columns.map((column) => nullable(this.#uniform(column, select), column.type));
      return this.#text(select, items);
    });
    const names = present(queries[0]).names.map((sql) => ({ sql }));
    return selectFrom(`(${queries.map(({ sql }) => sql).join(' UNION ALL ')})`, columns, names);
  }

  #join(join: Join): Select {
    const { keys, rest } = present(joinParts(join));
    const [left, right] = (['left', 'right'] as const).map((side) =>
      this.#opened(
        this.#select(join[side]),
        keys.map((key) => key[side]),
      ),
    ) as [Select, Select];
    const leftKeys = keys.map((key) => `toNullable(${this.#uniform(key.left, left)})`);
    const rightKeys = keys.map((key) => `toNullable(${this.#uniform(key.right, right)})`);
    if (join.type === 'semi' || join.type === 'anti') {
      // Without GLOBAL, each shard of a Distributed table would run the subquery on its own rows.
      const among = `${leftKeys[0]} GLOBAL IN (${this.#text(right, rightKeys).sql})`;
      // Under `transform_null_in`, NULL is among NULLs.
      const test = `(isNotNull(${leftKeys[0]}) AND ifNull(${among}, 0))`;
      return { ...left, where: [...left.where, join.type === 'semi' ? test : `NOT ${test}`] };
    }
    const shared = keys.map(() => this.#name());
    // An unmatched row gets each column's default, which is NULL only for a Nullable.
    const padded = (sql: string): string => (join.type === 'left' ? `toNullable(${sql})` : sql);
    const first = this.#text(left, [...leftKeys, ...sqlOf(left)], shared);
    const second = this.#text(right, [...rightKeys, ...sqlOf(right).map(padded)], shared);
    const names = [first, second].flatMap((side) => side.names.slice(shared.length));
    const ids = [...left.columns.keys(), ...right.columns.keys()].map((id) => ({ id }));
    const sides = `(${first.sql}) AS ${this.#name()} ALL ${join.type.toUpperCase()} JOIN (${second.sql}) AS ${this.#name()}`;
    const joined = selectFrom(
      `${sides} USING (${shared.join(', ')})`,
      ids,
      names.map((sql) => ({ sql })),
    );
    return this.#filtered(joined, rest);
  }

  /** In a form to which a clause that evaluates the expressions can be added. */
  #opened(select: Select, expressions: readonly Expression[]): Select {
    const isClosed = select.groupBy !== undefined || select.limit !== undefined;
    return isClosed || readsComputed(select, expressions) ? this.#nested(select) : select;
  }

  #nested(select: Select): Select {
    const { size } = select.columns;
    const { sql, names } = this.#text(select, [...sqlOf(select), ...select.order.map((key) => key.sql)]);
    const ids = [...select.columns.keys()].map((id) => ({ id }));
    const order = select.order.map((key, at) => ({ ...key, sql: present(names[size + at]) }));
    return {
      ...selectFrom(
        `(${sql})`,
        ids,
        names.map((name) => ({ sql: name })),
      ),
      order,
    };
  }

  /** The first items take the names that are `given`. */
  #text(select: Select, items: readonly string[], given: readonly string[] = []): { sql: string; names: string[] } {
    const { from, where, groupBy = [], order, limit } = select;
    const listed = items.length > 0 ? items : [select.groupBy ? 'count()' : 'materialize(1)'];
    const names = listed.map((_, at) => given[at] ?? this.#name());
    const clauses = [
      `SELECT ${listed.map((item, at) => `${item} AS ${names[at]}`).join(', ')} FROM ${from}`,
      where.length > 0 && `WHERE ${where.join(' AND ')}`,
      // Newer versions drop keys that they find constant, and then give one group for no rows.
      groupBy.length > 0 && `GROUP BY ${groupBy.join(', ')} HAVING count() > 0`,
      order.length > 0 && `ORDER BY ${order.map((key) => `${key.sql} ${key.direction}`).join(', ')}`,
      limit !== undefined && `LIMIT ${limit}`,
    ];
    return { sql: clauses.filter(Boolean).join(' '), names };
  }

  #scope({ columns }: Select): Scope {
    return { engine: this.#engine, limit: Infinity, column: ({ id, name }) => present(columns.get(id), name) };
  }

  #sql(expression: Expression, select: Select): string {
    return present(termOf(expression, this.#scope(select)), 'SQL for an expression').sql;
  }

  #uniform(expression: Expression, select: Select): string {
    return uniform(this.#sql(expression, select), expression.type, this.#engine);
  }

  #name(): string {
    return `_colonnade${++this.#names}`;
  }
}

function selectFrom(from: string, columns: readonly Pick<Column, 'id'>[], terms: readonly Term[]): Select {
  return { from, columns: new Map(columns.map(({ id }, at) => [id, present(terms[at])])), where: [], order: [] };
}

const sqlOf = ({ columns }: Select): string[] => [...columns.values()].map((term) => term.sql);

function readsComputed({ columns }: Select, expressions: readonly Expression[]): boolean {
  const isComputed = (term: Expression): boolean => term.kind === 'column' && !!columns.get(term.id)?.computed;
  return expressions.some((expression) => someTerm(expression, isComputed));
}
