// The system tables about the cluster as a whole.

import {
  BIGINT,
  BOOLEAN,
  dataOf,
  INTEGER,
  MIRROR_SHARD,
  NO_ROWS,
  roleWithId,
  rowCount,
  TEXT,
  TIMESTAMPTZ,
} from '@colonnade/catalog';
import { visibleQueries } from '../admin/cancel.ts';
import { describeNodes, describeShards } from '../admin/describe-cluster.ts';
import { visibleTables } from '../names/list-objects.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';
import { hidesSize } from './postgres/sizes.ts';

export const CLUSTER_TABLES: readonly SystemTable[] = [
  systemTable('databases', { name: TEXT, locked: BOOLEAN }, ({ state, rights }) =>
    [...state.databases.values()].filter(({ locked }) => rights.admin || !locked),
  ),
  systemTable(
    'roles',
    {
      id: INTEGER,
      name: TEXT,
      login: BOOLEAN,
      admin: BOOLEAN,
      full_name: TEXT,
      default_schema: TEXT,
      default_role: TEXT,
      member_of: TEXT,
    },
    ({ state, rights }) =>
      [...state.roles.values()]
        .filter(({ id }) => rights.isMemberOf(id))
        .map(({ id, name, login, admin, fullName, defaultSchema, defaultRole, memberOf }) => ({
          id,
          name,
          login,
          admin,
          full_name: fullName,
          default_schema: defaultSchema,
          default_role: defaultRole === undefined ? undefined : state.roles.get(defaultRole)?.name,
          member_of: memberOf.flatMap((parent) => roleWithId(state, parent)?.name ?? []).join(', '),
        })),
  ),
  systemTable(
    'nodes',
    { name: TEXT, role: TEXT, address: TEXT, keeper: BOOLEAN, up: BOOLEAN, status: TEXT },
    ({ services, state, rights }) => (rights.monitors ? describeNodes(state, services.worker.peers) : []),
  ),
  systemTable('shards', { id: INTEGER, nodes: TEXT, rows: BIGINT }, ({ state, rights }) =>
    rights.monitors ? describeShards(state).map((shard) => ({ ...shard, nodes: shard.nodes.join(', ') })) : [],
  ),
  systemTable(
    'segments',
    {
      id: TEXT,
      table_id: INTEGER,
      table_name: TEXT,
      shard: INTEGER,
      rows: BIGINT,
      deleted: BIGINT,
      bytes: BIGINT,
      holders: TEXT,
    },
    (context) =>
      visibleTables(context)
        .filter((table) => context.rights.readsAll(table) && !hidesSize(context, table))
        .flatMap((table) =>
          dataOf(context.state, table.id).segments.map(({ id, shard, rows, bytes, replicas, deleted = NO_ROWS }) => ({
            id,
            table_id: table.id,
            table_name: table.name,
            shard: shard === MIRROR_SHARD ? undefined : shard,
            rows,
            deleted: rowCount(deleted),
            bytes,
            holders: replicas.join(', '),
          })),
        ),
  ),
  systemTable(
    'queries',
    { id: TEXT, username: TEXT, database: TEXT, coordinator: TEXT, state: TEXT, started: TIMESTAMPTZ, query: TEXT },
    async (context) =>
      (await visibleQueries(context)).map(({ id, user, database, coordinator, state, started, sql }) => ({
        id,
        username: context.state.roles.get(user)?.name,
        database,
        coordinator: coordinator.name,
        state,
        started: started * 1000,
        query: sql,
      })),
  ),
];
