// Stored SQL as it is shown: with the names that things have now, and a schema where the search path does not find one.

import {
  inputParameters,
  queryOf,
  type RowExpression,
  type StoredQuery,
  type Table,
  type TableColumn,
  typesKey,
  UNKNOWN,
  type WrittenSql,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  bindTableExpression,
  type CurrentName,
  isBuiltinType,
  isPostgresFunction,
  restateExpression,
  restateQuery,
} from '@colonnade/sql';
import { bindText } from '../definitions/views/describe-query.ts';
import { lookUpSequence, lookUpTable } from '../names/lookup.ts';
import { bindContext, outlineResolver } from '../names/relations.ts';
import { routinesNamed } from '../names/routines.ts';
import { lookUpType } from '../names/types.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';

/** `found` is whether the search path finds it, where no built-in hides it. */
export function currentNames(context: NameContext): (id: number) => CurrentName & { readonly found: boolean } {
  const { tables, types, routines, schemas, sequences } = context.state;
  return (id) => {
    const sequence = sequences.get(id);
    if (sequence) {
      const found = lookUpSequence(context, { name: sequence.name })?.id === id;
      return { schema: present(schemas.get(sequence.schema)).name, name: sequence.name, found, visible: found };
    }
    const [table, routine] = [tables.get(id), routines.get(id)];
    const { name, schema } = present(table ?? routine ?? types.get(id));
    const isAlike = (other: { routine: NonNullable<typeof routine> }): boolean =>
      !!routine && typesKey(inputParameters(other.routine)) === typesKey(inputParameters(routine));
    const found = table
      ? lookUpTable(context, { name })
      : routine
        ? routinesNamed(context, { name }).find(isAlike)?.routine
        : lookUpType(context, { name });
    const mayBeHidden = !table && (routine ? isPostgresFunction(name) : isBuiltinType(name));
    return {
      schema: present(schemas.get(schema)).name,
      name,
      found: found?.id === id,
      visible: found?.id === id && !mayBeHidden,
      columns: table?.columns,
    };
  };
}

export function queryText(
  context: BindingContext,
  query: StoredQuery,
  outputs: readonly string[] | 'none' | undefined,
  bind: (sql: string, context: BindContext) => Branch,
): string {
  const binding = bindContext(context, outlineResolver(context, query));
  return restateQuery(query, outputs, (noting) => bind(query.sql, noting), binding, currentNames(context));
}

/** Of a view, or a materialized one. */
export function viewText(context: BindingContext, view: Table | undefined): string | undefined {
  const query = queryOf(view);
  return (
    query &&
    queryText(
      context,
      query,
      view?.columns.map(({ name }) => name),
      bindText,
    )
  );
}

/** For an expression that reads no table's column. */
export function standaloneText(
  context: BindingContext,
  written: WrittenSql,
  bind: (context: BindContext) => unknown,
): string {
  return restateExpression(written, new Map(), bind, bindContext(context), currentNames(context));
}

export function defaultText(
  context: BindingContext,
  column: Pick<TableColumn, 'type' | 'default' | 'defaultZone' | 'defaultTypes'>,
): string | undefined {
  const { default: sql, defaultZone: timeZone, defaultTypes: types, type } = column;
  if (sql === undefined) return undefined;
  return standaloneText(context, { sql, timeZone, types }, (binding) => bindTableExpression(sql, [], type, binding));
}

export function checkText(context: BindingContext, check: RowExpression, table: Pick<Table, 'columns'>): string {
  const columns = check.columns.map(({ id, name }) => {
    const now = present(table.columns.find((column) => column.id === id));
    return { name, now: now.name, column: context.newColumn(name, now.type) };
  });
  const bind = (binding: BindContext): unknown =>
    bindTableExpression(check.sql, columns, UNKNOWN, binding, check.table);
  const names = new Map(columns.map(({ name, now }) => [name, now]));
  return restateExpression(check, names, bind, bindContext(context), currentNames(context));
}
