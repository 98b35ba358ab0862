// The actions that make a cluster, a shard and a database.
import type { Verifier } from '@colonnade/protocol';
import { type Catalog, FIRST_ADMIN, type Node, OBJECT_IDS } from './cluster.ts';
import { type Action, put } from './entries.ts';
import { EMPTY_STATE } from './fold.ts';
import { evenLayout } from './layouts.ts';
import { PUBLIC_ROLE } from './tables.ts';

export const FIRST_DATABASE = 'main';

export function foundCluster(node: Node, admin: string, verifier: Verifier): Action[] {
  const [layout, database, schema] = [FIRST_ADMIN + 1, FIRST_ADMIN + 2, FIRST_ADMIN + 3];
  return [
    { kind: 'count', counter: OBJECT_IDS, from: 0, to: schema + 1 },
    put('roles', { id: FIRST_ADMIN, name: admin, login: true, admin: true, memberOf: [], verifier }),
    ...activateNode(EMPTY_STATE, node, layout),
    ...foundDatabase(FIRST_DATABASE, false, { database, schema }),
  ];
}

/** A data node becomes a new shard, which tables made from now on use. No row moves. */
export function activateNode(catalog: Catalog, node: Node, layoutId: number): Action[] {
  const active = put('nodes', { ...node, status: 'active' });
  if (node.role === 'coordinator') return [active];
  const id = Math.max(0, ...catalog.shards.keys()) + 1;
  return [
    active,
    put('shards', { id, homes: [node.name] }),
    put('layouts', evenLayout(layoutId, [...catalog.shards.keys(), id])),
  ];
}

export function foundDatabase(name: string, locked: boolean, ids: { database: number; schema: number }): Action[] {
  const grants = [{ grantee: PUBLIC_ROLE, privilege: 'usage' as const }];
  return [
    put('databases', { id: ids.database, name, locked, futureGrants: [] }),
    put('schemas', { id: ids.schema, database: ids.database, name: 'public', owner: FIRST_ADMIN, grants }),
  ];
}
