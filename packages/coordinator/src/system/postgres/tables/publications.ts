// The tables of `pg_catalog` about publications and subscriptions.

import {
  BOOLEAN,
  INT2VECTOR,
  NAME,
  OID,
  ONE_CHAR,
  oidOf,
  type Publication,
  publicationsIn,
  publishedTables,
  subscriptionsIn,
  TEXT,
} from '@colonnade/catalog';
import { schemaOf } from '../../../names/lookup.ts';
import type { NameContext } from '../../../session/contexts.ts';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { NO, NO_OID, TEXTS } from './columns.ts';

const publicationsOf = ({ state, database }: NameContext): Publication[] => publicationsIn(state, database.id);

export const PUBLICATION_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_publication',
    {
      oid: OID,
      pubname: NAME,
      pubowner: OID,
      puballtables: BOOLEAN,
      pubinsert: BOOLEAN,
      pubupdate: BOOLEAN,
      pubdelete: BOOLEAN,
      pubtruncate: BOOLEAN,
      pubviaroot: BOOLEAN,
    },
    (context) =>
      publicationsOf(context).map(({ id, name, owner, allTables, operations, viaRoot }) => ({
        oid: oidOf(id),
        pubname: name,
        pubowner: oidOf(owner),
        puballtables: allTables,
        pubviaroot: viaRoot,
        pubinsert: operations.includes('insert'),
        pubupdate: operations.includes('update'),
        pubdelete: operations.includes('delete'),
        pubtruncate: operations.includes('truncate'),
      })),
  ),
  systemTable('pg_publication_namespace', { oid: NO_OID, pnpubid: OID, pnnspid: OID }, (context) =>
    publicationsOf(context).flatMap(({ id, schemas }) =>
      schemas
        .filter((schema) => context.state.schemas.has(schema))
        .map((schema) => ({ pnpubid: oidOf(id), pnnspid: oidOf(schema) })),
    ),
  ),
  systemTable(
    'pg_publication_rel',
    { oid: NO_OID, prpubid: OID, prrelid: OID, prqual: always(TEXT, null), prattrs: always(INT2VECTOR, null) },
    (context) =>
      publicationsOf(context).flatMap(({ id, tables }) =>
        tables
          .filter((table) => context.state.tables.has(table))
          .map((table) => ({ prpubid: oidOf(id), prrelid: oidOf(table) })),
      ),
  ),
  systemTable('pg_publication_tables', { pubname: NAME, schemaname: NAME, tablename: NAME }, (context) =>
    publicationsOf(context).flatMap((publication) =>
      publishedTables(context.state, [publication])
        .filter((table) => context.rights.onTable(table))
        .map((table) => ({
          pubname: publication.name,
          schemaname: schemaOf(context, table).name,
          tablename: table.name,
        })),
    ),
  ),
  systemTable(
    'pg_subscription',
    {
      oid: OID,
      subdbid: OID,
      subname: NAME,
      subowner: OID,
      subenabled: BOOLEAN,
      subbinary: NO,
      substream: NO,
      subtwophasestate: always(ONE_CHAR, 'd'),
      subdisableonerr: NO,
      subsynccommit: always(TEXT, 'on'),
      subskiplsn: always(TEXT, '0/0'),
      subconninfo: TEXT,
      subslotname: NAME,
      subpublications: TEXTS,
    },
    ({ state, database, rights }) =>
      (rights.admin ? subscriptionsIn(state, database.id) : []).map(
        ({ id, name, owner, enabled, slot, publications, publisher }) => ({
          oid: oidOf(id),
          subdbid: oidOf(database.id),
          subname: name,
          subowner: oidOf(owner),
          subenabled: enabled,
          subconninfo: publisher,
          subslotname: slot,
          subpublications: publications,
        }),
      ),
  ),
];
