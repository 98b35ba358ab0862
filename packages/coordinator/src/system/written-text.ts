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
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  type BindContext,
  type Branch,
  bindTableExpression,
  type CurrentName,
  ExpressionTexts,
  isBuiltinType,
  isPostgresFunction,
  type Resolver,
  restateCondition,
  restateExpression,
  restateQuery,
} from '@colonnade/sql';
import { bindText } from '../definitions/views/describe-query.ts';
import { lookUpSequence, lookUpTable } from '../names/lookup.ts';
import { bindContext, outlineResolver } from '../names/relations.ts';
import { remembered } from '../names/remembered.ts';
import { routinesNamed } from '../names/routines.ts';
import { lookUpType, typeCatalog } from '../names/types.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';

/** `found` is whether the search path finds it, where no built-in hides it. */
export function currentNames(context: NameContext): (id: number) => CurrentName & { readonly found: boolean } {
  const { tables, types, routines, schemas, sequences, collations } = context.state;
  return (id) => {
    const { name, schema } = present(
      tables.get(id) ?? routines.get(id) ?? sequences.get(id) ?? collations.get(id) ?? types.get(id),
    );
    const found = namesakeOf(context, id, name)?.id === id;
    const mayBeHidden = routines.has(id) ? isPostgresFunction(name) : types.has(id) && isBuiltinType(name);
    const { columns } = tables.get(id) ?? {};
    return { schema: present(schemas.get(schema)).name, name, found, visible: found && !mayBeHidden, columns };
  };
}

/** What the object's name means without a schema, among those of its kind. */
function namesakeOf(context: NameContext, id: number, name: string): { readonly id: number } | undefined {
  const { tables, routines, sequences, collations } = context.state;
  if (tables.has(id)) return lookUpTable(context, { name });
  if (sequences.has(id)) return lookUpSequence(context, { name });
  if (collations.has(id)) return typeCatalog(context).findCollation?.({ name });
  const routine = routines.get(id);
  if (!routine) return lookUpType(context, { name });
  const key = typesKey(inputParameters(routine));
  return routinesNamed(context, { name }).find((other) => typesKey(inputParameters(other.routine)) === key)?.routine;
}

/** A constant such as `'t'::regclass` is looked up when it runs, and need name nothing for its text to be shown. */
function showing(context: BindingContext, resolve?: Resolver): BindContext {
  const { catalog } = context.environment;
  const lenient = catalog && { ...catalog, find: () => 0, typeOid: () => 0 };
  return {
    ...bindContext(context, resolve),
    environment: Object.create(context.environment, { catalog: { value: lenient } }),
  };
}

export function queryText(
  context: BindingContext,
  query: StoredQuery,
  outputs: readonly string[] | 'none' | undefined,
  bind: (sql: string, context: BindContext) => Branch,
): string {
  const binding = showing(context, outlineResolver(context, query));
  return unlessBroken(query, () =>
    restateQuery(query, outputs, (noting) => bind(query.sql, noting), binding, currentNames(context)),
  );
}

/** Of a policy. As in PostgreSQL, only a lone word goes without parentheses. */
export function conditionText(context: BindingContext, query: StoredQuery): string {
  const binding = showing(context, outlineResolver(context, query));
  const text = unlessBroken(query, () =>
    restateCondition(query, (noting) => bindText(query.sql, noting), binding, currentNames(context)),
  );
  return /^\w+$/.test(text) || isEnclosed(text) ? text : `(${text})`;
}

function isEnclosed(text: string): boolean {
  return text.startsWith('(') && text.slice(1, -1).trim() === new ExpressionTexts(text).groups()[0];
}

/** One query that no longer binds must not keep the others from being listed, nor be run again by mistake. */
function unlessBroken({ sql }: StoredQuery, restate: () => string): string {
  try {
    return restate();
  } catch (error) {
    if (!(error instanceof ColonnadeError)) throw error;
    const note = `It cannot be run: ${error.message}. It was written as: ${sql}`;
    return `/* ${note.replaceAll(/\*(?=\/)|\/(?=\*)/g, '$& ')} */`;
  }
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
  return restateExpression(written, new Map(), bind, showing(context), currentNames(context));
}

export function defaultText(
  context: BindingContext,
  column: Pick<TableColumn, 'type' | 'default' | 'defaultZone' | 'defaultTypes'>,
): string | undefined {
  const { default: sql, defaultZone: timeZone, defaultTypes: types, type } = column;
  if (sql === undefined) return undefined;
  // Many tables have the same few defaults.
  return remembered(context, `default ${JSON.stringify([sql, timeZone, types, type])}`, () =>
    standaloneText(context, { sql, timeZone, types }, (binding) => bindTableExpression(sql, [], type, binding)),
  );
}

export function checkText(context: BindingContext, check: RowExpression, table: Pick<Table, 'columns'>): string {
  const columns = check.columns.map(({ id, name }) => {
    const now = present(table.columns.find((column) => column.id === id));
    return { name, now: now.name, column: context.newColumn(name, now.type) };
  });
  const bind = (binding: BindContext): unknown =>
    bindTableExpression(check.sql, columns, UNKNOWN, binding, check.table);
  const names = new Map(columns.map(({ name, now }) => [name, now]));
  const read = columns.map(({ name, now, column }) => [name, now, column.type]);
  const key = [check.sql, check.timeZone, check.types, read, check.sql.includes('.') && check.table];
  return remembered(context, `check ${JSON.stringify(key)}`, () =>
    restateExpression(check, names, bind, showing(context), currentNames(context)),
  );
}
