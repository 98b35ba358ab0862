import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CreateStmt, CreateTableAsStmt, IntoClause, Node } from 'libpg-query';
import { checkLimit } from '../../limits.ts';
import type { Statement } from '../../statement/statement.ts';
import type { ColumnDefinition, ConstraintDefinition, Like, LikeOption } from '../../statement/tables.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { checkDistinctColumns, tableNameOf } from '../names.ts';
import { at } from '../position.ts';
import { bodiesOf, bodyIf, bodyOf, locationOf, refuseClauses, stringsOf } from '../tree.ts';
import { columnDefinition } from './columns.ts';
import { constraintDefinition } from './constraints.ts';
import { checkTableMethod, checkTablespace } from './parameters.ts';
import { partitionBound, partitionBy } from './partitions.ts';
import { storageOptions } from './storage.ts';

export type CreateTable = Extract<Statement, { kind: 'createTable' }>;
type CreateTableAs = Extract<Statement, { kind: 'createTableAs' }>;

/** In the order of their bits in the parse tree. */
const LIKE_OPTIONS: readonly LikeOption[] = [
  'comments',
  'compression',
  'constraints',
  'defaults',
  'generated',
  'identity',
  'indexes',
  'statistics',
  'storage',
];

export function createTable(tree: CreateStmt, text: string): CreateTable {
  refuseClauses({ 'CREATE TABLE OF': tree.ofTypename });
  const { relation: rel, options, oncommit: onCommit, tablespacename: tableSpaceName, accessMethod } = tree;
  const table = newTable({ rel, options, onCommit, tableSpaceName, accessMethod }, text);
  const texts = new ExpressionTexts(text);
  const elements = (tree.tableElts ?? []).map((element) =>
    at(text, locationOf(element), () => tableElement(element, texts)),
  );
  const columns = elements.flatMap((element) => element.column ?? []);
  const likes = elements.flatMap(({ like }, position) =>
    like ? { ...like, at: elements.slice(0, position).filter(({ column }) => column).length } : [],
  );
  checkLimit('tableColumns', columns.length);
  checkDistinctColumns(columns.map((column) => column.name));
  const constraints = elements.flatMap((element) => element.constraints);
  refuseClauses({ 'USING INDEX in CREATE TABLE': constraints.some((key) => 'usingIndex' in key && key.usingIndex) });
  if (constraints.filter(({ kind }) => kind === 'primaryKey').length > 1) {
    throw new ColonnadeError('42P16', `multiple primary keys for table "${table.table.name}" are not allowed`);
  }
  return {
    kind: 'createTable',
    ...table,
    definition: { ...table.definition, partitionBy: tree.partspec && partitionBy(tree.partspec, texts) },
    ifNotExists: tree.if_not_exists ?? false,
    columns,
    constraints,
    likes,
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
  const table = tableNameOf(into.rel, text);
  const isTemporary = temporary || table.schema === 'pg_temp';
  const unlogged = into.rel?.relpersistence === 'u' || undefined;
  if (into.onCommit !== 'ONCOMMIT_NOOP' && !isTemporary)
    throw new ColonnadeError('42P16', 'ON COMMIT can only be used on temporary tables');
  if (unlogged && isTemporary)
    throw new ColonnadeError('42P16', 'only temporary relations may be created in temporary schemas');
  checkTablespace(into.tableSpaceName);
  checkTableMethod(into.accessMethod);
  const onCommit =
    into.onCommit === 'ONCOMMIT_DROP' ? 'drop' : into.onCommit === 'ONCOMMIT_DELETE_ROWS' ? 'deleteRows' : undefined;
  const definition = {
    kind: 'stored',
    shardKey: [],
    sortKey: [],
    unlogged,
    onCommit,
    ...storageOptions(into.options, text),
  } as const;
  return { table, temporary, definition };
}

function tableElement(
  element: Node,
  texts: ExpressionTexts,
): { column?: ColumnDefinition; like?: Omit<Like, 'at'>; constraints: ConstraintDefinition[] } {
  if ('ColumnDef' in element) return columnDefinition(element.ColumnDef, texts);
  if ('Constraint' in element) return { constraints: [constraintDefinition(element.Constraint, texts)] };
  const { relation, options = 0 } = bodyOf(element, 'TableLikeClause');
  const including = LIKE_OPTIONS.filter((_, bit) => options & (1 << bit));
  return { like: { table: tableNameOf(relation, texts.text), including }, constraints: [] };
}
