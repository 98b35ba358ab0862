import { ColonnadeError, present } from '@colonnade/protocol';
import type { AlterTableCmd, AlterTableStmt, CreateTableAsStmt, RenameStmt, ViewStmt } from 'libpg-query';
import type { ViewChange, ViewStatement } from '../../statement/views.ts';
import { Cursor } from '../cursor.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { quoteIfNeeded } from '../keywords.ts';
import { checkDistinctColumns, tableNameOf } from '../names.ts';
import type { Readers } from '../parse-statement.ts';
import type { Token } from '../tokens.ts';
import { bodiesOf, itemsOf, refuseClauses, stringsOf } from '../tree.ts';
import { tableChange } from './alter-table.ts';
import { createTableAs } from './create-table.ts';
import { resetViewOptions, viewOptions } from './view-options.ts';

export const VIEW_READERS: Readers = {
  ViewStmt: createView,
  CreateTableAsStmt: createMaterializedView,
  RefreshMatViewStmt: ({ relation, concurrent = false, skipData }, text) => ({
    kind: 'refreshView',
    table: tableNameOf(relation, text),
    concurrently: concurrent,
    withData: !skipData,
  }),
  AlterTableStmt: alterView,
  RenameStmt: renameColumn,
};

function createView(tree: ViewStmt, text: string): ViewStatement {
  if (tree.view?.relpersistence === 'u')
    throw new ColonnadeError('42601', 'views cannot be unlogged because they do not have storage');
  const cursor = new Cursor(text);
  cursor.skipTo('recursive', 'view');
  const isRecursive = cursor.accept('recursive');
  const query = queryText(cursor, / with (local |cascaded )?check option$/);
  const columnNames = stringsOf(tree.aliases);
  checkDistinctColumns(columnNames);
  const table = tableNameOf(tree.view, text);
  const [name, list] = [quoteIfNeeded(table.name), columnNames.map(quoteIfNeeded).join(', ')];
  const sql = isRecursive ? `WITH RECURSIVE ${name}(${list}) AS (${query}) SELECT ${list} FROM ${name}` : query;
  const { withCheckOption, replace = false } = tree;
  const level = withCheckOption === 'LOCAL_CHECK_OPTION' ? 'local' : 'cascaded';
  const check = { DefElem: { defname: 'check_option', arg: { String: { sval: level } } } };
  const options = viewOptions([...(tree.options ?? []), ...(withCheckOption === 'NO_CHECK_OPTION' ? [] : [check])]);
  const temporary = tree.view?.relpersistence === 't';
  return { kind: 'createView', table, replace, temporary, columnNames, sql, options };
}

function createMaterializedView(tree: CreateTableAsStmt, text: string): ViewStatement | undefined {
  if (tree.objtype !== 'OBJECT_MATVIEW') return undefined;
  refuseClauses({ 'an unlogged materialized view': tree.into?.rel?.relpersistence === 'u' });
  const { table, ifNotExists, columnNames, definition, withData } = createTableAs(tree, text);
  const cursor = new Cursor(text);
  cursor.skipTo('view');
  const sql = queryText(cursor, / with (no )?data$/);
  return { kind: 'createMaterializedView', table, ifNotExists, columnNames, definition, withData, sql };
}

/** From the word VIEW on. `ending` matches the words that may follow the query. */
function queryText(cursor: Cursor, ending: RegExp): string {
  cursor.expect('view');
  cursor.accept('if', 'not', 'exists');
  cursor.names();
  cursor.skipTo('as');
  cursor.expect('as');
  const tokens: Token[] = [];
  while (!cursor.atEnd()) tokens.push(cursor.take());
  const last = tokens.slice(-5).map((token) => token.text.toLowerCase());
  const after = ending.exec(last.join(' '))?.[0].trim().split(' ').length ?? 0;
  return cursor.text.slice(present(tokens[0]).start, present(tokens.at(-1 - after)).end);
}

const isView = (type: string | undefined): boolean => type === 'OBJECT_VIEW' || type === 'OBJECT_MATVIEW';

function alterView(tree: AlterTableStmt, text: string): ViewStatement | undefined {
  if (!isView(tree.objtype)) return undefined;
  const materialized = tree.objtype === 'OBJECT_MATVIEW';
  const texts = new ExpressionTexts(text);
  const change = (command: AlterTableCmd): ViewChange => {
    const { subtype, def } = command;
    if (materialized || (subtype !== 'AT_SetRelOptions' && subtype !== 'AT_ResetRelOptions'))
      return tableChange(command, texts);
    return {
      kind: 'viewOptions',
      options: (subtype === 'AT_SetRelOptions' ? viewOptions : resetViewOptions)(itemsOf(def)),
    };
  };
  return { ...altered(tree, text), materialized, changes: bodiesOf(tree.cmds, 'AlterTableCmd').map(change) };
}

function renameColumn(tree: RenameStmt, text: string): ViewStatement | undefined {
  if (tree.renameType !== 'OBJECT_COLUMN' || !isView(tree.relationType)) return undefined;
  const change = { kind: 'renameColumn', name: present(tree.subname), to: present(tree.newname) } as const;
  return { ...altered(tree, text), materialized: tree.relationType === 'OBJECT_MATVIEW', changes: [change] };
}

function altered(
  { relation, missing_ok = false }: AlterTableStmt | RenameStmt,
  text: string,
): Omit<ViewStatement & { readonly kind: 'alterView' }, 'materialized' | 'changes'> {
  return { kind: 'alterView', table: tableNameOf(relation, text), ifExists: missing_ok };
}
