import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CreateSchemaStmt, DropStmt, ViewStmt } from 'libpg-query';
import { parseValue } from '../../functions/values/text.ts';
import type { Statement } from '../../statement/statement.ts';
import { Cursor } from '../cursor.ts';
import { checkDistinctColumns, tableNameOf, tableNameOfParts } from '../names.ts';
import { bodiesOf, itemsOf, refuseClauses, stringsOf, wordOf } from '../tree.ts';
import { dropPublication } from './publications.ts';
import { roleName } from './roles.ts';

export function createView(tree: ViewStmt, text: string): Statement {
  const cursor = new Cursor(text);
  cursor.skipTo('recursive', 'view');
  refuseClauses({
    'CREATE RECURSIVE VIEW': cursor.sees('recursive'),
    'CREATE TEMPORARY VIEW': tree.view?.relpersistence === 't',
    'CREATE UNLOGGED VIEW': tree.view?.relpersistence === 'u',
    'WITH CHECK OPTION': tree.withCheckOption !== 'NO_CHECK_OPTION',
  });
  cursor.expect('view');
  cursor.names();
  cursor.skipTo('as');
  cursor.expect('as');
  const start = present(cursor.peek()).start;
  cursor.skipTo();
  const columnNames = stringsOf(tree.aliases);
  checkDistinctColumns(columnNames);
  const table = tableNameOf(tree.view, text);
  const sql = text.slice(start, cursor.offset);
  return { kind: 'createView', table, replace: tree.replace ?? false, columnNames, sql, ...viewOptions(tree) };
}

function viewOptions({ options }: ViewStmt): { securityBarrier?: boolean } {
  const [first, repeated] = bodiesOf(options, 'DefElem').map(({ defnamespace, defname, arg }) => {
    const name = defnamespace ? `${defnamespace}.${defname}` : defname;
    if (name === 'security_invoker' || name === 'check_option') throw unsupported(`view option "${name}"`);
    if (name !== 'security_barrier') throw new ColonnadeError('22023', `unrecognized parameter "${name}"`);
    const value = arg ? (wordOf(arg) ?? '') : 'true';
    try {
      return { securityBarrier: parseValue(value, BOOLEAN, 'UTC') === true };
    } catch {
      throw new ColonnadeError('22023', `invalid value for boolean option "${name}": ${value}`);
    }
  });
  if (repeated) throw new ColonnadeError('22023', 'parameter "security_barrier" specified more than once');
  return first ?? {};
}

export function createSchema(tree: CreateSchemaStmt): Statement {
  refuseClauses({ 'creating objects within CREATE SCHEMA': tree.schemaElts });
  const owner = tree.authrole && roleName(tree.authrole);
  const name = present(tree.schemaname ?? owner);
  return { kind: 'createSchema', name, owner, ifNotExists: tree.if_not_exists ?? false };
}

export function drop(tree: DropStmt): Statement | undefined {
  const options = { ifExists: tree.missing_ok ?? false, cascade: tree.behavior === 'DROP_CASCADE' };
  if (tree.removeType === 'OBJECT_PUBLICATION') return dropPublication(tree);
  if (tree.removeType === 'OBJECT_SCHEMA') return { kind: 'dropSchema', names: stringsOf(tree.objects), ...options };
  if (tree.removeType === 'OBJECT_FOREIGN_SERVER')
    return { kind: 'dropServer', names: stringsOf(tree.objects), ...options };
  if (!['OBJECT_TABLE', 'OBJECT_VIEW', 'OBJECT_INDEX', 'OBJECT_FOREIGN_TABLE'].includes(present(tree.removeType)))
    return undefined;
  const tables = (tree.objects ?? []).map((name) => tableNameOfParts(stringsOf(itemsOf(name))));
  if (tree.removeType === 'OBJECT_INDEX') {
    refuseClauses({ 'DROP INDEX CONCURRENTLY': tree.concurrent, 'DROP INDEX with CASCADE': options.cascade });
    return { kind: 'dropIndex', names: tables, ifExists: options.ifExists };
  }
  if (tree.removeType === 'OBJECT_FOREIGN_TABLE') return { kind: 'dropForeignTable', tables, ...options };
  return { kind: 'dropTable', view: tree.removeType === 'OBJECT_VIEW', tables, ...options };
}
