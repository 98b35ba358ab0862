// These changes to columns rewrite nothing, but for a new one that differs from row to row: segments name their columns by id, and one that a segment lacks has a set value.

import { isVector, type ScalarType, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import {
  bindTableExpression,
  type ColumnDefinition,
  formatValue,
  isVolatile,
  parseValue,
  someTerm,
  type TableChange,
  writtenDefault,
  writtenIn,
} from '@colonnade/sql';
import { requireColumn } from '../../names/lookup.ts';
import { bindContext } from '../../names/relations.ts';
import { firstRow } from '../../queries/run-query.ts';
import type { BindingContext, NameContext, ReadContext } from '../../session/contexts.ts';
import { numberColumns } from '../../tables/columns.ts';
import { withCheckedDefault, withConstraint, withDefault } from './constraints.ts';
import { checkNotMember } from './drop-column.ts';
import { withGenerations } from './generated.ts';

type Change<Kind extends TableChange['kind']> = TableChange & { readonly kind: Kind };

/** `missing` is its value in the rows that there are. */
export function addColumn(
  context: BindingContext,
  table: StoredTable,
  change: Change<'addColumn'>,
  missing: string | undefined,
): StoredTable {
  checkNotMember(context, table);

  const id = table.lastColumnId + 1;
  const written = withDefault(context, change.column, change.column.default);
  const column = withCheckedDefault(context, {
    ...present(numberColumns([...table.columns, written]).at(-1)),
    id,
    missing,
  });
  const wider = withGenerations<StoredTable>(
    context,
    { ...table, lastColumnId: id, columns: [...table.columns, column] },
    [change.column],
  );
  return change.constraints.reduce((soFar, constraint) => withConstraint(context, soFar, constraint), wider);
}

export function alterColumn(
  context: BindingContext,
  table: StoredTable,
  change: Change<'renameColumn' | 'setDefault' | 'setNotNull'>,
): StoredTable {
  const old = requireColumn(table, change.name);
  const column = withCheckedDefault(context, changed(context, table, old, change));
  const columns = table.columns.map((other) => (other === old ? column : other));
  numberColumns(columns);
  return { ...table, columns };
}

function changed(
  context: NameContext,
  table: StoredTable,
  column: TableColumn,
  change: Change<'renameColumn' | 'setDefault' | 'setNotNull'>,
): TableColumn {
  if (change.kind === 'renameColumn') {
    checkNotMember(context, table);
    return { ...column, name: change.to };
  }
  if (column.identity)
    throw new ColonnadeError('42601', `column "${column.name}" of relation "${table.name}" is an identity column`);
  if (change.kind === 'setDefault' && column.generated)
    throw new ColonnadeError('42601', `column "${column.name}" of relation "${table.name}" is a generated column`);
  if (change.kind === 'setDefault') return withDefault(context, column, change.sql);
  if (
    !change.notNull &&
    table.indexes.some(({ kind, columns }) => kind === 'primaryKey' && columns.includes(column.id))
  ) {
    throw new ColonnadeError('42P16', `column "${column.name}" is in a primary key`);
  }
  if (
    !change.notNull &&
    table.indexes.some(({ replicaIdentity, columns }) => replicaIdentity && columns.includes(column.id))
  )
    throw new ColonnadeError('42P16', `column "${column.name}" is in index used as replica identity`);
  return { ...column, notNull: change.notNull };
}

function needsRewrite(what: string): ColonnadeError {
  return unsupported(`adding ${what} to an existing table`, { hint: 'Add a plain column, and fill it with UPDATE.' });
}

export async function missingValue(context: ReadContext, column: ColumnDefinition): Promise<string | undefined> {
  const own = bindContext(context);
  const written = writtenDefault(column, own);
  if (!written || column.generation !== undefined) return undefined;
  const binding = column.default === undefined ? writtenIn(written, own) : own;
  const { expression } = bindTableExpression(written.sql, [], column.type, binding);
  if (someTerm(expression, (term) => term.kind === 'call' && isVolatile(term))) return undefined;
  const value = context.newColumn(column.name, column.type);
  const text = (
    await firstRow(context, { plan: { kind: 'values', columns: [value], rows: [[expression]] }, columns: [value] })
  )?.[0];
  if (typeof text !== 'string') return undefined;
  if (isVector(column.type)) throw needsRewrite(`a column of type ${column.type.domain} with a default`);
  // An array's instants are printed with their offsets.
  if (column.type.kind === 'array') return text;
  const type: ScalarType = column.type;
  return formatValue(present(parseValue(text, type, context.environment.timeZone)), type, 'UTC');
}
