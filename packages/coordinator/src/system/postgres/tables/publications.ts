// The tables of `pg_catalog` about publications and subscriptions.

import { oidOf, type Publication, publicationsIn, publishedTables, subscriptionsIn } from '@colonnade/catalog';
import { schemaOf } from '../../../names/lookup.ts';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, liveTable, type SystemTable } from '../../../statements/system-table.ts';
import { oidDeriver } from '../oids.ts';

const publicationsOf = ({ state, database }: NameContext): Publication[] => publicationsIn(state, database.id);

/** The tables or the schemas that publications name, by their OIDs. */
export function publishedIn(
  context: NameContext,
  kind: 'schemas' | 'tables',
): Record<'oid' | 'publication' | 'member', number>[] {
  const oidNamed = oidDeriver();
  return publicationsOf(context).flatMap((publication) =>
    publication[kind]
      .filter((id) => context.state[kind].has(id))
      .map((id) => ({
        oid: oidNamed(`${publication.id} ${id}`),
        publication: oidOf(publication.id),
        member: oidOf(id),
      })),
  );
}

/** From `user@host:port/database`. PostgreSQL checks its form when it restores a dump. */
function connectionTo(publisher: string): string {
  const [, user = '', address = '', database = ''] = /^(.*)@(.*?:\d+)\/(.*)$/s.exec(publisher) ?? [];
  return `postgresql://${encodeURIComponent(user)}@${address.replaceAll('/', '%2F')}/${encodeURIComponent(database)}`;
}

export const PUBLICATION_TABLES: readonly SystemTable[] = [
  catalogTable('pg_publication', (context) =>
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
  catalogTable('pg_publication_namespace', (context) =>
    publishedIn(context, 'schemas').map(({ oid, publication, member }) => ({
      oid,
      pnpubid: publication,
      pnnspid: member,
    })),
  ),
  catalogTable('pg_publication_rel', (context) =>
    publishedIn(context, 'tables').map(({ oid, publication, member }) => ({
      oid,
      prpubid: publication,
      prrelid: member,
    })),
  ),
  catalogTable('pg_publication_tables', (context) =>
    publicationsOf(context).flatMap((publication) =>
      publishedTables(context.state, [publication])
        .filter((table) => context.rights.onTable(table))
        .map((table) => ({
          pubname: publication.name,
          schemaname: schemaOf(context, table).name,
          tablename: table.name,
          attnames: table.columns.map(({ name }) => name),
        })),
    ),
  ),
  catalogTable('pg_subscription', ({ state, database, rights }) =>
    (rights.admin ? subscriptionsIn(state, database.id) : []).map(
      ({ id, name, owner, enabled, slot, publications, publisher }) => ({
        oid: oidOf(id),
        subdbid: oidOf(database.id),
        subname: name,
        subowner: oidOf(owner),
        subenabled: enabled,
        subtwophasestate: 'd',
        subsynccommit: 'off',
        subskiplsn: '0/0',
        subconninfo: connectionTo(publisher),
        subslotname: slot,
        subpublications: publications,
      }),
    ),
  ),
  liveTable('pg_subscription_rel', ({ state, database, rights }) =>
    (rights.admin ? subscriptionsIn(state, database.id) : []).flatMap(({ id, targets }) =>
      targets
        .filter(({ table }) => state.tables.has(table))
        .map(({ table }) => ({
          srsubid: oidOf(id),
          srrelid: oidOf(table),
          srsubstate: state.progress.get(id)?.status.state === 'copying' ? 'd' : 'r',
        })),
    ),
  ),
  liveTable('pg_replication_slots', ({ state, rights }) =>
    [...state.replicationSlots.values()]
      .filter(({ owner }) => rights.actsAs(owner))
      .map(({ name, database }) => ({
        ...{ slot_name: name, slot_type: 'logical', temporary: false, two_phase: false },
        ...{ datoid: oidOf(database), database: state.databases.get(database)?.name },
      })),
  ),
];
