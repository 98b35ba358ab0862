// What a comment is on. Only the object's owner may comment on it.

import {
  type CommentTarget,
  findDatabase,
  hasPart,
  publicationsIn,
  subscriptionsIn,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { tableNameOfParts } from '@colonnade/sql';
import { isExtension } from '../definitions/extensions.ts';
import { requireServer } from '../definitions/foreign/servers.ts';
import { notA, requireOwnRelation } from '../names/any-relation.ts';
import { requireAdmin, requireColumn, requireRole, requireSchema, requireSchemaControl } from '../names/lookup.ts';
import { requireOwnType } from '../names/types.ts';
import type { NameContext } from '../session/contexts.ts';
import type { CommentStatement } from './read.ts';

/** Undefined for a database that does not exist, so that a dump restores under another name, and for an extension. */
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
    case 'extension':
      if (isExtension(name)) return undefined;
      throw new ColonnadeError('42704', `extension "${name}" does not exist`);
    default: {
      const { keyword, table, sequence } = requireOwnRelation(context, tableNameOfParts(names));
      if (keyword !== object) throw notA(name, object);
      return { on: (table ?? sequence).id, index: object === 'index' ? name : undefined };
    }
  }
}

/** Any kind of table or view. */
function requireRelation(context: NameContext, names: readonly string[]): Table {
  const name = tableNameOfParts(names);
  const { keyword, table } = requireOwnRelation(context, name);
  if (table && keyword !== 'index') return table;
  throw notA(name.name, 'table');
}
