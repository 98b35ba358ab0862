import type { StoredQuery, Table } from '@colonnade/catalog';
import {
  type BindContext,
  type Branch,
  bindQuery,
  freezeMoments,
  parseStatement,
  type Resolver,
  type SelectStatement,
  type TableName,
  typesNamed,
  withoutPosition,
} from '@colonnade/sql';
import { schemaOf } from '../../names/lookup.ts';
import { bindContext, resolver } from '../../names/relations.ts';
import { systemPath } from '../../names/search-path.ts';
import type { BindingContext } from '../../session/contexts.ts';
import { columnsRead } from './columns-read.ts';

export interface DescribedQuery<Bound> {
  readonly stored: StoredQuery;
  readonly bound: Bound;
  /** Whether it names a temporary table or view. */
  readonly isTemporary: boolean;
}

export const queryIn = (sql: string): SelectStatement['query'] => (parseStatement(sql) as SelectStatement).query;

export const bindText = (sql: string, context: BindContext): ReturnType<typeof bindQuery> =>
  bindQuery(queryIn(sql), context);

/** What the catalog keeps of a query that is written now. */
export function describeQuery<Bound extends Branch>(
  context: BindingContext,
  written: string,
  bind: (sql: string, context: BindContext) => Bound,
): DescribedQuery<Bound> {
  const named = new Map<string, { name: TableName; table: Table }>();
  const resolve = resolver(context, (name, table) =>
    named.set(JSON.stringify([name.schema, name.name]), { name, table }),
  );
  // It is the columns of a parent that the query depends on, not those of its children.
  const withoutChildren: Resolver = (name) => {
    const relation = resolve(name);
    return relation.only ?? relation;
  };
  const binding = { ...bindContext(context), parameters: [], defining: true };
  const sql = freezeMoments(written, binding, (noting) => bind(written, noting));
  const keys = new Set<number>();
  const bound = withoutPosition(() =>
    bind(sql, { ...binding, resolve: withoutChildren, onKeyRelied: (id) => keys.add(id) }),
  );
  const read = columnsRead(bound);
  // A table may gain, lose and rename columns, and the query goes on seeing the columns of today, by today's names.
  const uses = [...named.values()].map(({ name: { schema, name }, table }) => ({
    schema,
    name,
    foundIn: schema === undefined ? schemaOf(context, table).name : undefined,
    table: table.id,
    columns: table.columns.map(({ id, name }) => ({ id, name, read: read.has(`${table.id}.${id}`) })),
  }));
  const types = typesNamed(binding.types, (noting) => bind(sql, { ...binding, types: noting }));
  const { timeZone } = context.settings;
  return {
    stored: { sql, types, timeZone, systemPath: systemPath(context), reliesOnKeys: [...keys], uses },
    bound,
    isTemporary: [...named.values()].some(({ table }) => schemaOf(context, table).session),
  };
}
