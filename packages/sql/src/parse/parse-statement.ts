import { atOnce, hasCode, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import type { Statement } from '../statement/statement.ts';
import { Cursor } from './cursor.ts';
import { parseExtension } from './extensions/parse-extension.ts';
import { parseTree } from './grammar.ts';
import { withPlainSpaces } from './no-break-spaces.ts';
import { statementName } from './statement-names.ts';
import { alterTable, rename } from './statements/alter-table.ts';
import { copy } from './statements/copy.ts';
import { createTable, createTableAs } from './statements/create-table.ts';
import { closeCursor, declareCursor, discard, fetchRows } from './statements/cursors.ts';
import { alterForeignTable, createForeignTable, importSchema } from './statements/foreign-tables.ts';
import { alterDefaultPrivileges, grant, grantRole } from './statements/grants.ts';
import { createIndex } from './statements/indexes.ts';
import { createSchema, drop } from './statements/objects.ts';
import { alterPublication, createPublication } from './statements/publications.ts';
import { deleteRows, explain, insert, merge, select, truncate, update, writesInWith } from './statements/queries.ts';
import { alterRole, alterRoleSet, createRole, dropRole } from './statements/roles.ts';
import { alterServer, createExtension, createServer, userMapping } from './statements/servers.ts';
import { set, show, transaction } from './statements/session.ts';
import { setConfigQuery } from './statements/set-config.ts';
import { alterOwner, alterSubscription, createSubscription, dropSubscription } from './statements/subscriptions.ts';
import { type Body, bodyOf, type Tag, tagOf } from './tree.ts';

/** A reader gives nothing for a form of its statement that we do not carry out. */
type Reader<T extends Tag> = (body: Body<T>, text: string) => Statement | undefined;

export type Readers = { readonly [T in Tag]?: Reader<T> };

const READERS: Readers = {
  SelectStmt: (tree, text) => selectInto(tree, text) ?? setConfigQuery(tree, text) ?? select(tree, text),
  InsertStmt: insert,
  UpdateStmt: update,
  DeleteStmt: deleteRows,
  MergeStmt: merge,
  TruncateStmt: truncate,
  ExplainStmt: explain,
  CreateStmt: createTable,
  CreateTableAsStmt: createTableAs,
  AlterTableStmt: (tree, text) =>
    (tree.objtype === 'OBJECT_FOREIGN_TABLE' ? alterForeignTable : alterTable)(tree, text),
  CreateExtensionStmt: createExtension,
  CreateForeignServerStmt: createServer,
  AlterForeignServerStmt: alterServer,
  CreateUserMappingStmt: userMapping('create'),
  AlterUserMappingStmt: userMapping('alter'),
  DropUserMappingStmt: userMapping('drop'),
  CreateForeignTableStmt: createForeignTable,
  ImportForeignSchemaStmt: importSchema,
  IndexStmt: createIndex,
  CreateSchemaStmt: createSchema,
  DropStmt: drop,
  CreateRoleStmt: createRole,
  AlterRoleStmt: alterRole,
  AlterRoleSetStmt: alterRoleSet,
  RenameStmt: rename,
  DropRoleStmt: dropRole,
  GrantStmt: grant,
  GrantRoleStmt: grantRole,
  AlterDefaultPrivilegesStmt: alterDefaultPrivileges,
  VariableSetStmt: set,
  VariableShowStmt: show,
  TransactionStmt: transaction,
  CopyStmt: copy,
  DeclareCursorStmt: declareCursor,
  FetchStmt: fetchRows,
  ClosePortalStmt: closeCursor,
  DiscardStmt: discard,
  CreatePublicationStmt: createPublication,
  AlterPublicationStmt: alterPublication,
  CreateSubscriptionStmt: createSubscription,
  AlterSubscriptionStmt: alterSubscription,
  DropSubscriptionStmt: dropSubscription,
  AlterOwnerStmt: alterOwner,
};

/** It is CREATE TABLE AS in other words. The clause is in the first of the queries that a set operation joins. */
function selectInto(tree: Body<'SelectStmt'>, text: string): Statement | undefined {
  const intoOf = ({ larg, intoClause }: typeof tree): typeof intoClause => (larg ? intoOf(larg) : intoClause);
  const without = (query: typeof tree): typeof tree =>
    query.larg ? { ...query, larg: without(query.larg) } : { ...query, intoClause: undefined };
  const into = intoOf(tree);
  return into && createTableAs({ into, query: { SelectStmt: without(tree) }, objtype: 'OBJECT_TABLE' }, text);
}

/** `added` are the readers of the statements that are defined outside this package. */
export function parseStatement(typed: string, added: readonly Readers[] = []): Statement {
  const text = atOnce(withPlainSpaces(typed));
  let tree: Node | undefined;
  try {
    tree = parseTree(text);
  } catch (error) {
    // Each statement of our own is a syntax error to PostgreSQL.
    const extension = hasCode(error, '42601', '0A000') && parseExtension(new Cursor(text));
    if (extension) return extension;
    throw error;
  }
  return tree ? readStatement(tree, text, added) : { kind: 'empty' };
}

export function readStatement(tree: Node, text: string, added: readonly Readers[]): Statement {
  const compound = writesInWith(tree, text);
  if (compound) return compound;
  for (const readers of [...added, READERS]) {
    const statement = read(readers, tagOf(tree), tree, text);
    if (statement) return statement;
  }
  throw unsupported(statementName(tree, text));
}

function read<T extends Tag>(readers: Readers, tag: T, tree: Node, text: string): Statement | undefined {
  const reader: Reader<T> | undefined = readers[tag];
  return reader?.(bodyOf(tree, tag), text);
}
