// The actions that make a cluster, a shard and a database.
import type { Verifier } from '@colonnade/protocol';
import { type ClusterState, FIRST_ADMIN, type Node, OBJECT_IDS } from './cluster.ts';
import { type Action, put } from './entries.ts';
import { EMPTY_STATE, withActions } from './replay.ts';
import { defaultCopies, PlacementPlan, shardsWithRows } from './shard-placement.ts';
import { PUBLIC_ROLE } from './tables.ts';

const FIRST_DATABASE = 'main';

export function foundCluster(node: Node, admin: string, verifier: Verifier, copies: number): Action[] {
  const [database, schema] = [FIRST_ADMIN + 1, FIRST_ADMIN + 2];
  const policy = put('policies', { id: 1, copies });
  return [
    { kind: 'count', counter: OBJECT_IDS, from: 0, to: schema + 1 },
    policy,
    put('roles', { id: FIRST_ADMIN, name: admin, login: true, admin: true, memberOf: [], verifier }),
    ...activateNode(withActions(EMPTY_STATE, [policy]), node),
    ...foundDatabase(FIRST_DATABASE, false, { database, schema }),
  ];
}

/** A data node becomes a new shard, which tables made from now on use. Old shards gain the copies that they lacked. */
export function activateNode(state: ClusterState, node: Node): Action[] {
  const active = put('nodes', { ...node, status: 'active' });
  if (node.role === 'coordinator') return [active];
  const plan = new PlacementPlan(withActions(state, [active]));
  const copies = defaultCopies(state);
  const filled = shardsWithRows(state);
  plan.add([node.name], copies);
  return [
    active,
    ...plan
      .atLeast(copies)
      .even((shard) => !filled.has(shard))
      .actions(),
  ];
}

export function foundDatabase(
  name: string,
  locked: boolean,
  ids: { database: number; schema: number },
  collation?: string,
): Action[] {
  const grants = [{ grantee: PUBLIC_ROLE, privilege: 'usage' as const }];
  return [
    put('databases', { id: ids.database, name, locked, futureGrants: [], ...(collation && { collation }) }),
    put('schemas', { id: ids.schema, database: ids.database, name: 'public', owner: FIRST_ADMIN, grants }),
  ];
}
