// What a comment is on. Only the object's owner may comment on it.

import {
  type CommentTarget,
  findDatabase,
  hasPart,
  indexesOf,
  publicationsIn,
  subscriptionsIn,
  type Table,
  tableKindOf,
  tablesIn,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { tableNameOfParts } from '@colonnade/sql';
import { requireServer } from '../definitions/foreign/servers.ts';
import {
  noSuchTable,
  requireAdmin,
  requireColumn,
  requireControl,
  requireRole,
  requireSchema,
  requireSchemaControl,
  schemasToSearch,
} from '../names/lookup.ts';
import { requireOwnType } from '../names/types.ts';
import type { NameContext } from '../session/contexts.ts';
import type { CommentStatement } from './read.ts';

/** Undefined for a database that does not exist, so that a dump restores under another name. */
export function targetOf(context: NameContext, { object, names }: CommentStatement): CommentTarget | undefined {
  const { state, database, rights } = context;
  const name = present(names.at(-1));
  const forAdmin = (found: { readonly id: number } | undefined): CommentTarget | undefined => {
    if (found) requireAdmin(context, `comment on a ${object}`);
    return found && { on: found.id };
  };
  switch (object) {
    case 'database':
      return forAdmin(findDatabase(state, name));
    case 'role':
      return forAdmin(requireRole(context, name));
    case 'foreign server':
      return forAdmin(requireServer(context, name));
    case 'schema': {
      const schema = requireSchema(context, name);
      requireSchemaControl(context, schema);
      return { on: schema.id };
    }
    case 'publication':
    case 'subscription': {
      const all = object === 'publication' ? publicationsIn(state, database.id) : subscriptionsIn(state, database.id);
      const found = all.find((other) => other.name === name);
      if (!found) throw new ColonnadeError('42704', `${object} "${name}" does not exist`);
      if (!rights.actsAs(found.owner)) throw new ColonnadeError('42501', `must be owner of ${object} ${name}`);
      return { on: found.id };
    }
    case 'type':
    case 'domain':
      return { on: requireOwnType(context, tableNameOfParts(names), object === 'domain').id };
    case 'column': {
      const table = requireRelation(context, names.slice(0, -1));
      return { on: table.id, column: requireColumn(table, name).id };
    }
    case 'tabconstraint': {
      const table = requireRelation(context, names.slice(0, -1));
      const target = { on: table.id, constraint: name };
      if (hasPart(table, target)) return target;
      throw new ColonnadeError('42704', `constraint "${name}" for table "${table.name}" does not exist`);
    }
    default:
      return { on: requireRelation(context, names, object).id, index: object === 'index' ? name : undefined };
  }
}

/** For an index, it gives the table. With no `wanted`, any kind of table or view will do. */
function requireRelation(context: NameContext, names: readonly string[], wanted?: string): Table {
  const written = tableNameOfParts(names);
  const { name } = written;
  const table = schemasToSearch(context, written)
    .flatMap(({ id }) => tablesIn(context.state, [id]))
    .find((other) => other.name === name || indexesOf(other).some((index) => index.name === name));
  if (!table) throw noSuchTable(written);
  const kind = table.name === name ? (tableKindOf(table).keyword ?? 'table') : 'index';
  if (wanted ? kind !== wanted : kind === 'index')
    throw new ColonnadeError('42809', `"${name}" is not ${wanted === 'index' ? 'an' : 'a'} ${wanted ?? 'table'}`);
  requireControl(context, table);
  return table;
}
