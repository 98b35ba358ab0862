import { unsupported } from '@colonnade/protocol';
import type { Statement } from '../../statement/statement.ts';
import type { TableDefinition } from '../../statement/tables.ts';
import type { Cursor } from '../cursor.ts';
import { parseTree } from '../grammar.ts';
import { createTable } from '../statements/create-table.ts';
import { bodyOf } from '../tree.ts';
import { blank } from './blank.ts';

/** CREATE REMOTE, MERGE or REPLICA TABLE. Up to the end of its columns it is a CREATE TABLE with one more word. */
export function createComposedTable(cursor: Cursor, kind: 'remote' | 'merge' | 'replica'): Statement {
  cursor.expect('create');
  const keyword = cursor.take();
  cursor.expect('table');
  cursor.accept('if', 'not', 'exists');
  cursor.names();
  cursor.expect('(');
  cursor.skipTo(')');
  cursor.expect(')');
  const head = blank(cursor.text.slice(0, cursor.offset), keyword);
  const table = createTable(bodyOf(parseTree(head), 'CreateStmt'), head);
  const definition = kind === 'remote' ? remote(cursor) : kind === 'merge' ? merge(cursor) : { kind };
  return { ...table, definition };
}

function remote(cursor: Cursor): TableDefinition {
  cursor.expect('on');
  const url = cursor.string();
  if (!cursor.accept('with')) return { kind: 'remote', url };
  const user = cursor.accept('user') ? cursor.string() : undefined;
  if (cursor.sees('encrypted')) throw unsupported('ENCRYPTED PASSWORD', { position: cursor.position() });
  const password = cursor.accept('password') || cursor.accept('unencrypted', 'password') ? cursor.string() : undefined;
  if (user === undefined && password === undefined) throw cursor.error();
  return { kind: 'remote', url, user, password };
}

function merge(cursor: Cursor): TableDefinition {
  if (!cursor.accept('partition', 'by')) return { kind: 'merge' };
  const kind = cursor.accept('range') ? 'range' : 'values';
  if (kind === 'values') cursor.expect('values');
  if (cursor.sees('using')) throw unsupported('partitioning by an expression', { position: cursor.position() });
  cursor.expect('on', '(');
  const column = cursor.identifier();
  cursor.expect(')');
  return { kind: 'merge', partitionBy: { kind, parts: [{ name: column }] } };
}
