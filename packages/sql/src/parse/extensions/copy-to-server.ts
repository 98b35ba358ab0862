import { unsupported } from '@colonnade/protocol';
import type { Statement } from '../../statement/statement.ts';
import type { Cursor } from '../cursor.ts';
import { parseTree } from '../grammar.ts';
import { checkDistinctColumns } from '../names.ts';
import { redundantOptions } from '../options.ts';
import { copiedQuery } from '../statements/copy.ts';
import { bodyOf } from '../tree.ts';

/** COPY { table [(column, …)] | (query) } TO SERVER name 'folder/' [[WITH] (option, …)] */
export function copyToServer(cursor: Cursor): Statement | undefined {
  cursor.skipTo('to');
  if (!cursor.accept('to', 'server')) return undefined;
  // What comes before is PostgreSQL's own, and keeps its positions.
  const head = cursor.text.slice(0, cursor.offset - 'server'.length);
  const query = copiedQuery(bodyOf(parseTree(`${head}STDOUT`), 'CopyStmt'), `${head}STDOUT`);
  const [server, path] = [cursor.identifier(), cursor.string()];
  const options = new Map<string, string[]>();
  if (cursor.accept('with') || cursor.sees('(')) {
    for (const [name, values] of cursor.listInParentheses(() => option(cursor))) {
      if (options.has(name)) throw redundantOptions();
      options.set(name, values);
    }
  }
  const [format = 'parquet'] = options.get('format') ?? [];
  if (format !== 'parquet' && format !== 'csv') throw unsupported(`COPY … TO SERVER in format "${format}"`);
  const partitionBy = options.get('partition_by') ?? [];
  checkDistinctColumns(partitionBy);
  return { kind: 'copyToServer', query, server, path, format, partitionBy };
}

function option(cursor: Cursor): [string, string[]] {
  const name = cursor.identifier();
  const word = (): string => (cursor.peek()?.kind === 'string' ? cursor.string() : cursor.identifier());
  if (name === 'format') return [name, [word()]];
  if (name === 'partition_by') return [name, cursor.sees('(') ? cursor.listInParentheses(word) : [word()]];
  throw unsupported(`option "${name}" of COPY … TO SERVER`);
}
