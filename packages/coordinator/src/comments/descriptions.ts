// Comments as PostgreSQL's catalogs have them, for the objects that the user may see.

import { type CommentTarget, commentKey, oidOf, publicationsIn, subscriptionsIn } from '@colonnade/catalog';
import { indexColumnKey } from '@colonnade/sql';
import { collationsIn } from '../names/collations.ts';
import { visibleTables } from '../names/list-objects.ts';
import { isDumping } from '../names/remembered.ts';
import type { NameContext } from '../session/contexts.ts';
import type { FactSources } from '../statements/features.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../statements/system-table.ts';
import { isEnforced } from '../system/postgres/constraint-traits.ts';
import { typesOf } from '../system/postgres/defined-types.ts';
import { qualifiedName, referenceDefinition } from '../system/postgres/definitions.ts';
import { noteOnCubes, noteOnKey, noteOnTable } from '../system/postgres/dump.ts';
import { objectsOf } from '../system/postgres/objects.ts';
import { catalogOid } from '../system/postgres/oids.ts';
import { statisticsOf } from '../system/postgres/tables/statistics.ts';

interface Description {
  readonly catalog: string;
  readonly objoid: number;
  readonly objsubid: number;
  readonly description: string;
}

const SHARED = ['pg_authid', 'pg_database'];

const PUBLIC_COMMENT = 'standard public schema';

/** In a dump, what PostgreSQL has no other place for follows the user's own text. */
function addNotes(context: NameContext, texts: Map<string, string>): void {
  const add = (on: number, note: string | undefined, constraint?: string): void => {
    const key = commentKey({ on, constraint });
    if (note) texts.set(key, [texts.get(key) ?? [], note].flat().join('\n'));
  };
  const schemas = objectsOf(context).namespaces.flatMap(({ schema }) => (schema && !schema.session ? schema : []));
  const first = schemas.find(({ name }) => name === 'public');
  // Without the comment that PostgreSQL gives this schema, pg_dump would write a statement to remove it.
  if (first && !texts.has(commentKey({ on: first.id }))) add(first.id, PUBLIC_COMMENT);
  for (const { id } of first ? [first] : schemas.slice(0, 1)) add(id, noteOnCubes(context));
  for (const table of visibleTables(context)) add(table.id, noteOnTable(context, table));
  for (const key of objectsOf(context).constraints) {
    if (key.kind === 'reference' && key.on.table && !isEnforced(key))
      add(key.on.table.id, noteOnKey(referenceDefinition(key, qualifiedName)), key.name);
  }
}

function descriptionsOf(context: NameContext, shared: boolean): Description[] {
  const { state, database } = context;
  const texts = new Map([...state.comments.values()].map((comment) => [commentKey(comment), comment.text]));
  if (isDumping(context)) addNotes(context, texts);
  if (texts.size === 0) return [];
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
    ...each('pg_collation', collationsIn(context)),
    ...each('pg_statistic_ext', statisticsOf(context)),
    ...each('pg_policy', objectsOf(context).policies),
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

const rowsOf = (context: NameContext, shared: boolean): SystemRow[] =>
  descriptionsOf(context, shared).map(({ catalog, objsubid, ...row }) => ({
    ...row,
    classoid: catalogOid(catalog),
    ...(!shared && { objsubid }),
  }));

export const DESCRIPTION_TABLES: readonly SystemTable[] = [
  catalogTable('pg_description', (context) => rowsOf(context, false)),
  catalogTable('pg_shdescription', (context) => rowsOf(context, true)),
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
