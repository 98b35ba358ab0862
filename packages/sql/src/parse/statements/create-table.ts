import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CreateStmt, CreateTableAsStmt, IntoClause, Node } from 'libpg-query';
import { checkLimit } from '../../limits.ts';
import type { Statement } from '../../statement/statement.ts';
import type { ColumnDefinition, ConstraintDefinition } from '../../statement/tables.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { checkDistinctColumns, tableNameOf } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, bodyIf, locationOf, refuseClauses, stringsOf } from '../tree.ts';
import { columnDefinition } from './columns.ts';
import { constraintDefinition } from './constraints.ts';
import { partitionBound, partitionBy } from './partitions.ts';
import { storageOptions } from './storage.ts';

export type CreateTable = Extract<Statement, { kind: 'createTable' }>;
type CreateTableAs = Extract<Statement, { kind: 'createTableAs' }>;

export function createTable(tree: CreateStmt, text: string): CreateTable {
  refuseClauses({ 'CREATE TABLE OF': tree.ofTypename });
  const { relation: rel, options, oncommit: onCommit, tablespacename: tableSpaceName, accessMethod } = tree;
  const table = newTable({ rel, options, onCommit, tableSpaceName, accessMethod }, text);
  const texts = new ExpressionTexts(text);
  const elements = (tree.tableElts ?? []).map((element) =>
    at(text, locationOf(element), () => tableElement(element, texts)),
  );
  const columns = elements.flatMap((element) => element.column ?? []);
  refuseClauses({ 'a table without columns': columns.length === 0 && !tree.inhRelations });
  checkLimit('tableColumns', columns.length);
  checkDistinctColumns(columns.map((column) => column.name));
  const constraints = elements.flatMap((element) => element.constraints);
  if (constraints.filter(({ kind }) => kind === 'primaryKey').length > 1) {
    throw new ColonnadeError('42P16', `multiple primary keys for table "${table.table.name}" are not allowed`);
  }
  return {
    kind: 'createTable',
    ...table,
    definition: { ...table.definition, partitionBy: tree.partspec && partitionBy(tree.partspec) },
    ifNotExists: tree.if_not_exists ?? false,
    columns,
    constraints,
    parents: tree.inhRelations && bodiesOf(tree.inhRelations, 'RangeVar').map((parent) => tableNameOf(parent)),
    partition: tree.partbound && partitionBound(tree.partbound, text),
  };
}

export function createTableAs(tree: CreateTableAsStmt, text: string): CreateTableAs {
  const query = bodyIf(tree.query, 'SelectStmt');
  if (!query) throw unsupported('CREATE TABLE … AS EXECUTE');
  const into = present(tree.into);
  const columnNames = stringsOf(into.colNames);
  checkDistinctColumns(columnNames);
  return {
    kind: 'createTableAs',
    ...newTable(into, text),
    ifNotExists: tree.if_not_exists ?? false,
    columnNames,
    query: { tree: query, text },
    withData: !into.skipData,
  };
}

function newTable(into: IntoClause, text: string): Pick<CreateTableAs, 'table' | 'temporary' | 'definition'> {
  const temporary = into.rel?.relpersistence === 't';
  refuseClauses({
    UNLOGGED: into.rel?.relpersistence === 'u',
    'ON COMMIT': into.onCommit !== 'ONCOMMIT_NOOP' && !(temporary && into.onCommit === 'ONCOMMIT_PRESERVE_ROWS'),
    TABLESPACE: into.tableSpaceName,
    'a table access method': into.accessMethod,
  });
  const definition = { kind: 'stored' as const, shardKey: [], sortKey: [], ...storageOptions(into.options, text) };
  return { table: tableNameOf(into.rel, text), temporary, definition };
}

function tableElement(
  element: Node,
  texts: ExpressionTexts,
): { column?: ColumnDefinition; constraints: ConstraintDefinition[] } {
  if ('ColumnDef' in element) return columnDefinition(element.ColumnDef, texts);
  if ('Constraint' in element) return { constraints: [constraintDefinition(element.Constraint, texts)] };
  throw unsupported('LIKE in CREATE TABLE');
}
