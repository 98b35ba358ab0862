// What CASCADE leaves of a table or a type that needs a dropped object. Undefined means that it goes whole.
import {
  type DefinedType,
  definitionIdOf,
  dependentsOf,
  fieldsOf,
  hasSegments,
  hasServer,
  keyPartsOf,
  labelOfObject,
  partitioningColumns,
  queryOf,
  rowType,
  type SqlType,
  type StoredTable,
  type Table,
  type TableColumn,
  type TypeUse,
  typesUnder,
  typesUsedBy,
} from '@colonnade/catalog';
import { type ColonnadeError, unsupported } from '@colonnade/protocol';
import { generatedFrom } from '@colonnade/sql';
import { labelOf } from '../../names/lookup.ts';
import type { NameContext } from '../../session/contexts.ts';
import { dropColumn } from './drop-column.ts';

const names = (written: { readonly types?: readonly TypeUse[] | undefined } | undefined, id: number): boolean =>
  written?.types?.some(({ type }) => type === id) ?? false;

const isOf = (holder: { readonly type: SqlType; readonly domain?: number | undefined }, id: number): boolean =>
  holder.domain === id || definitionIdOf(holder.type) === id;

export function tableWithout(context: NameContext, old: Table, id: number): Table | undefined {
  const table = withoutRules({ ...old, columns: old.columns.map((column) => withoutDefault(column, id)) }, id);
  if (!typesUsedBy(table).includes(id)) return table;
  if (queryOf(table)) return undefined;
  const lost = table.columns.filter((column) => isOf(column, id) || names(column.generated, id));
  if (hasSegments(table)) return withoutColumns(context, table, lost, id);
  if (!hasServer(table)) throw refusal(`a column of ${labelOf(table)}`);
  const isKept = (column: { readonly id: number }): boolean => !lost.some((other) => other.id === column.id);
  const checks = table.checks.filter(({ columns }) => columns.every(isKept));
  return { ...table, columns: table.columns.filter(isKept), checks };
}

function withoutDefault(column: TableColumn, id: number): TableColumn {
  if (!names({ types: column.defaultTypes }, id)) return column;
  return { ...column, default: undefined, defaultZone: undefined, defaultTypes: undefined };
}

function withoutRules(table: Table, id: number): Table {
  if (!('checks' in table)) return table;
  const checks = table.checks.filter((check) => !names(check, id));
  if (!hasSegments(table)) return { ...table, checks };
  const indexes = table.indexes.filter(
    (index) => !names(index.where, id) && !keyPartsOf(index).some(({ expression }) => names(expression, id)),
  );
  return { ...table, indexes, checks };
}

/** As in PostgreSQL, a partitioned table goes with its key. */
function withoutColumns(
  context: NameContext,
  table: StoredTable,
  lost: readonly TableColumn[],
  id: number,
): Table | undefined {
  const ids = lost.map((column) => column.id);
  const losesKey =
    partitioningColumns(table).some((column) => ids.includes(column)) ||
    table.partitionBy?.parts?.some(({ expression }) => names(expression, id));
  if (losesKey) return undefined;
  const doomed = new Set([...generatedFrom(table, ids), ...lost].map(({ name }) => name));
  return [...doomed].reduce((soFar, name) => dropColumn(context, soFar, name), table);
}

export function typeWithout({ state }: NameContext, defined: DefinedType, id: number): DefinedType | undefined {
  const { type, domain } = defined;
  if (domain) {
    const left = { ...defined, domain: { ...domain, checks: domain.checks.filter((check) => !names(check, id)) } };
    return typesUnder(left).includes(id) ? undefined : left;
  }
  if (type.kind !== 'row') return undefined;
  // A stored row is read by position.
  const [user] = dependentsOf(state, [defined.id], ['tables', 'types']);
  if (user) throw refusal(`an attribute of type "${defined.name}", which ${labelOfObject(user)} uses`);
  return {
    ...defined,
    type: rowType(
      fieldsOf(type).filter((field) => !isOf(field, id)),
      type,
    ),
  };
}

const refusal = (what: string): ColonnadeError => unsupported(`CASCADE to ${what},`, { hint: 'Drop that first.' });
