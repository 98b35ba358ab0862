import { present } from '@colonnade/protocol';
import type { AlterTableCmd, AlterTableStmt, CreateForeignTableStmt, ImportForeignSchemaStmt, Node } from 'libpg-query';
import type { ForeignStatement, ForeignTableChange } from '../../statement/foreign.ts';
import { ExpressionTexts } from '../expression-text.ts';
import { tableNameOf } from '../names.ts';
import { bodiesOf, bodyIf, itemsOf, refuseClauses } from '../tree.ts';
import { writtenType } from '../types.ts';
import { tableChange } from './alter-table.ts';
import { type CreateTable, createTable } from './create-table.ts';
import { optionChanges } from './servers.ts';

const withoutOptions = (element: Node): Node =>
  'ColumnDef' in element ? { ColumnDef: { ...element.ColumnDef, fdwoptions: undefined } } : element;

export function createForeignTable(tree: CreateForeignTableStmt, text: string): CreateTable {
  const { tableElts: elements = [], ...base } = present(tree.base);
  const columnOptions = elements
    .flatMap((element) => bodyIf(element, 'ColumnDef') ?? [])
    .map(({ colname, fdwoptions }) => ({ column: present(colname), options: optionChanges(fdwoptions) }));
  return {
    ...createTable({ ...base, tableElts: elements.map(withoutOptions) }, text),
    definition: {
      kind: 'foreign',
      server: present(tree.servername),
      options: optionChanges(tree.options),
      columnOptions,
    },
  };
}

export function alterForeignTable(tree: AlterTableStmt, text: string): ForeignStatement {
  const texts = new ExpressionTexts(text);
  return {
    kind: 'alterForeignTable',
    table: tableNameOf(tree.relation, text),
    ifExists: tree.missing_ok ?? false,
    changes: bodiesOf(tree.cmds, 'AlterTableCmd').flatMap((command) => changesOf(command, texts)),
  };
}

function changesOf(command: AlterTableCmd, texts: ExpressionTexts): ForeignTableChange[] {
  const { subtype, name, def } = command;
  if (subtype === 'AT_GenericOptions' || subtype === 'AT_AlterColumnGenericOptions')
    return [{ kind: 'options', column: name, options: optionChanges(itemsOf(def)) }];
  const column = bodyIf(def, 'ColumnDef');
  if (subtype === 'AT_AlterColumnType') {
    refuseClauses({ 'USING or COLLATE on a foreign table': column?.raw_default ?? column?.collClause });
    return [{ kind: 'setType', name: present(name), ...writtenType(present(column?.typeName), texts.text) }];
  }
  const change = tableChange({ ...command, def: def && withoutOptions(def) }, texts);
  if (!column?.fdwoptions) return [change];
  return [change, { kind: 'options', column: column.colname, options: optionChanges(column.fdwoptions) }];
}

export function importSchema(tree: ImportForeignSchemaStmt): ForeignStatement {
  refuseClauses({ 'an option of IMPORT FOREIGN SCHEMA': tree.options });
  return {
    kind: 'importSchema',
    server: present(tree.server_name),
    remoteSchema: present(tree.remote_schema),
    schema: present(tree.local_schema),
    limitTo: tree.list_type === 'FDW_IMPORT_SCHEMA_LIMIT_TO',
    tables: bodiesOf(tree.table_list, 'RangeVar').map(({ relname }) => present(relname)),
  };
}
