import type { RoleOptions } from '../../statement/roles.ts';
import type { Statement } from '../../statement/statement.ts';
import type { Cursor } from '../cursor.ts';
import { parseTree } from '../grammar.ts';
import { redundantOptions } from '../options.ts';
import { alterRole, createRole } from '../statements/roles.ts';
import { bodyIf } from '../tree.ts';
import { blank, type Span } from './blank.ts';

/** What follows CREATE or ALTER USER. Our own options are taken out, and PostgreSQL's grammar reads the rest. */
export function userStatement(cursor: Cursor): Statement | undefined {
  if (cursor.atEnd()) return undefined;
  cursor.take();
  let options: RoleOptions = {};
  const spans: Span[] = [];
  while (!cursor.atEnd()) {
    const start = cursor.offset;
    const option = ownOption(cursor);
    if (option) {
      options = merged(options, option);
      spans.push({ start, end: cursor.offset });
    } else cursor.take();
  }
  const rest = spans.reduceRight(blank, cursor.text);
  const tree = parseTree(rest);
  const create = bodyIf(tree, 'CreateRoleStmt');
  const alter = bodyIf(tree, 'AlterRoleStmt');
  const statement = create ? createRole(create, rest) : alter && alterRole(alter, rest);
  return statement && { ...statement, options: merged(statement.options, options) };
}

function merged(first: RoleOptions, second: RoleOptions): RoleOptions {
  if (Object.keys(second).some((name) => name in first)) throw redundantOptions();
  return { ...first, ...second };
}

function ownOption(cursor: Cursor): RoleOptions | undefined {
  if (cursor.accept('name')) return { fullName: cursor.string() };
  if (cursor.accept('schema') || cursor.accept('set', 'schema')) return { defaultSchema: cursor.identifier() };
  if (cursor.accept('default', 'role')) return { defaultRole: cursor.identifier() };
  // PostgreSQL knows this one only to refuse it.
  if (cursor.accept('unencrypted', 'password')) return { password: cursor.string() || null };
  return undefined;
}
