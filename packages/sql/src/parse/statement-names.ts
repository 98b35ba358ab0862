// What a refusal calls a statement, or a change within ALTER TABLE.
import type { AlterTableType, Node } from 'libpg-query';
import { Cursor } from './cursor.ts';
import { type Tag, tagOf } from './tree.ts';

/** For statements that their first word would misname. */
const STATEMENTS: { readonly [T in Tag]?: string } = {
  CreateRangeStmt: 'CREATE TYPE … AS RANGE',
  SecLabelStmt: 'SECURITY LABEL',
  AlterTableMoveAllStmt: 'ALTER … ALL IN TABLESPACE',
};

/** What may stand between CREATE and the kind of object. */
const MODIFIERS = 'or replace global local temp temporary unlogged trusted procedural constraint default'.split(' ');

/** The kinds of object whose names have several words. */
const KINDS = [
  'access method',
  'event trigger',
  'foreign data wrapper',
  'foreign table',
  'large object',
  'materialized view',
  'operator class',
  'operator family',
  ...['configuration', 'dictionary', 'parser', 'template'].map((kind) => `text search ${kind}`),
];

export function statementName(tree: Node, text: string): string {
  const known = STATEMENTS[tagOf(tree)];
  if (known) return known;
  const cursor = new Cursor(text);
  const verb = cursor.take().text.toUpperCase();
  if (!['CREATE', 'ALTER', 'DROP'].includes(verb)) return verb;
  while (MODIFIERS.some((word) => cursor.accept(word)));
  const kind = KINDS.find((words) => cursor.sees(...words.split(' '))) ?? cursor.take().text;
  const action = actionOf(tree);
  return `${verb} ${kind.toUpperCase()}${action ? ` … ${action}` : ''}`;
}

function actionOf(tree: Node): string | undefined {
  if ('AlterOwnerStmt' in tree) return 'OWNER TO';
  if ('AlterObjectSchemaStmt' in tree) return 'SET SCHEMA';
  if (!('RenameStmt' in tree)) return undefined;
  return tree.RenameStmt.renameType === 'OBJECT_TABCONSTRAINT' ? 'RENAME CONSTRAINT' : 'RENAME';
}

const COLUMN_CHANGES: { readonly [Type in AlterTableType]?: string } = {
  AT_SetExpression: 'SET EXPRESSION',
  AT_AlterColumnGenericOptions: 'OPTIONS',
};

const TABLE_CHANGES: { readonly [Type in AlterTableType]?: string } = {
  AT_AddOf: 'OF',
  AT_DropOf: 'NOT OF',
  AT_GenericOptions: 'OPTIONS',
  AT_DetachPartitionFinalize: 'DETACH PARTITION … FINALIZE',
};

export function changeName(type: AlterTableType): string {
  if (COLUMN_CHANGES[type]) return `ALTER TABLE … ALTER COLUMN … ${COLUMN_CHANGES[type]}`;
  // All that remain enable or disable a trigger or a rule.
  const switching = `${type.startsWith('AT_Enable') ? 'ENABLE' : 'DISABLE'} ${type.endsWith('Rule') ? 'RULE' : 'TRIGGER'}`;
  return `ALTER TABLE … ${TABLE_CHANGES[type] ?? switching}`;
}
