// Comments as PostgreSQL's catalogs have them, for the objects that the user may see.

import {
  type CommentTarget,
  commentKey,
  INTEGER,
  OID,
  oidOf,
  publicationsIn,
  subscriptionsIn,
  TEXT,
} from '@colonnade/catalog';
import { indexColumnKey } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import type { FactSources } from '../statements/features.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';
import { typesOf } from '../system/postgres/defined-types.ts';
import { objectsOf } from '../system/postgres/objects.ts';

interface Description {
  readonly catalog: string;
  readonly objoid: number;
  readonly objsubid: number;
  readonly description: string;
}

const SHARED = ['pg_authid', 'pg_database'];
/** PostgreSQL's own, for the catalogs that are not listed in `pg_class`. */
const CATALOG_OIDS: Readonly<Record<string, number>> = { pg_authid: 1260, pg_foreign_server: 1417 };

function descriptionsOf(context: NameContext, shared: boolean): Description[] {
  const { state, database } = context;
  if (state.comments.size === 0) return [];
  const texts = new Map([...state.comments.values()].map((comment) => [commentKey(comment), comment.text]));
  const one = (catalog: string, objoid: number, target: CommentTarget): Description[] => {
    const description = texts.get(commentKey(target));
    return description === undefined ? [] : [{ catalog, objoid, objsubid: target.column ?? 0, description }];
  };
  const each = (catalog: string, objects: readonly { readonly id: number }[]): Description[] =>
    objects.flatMap(({ id }) => one(catalog, oidOf(id), { on: id }));
  const { namespaces, tables, indexes, constraints, roles, databases } = objectsOf(context);
  const own = tables.flatMap(({ table }) => table ?? []);
  return [
    ...each('pg_authid', roles),
    ...each('pg_database', databases),
    ...each(
      'pg_namespace',
      namespaces.flatMap(({ schema }) => schema ?? []),
    ),
    ...each(
      'pg_foreign_server',
      [...state.servers.values()].filter((server) => server.database === database.id),
    ),
    ...each('pg_publication', publicationsIn(state, database.id)),
    ...each('pg_subscription', subscriptionsIn(state, database.id)),
    ...each('pg_type', typesOf(context)),
    ...each(
      'pg_proc',
      [...state.routines.values()].filter(({ schema }) => namespaces.some((own) => own.schema?.id === schema)),
    ),
    ...each('pg_class', own),
    ...each(
      'pg_class',
      objectsOf(context).sequences.map(({ sequence }) => sequence),
    ),
    ...own.flatMap(({ id: on, columns }) =>
      columns.flatMap(({ id }) => one('pg_class', oidOf(on), { on, column: id })),
    ),
    ...indexes.flatMap(({ oid, name, on }) => (on.table ? one('pg_class', oid, { on: on.table.id, index: name }) : [])),
    ...constraints.flatMap(({ oid, name, on }) =>
      on.table ? one('pg_constraint', oid, { on: on.table.id, constraint: name }) : [],
    ),
  ].filter(({ catalog }) => SHARED.includes(catalog) === shared);
}

function rowsOf(context: NameContext, shared: boolean): (Description & { classoid: number | undefined })[] {
  const listed = objectsOf(context).tables.filter(({ table }) => !table);
  const oids = { ...CATALOG_OIDS, ...Object.fromEntries(listed.map(({ name, oid }) => [name, oid])) };
  return descriptionsOf(context, shared).map((row) => ({ ...row, classoid: oids[row.catalog] }));
}

export const DESCRIPTION_TABLES: readonly SystemTable[] = [
  systemTable('pg_description', { objoid: OID, classoid: OID, objsubid: INTEGER, description: TEXT }, (context) =>
    rowsOf(context, false),
  ),
  systemTable('pg_shdescription', { objoid: OID, classoid: OID, description: TEXT }, (context) =>
    rowsOf(context, true),
  ),
];

const ofObjects = (shared: boolean, field: 'description' | 'catalog') => (context: NameContext) =>
  descriptionsOf(context, shared).flatMap((row) => (row.objsubid === 0 ? [[row.objoid, row[field]] as const] : []));

export const DESCRIPTION_FACTS: FactSources = {
  description: ofObjects(false, 'description'),
  'description catalog': ofObjects(false, 'catalog'),
  'shared description': ofObjects(true, 'description'),
  'shared description catalog': ofObjects(true, 'catalog'),
  'column description': (context) =>
    descriptionsOf(context, false)
      .filter(({ catalog }) => catalog === 'pg_class')
      .map(({ objoid, objsubid, description }) => [indexColumnKey(objoid, objsubid), description]),
};
