import type { ForeignTable, StoredTable, Table } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { COLUMN_OPTIONS, changeOptions, wrapperNamed } from '@colonnade/sources';
import type { ColumnDefinition, ConstraintDefinition, ForeignTableDefinition, OptionChange } from '@colonnade/sql';
import {
  labelOf,
  lookUpTable,
  missing,
  requireAdmin,
  requireColumn,
  requireControl,
  written,
} from '../../names/lookup.ts';
import type { BindingContext, DefinitionContext, NameContext, WriteContext } from '../../session/contexts.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { withConstraint } from '../tables/constraints.ts';
import { dropTables } from '../tables/drop-table.ts';
import type { NewTable } from '../tables/new-table.ts';
import { requireServer } from './servers.ts';

/** As in PostgreSQL, the server is not contacted, and the constraints are taken on trust. */
export function defineForeignTable(
  context: BindingContext,
  base: NewTable,
  { server, options, columnOptions }: ForeignTableDefinition,
  constraints: readonly ConstraintDefinition[],
): ForeignTable {
  requireAdmin(context, 'create a foreign table');
  const bare: ForeignTable = {
    ...base,
    kind: 'foreign',
    server: requireServer(context, server).id,
    options: {},
    columnOptions: {},
    checks: [],
    lastColumnId: base.columns.length,
  };
  const table = [{ options }, ...columnOptions].reduce((soFar, change) => withOptions(context, soFar, change), bare);
  const checked = constraints.reduce((soFar, rule) => withConstraint(context, soFar, rule), asStored(table));
  return fromStored(table, checked);
}

/** The columns of a foreign table that is created with none, if its server can tell them. */
export async function inferredColumns(
  context: WriteContext,
  definition: ForeignTableDefinition,
): Promise<ColumnDefinition[]> {
  requireAdmin(context, 'create a foreign table');
  const server = requireServer(context, definition.server);
  const { infersColumns, tableOptions } = wrapperNamed(server.wrapper);
  if (!infersColumns) return [];
  const fields = await context.remotes.infer(server, changeOptions({}, definition.options, tableOptions));
  return fields.map(({ name, type }) => ({ name, type, notNull: false }));
}

export function withOptions(
  context: NameContext,
  table: ForeignTable,
  { column, options }: { readonly column?: string | undefined; readonly options: readonly OptionChange[] },
): ForeignTable {
  if (options.length === 0) return table;
  if (column === undefined) {
    const { tableOptions } = wrapperNamed(present(context.state.servers.get(table.server)).wrapper);
    return { ...table, options: changeOptions(table.options, options, tableOptions) };
  }
  const { id } = requireColumn(table, column);
  const changed = changeOptions(table.columnOptions[id] ?? {}, options, COLUMN_OPTIONS);
  return { ...table, columnOptions: { ...table.columnOptions, [id]: changed } };
}

/** Columns and checks are defined as a stored table's are. */
export function asStored(table: ForeignTable): StoredTable {
  return { ...table, kind: 'stored', placement: { kind: 'mirror' }, sortKey: [], indexes: [], references: [] };
}

export function fromStored(table: ForeignTable, stored: StoredTable): ForeignTable {
  const { columns, checks, lastColumnId, indexes, references } = stored;
  if (indexes.length + references.length > 0) throw unsupported('a key on a foreign table');
  return { ...table, columns, checks, lastColumnId };
}

export function requireForeign(table: Table): ForeignTable {
  if (table.kind === 'foreign') return table;
  throw new ColonnadeError('42809', `${labelOf(table)} is not a foreign table`);
}

export function dropForeignTable(context: DefinitionContext, statement: StatementOf<'dropForeignTable'>): Result {
  const tables = statement.tables.flatMap(
    (name) =>
      lookUpTable(context, name) ?? missing(context, statement.ifExists, '42P01', `foreign table "${written(name)}"`),
  );
  for (const table of tables) requireControl(context, requireForeign(table));
  dropTables(context, tables, statement.cascade);
  return { tag: 'DROP FOREIGN TABLE' };
}
