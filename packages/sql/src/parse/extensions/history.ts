import { present } from '@colonnade/protocol';
import type { HistoryStatement } from '../../statement/history.ts';
import type { Cursor } from '../cursor.ts';
import { parseTree } from '../grammar.ts';
import { momentClauses } from './system-time.ts';

/** After UNDROP. */
export function undrop(cursor: Cursor): HistoryStatement {
  const what = (['table', 'schema', 'database'] as const).find((word) => cursor.accept(word));
  if (!what) throw cursor.error();
  const name = what === 'table' ? cursor.tableName() : { name: cursor.identifier() };
  return { kind: 'undrop', what, name, as: cursor.accept('as') ? cursor.identifier() : undefined };
}

/** After CREATE TABLE. It gives nothing unless the name is followed by CLONE. */
export function clone(cursor: Cursor): HistoryStatement | undefined {
  const ifNotExists = cursor.accept('if', 'not', 'exists');
  let length = 1;
  while (cursor.peek(length)?.text === '.') length += 2;
  if (cursor.peek(length)?.text.toLowerCase() !== 'clone') return undefined;
  const table = cursor.tableName();
  cursor.expect('clone');
  const statement = { kind: 'clone', table, ifNotExists, source: cursor.tableName() } as const;
  if (!cursor.sees('for', 'system_time', 'as', 'of')) return { ...statement, asOf: undefined };
  const { text } = cursor;
  const { moment, end } = present(momentClauses(text, parseTree)[0]);
  while (cursor.offset < end) cursor.take();
  return { ...statement, asOf: { tree: moment, text } };
}
