// The coordinator asks its own questions in SQL too, over relations that it names itself.

import { type StoredTable, withHiddenColumns } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { bindQuery, type Relation, type SelectStatement } from '@colonnade/sql';
import { typeCatalog } from '../names/types.ts';
import type { BindingContext } from '../session/contexts.ts';
import { parseOnce } from './parse.ts';
import type { NamedBranch } from './run-query.ts';

/** No privilege is checked. Users' values go in as `parameters`, never in the text. */
export function ownQuery(
  context: BindingContext,
  sql: string,
  relations: Readonly<Record<string, Relation>>,
  parameters: readonly string[] = [],
): NamedBranch {
  return bindQuery((parseOnce(sql) as SelectStatement).query, {
    environment: context.environment,
    newColumn: context.newColumn,
    types: typeCatalog(context),
    resolve: ({ name }) => present(relations[name]),
    parameters: parameters.map((text) => ({ text, type: '' })),
  });
}

/** With the columns c0, c1 and so on, and then `row_id` and `segment`. */
export function numberedRelation(stored: StoredTable): Relation {
  const names = [...stored.columns.map((_, index) => `c${index}`), 'row_id', 'segment'];
  const columns = withHiddenColumns(stored).columns.map((column, index) => ({
    ...column,
    name: present(names[index]),
  }));
  return { kind: 'table', schema: '', name: stored.name, columns, table: { ...stored, columns } };
}

/** The names of some columns, or of all, in such a relation or in a stage of the table's rows. */
export function numberedNames(
  table: StoredTable,
  ids: readonly number[] = table.columns.map(({ id }) => id),
): string[] {
  return ids.map((id) => `c${table.columns.findIndex((column) => column.id === id)}`);
}
