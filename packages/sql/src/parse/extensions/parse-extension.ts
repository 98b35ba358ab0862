import type { Statement } from '../../statement/statement.ts';
import type { Cursor } from '../cursor.ts';
import { dropSlot } from '../statements/subscriptions.ts';
import { alterMember } from './alter-member.ts';
import { copyToServer } from './copy-to-server.ts';
import { createComposedTable } from './create-table.ts';
import { cubeCommand } from './cubes.ts';
import { clone, undrop } from './history.ts';
import { userStatement } from './users.ts';

/** Reads a statement that PostgreSQL lacks, or gives nothing if the text does not start like one. */
export function parseExtension(cursor: Cursor): Statement | undefined {
  const statement = readExtension(cursor);
  if (statement) cursor.expectEnd();
  return statement;
}

function readExtension(cursor: Cursor): Statement | undefined {
  for (const kind of ['remote', 'merge', 'replica'] as const) {
    if (cursor.sees('create', kind)) return createComposedTable(cursor, kind);
  }
  if (cursor.accept('create', 'table')) return clone(cursor);
  if (cursor.accept('undrop')) return undrop(cursor);
  for (const verb of ['create', 'alter']) {
    if (cursor.accept(verb, 'user') || cursor.accept(verb, 'role')) return userStatement(cursor);
  }
  if (cursor.accept('copy')) return copyToServer(cursor);
  if (cursor.accept('alter', 'table')) return alterMember(cursor);
  if (cursor.accept('set', 'schema')) return { kind: 'set', name: 'search_path', values: [cursor.identifier()] };
  if (cursor.accept('drop', 'replication', 'slot')) return dropSlot(cursor);
  if (cursor.accept('cancel', 'query')) return { kind: 'cancel', query: cursor.string() };
  const command = cubeCommand(cursor);
  return command && { kind: 'cube', command };
}
