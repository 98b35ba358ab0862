// The actions that make a cluster, a shard and a database.
import type { Verifier } from '@colonnade/protocol';
import { type ClusterState, FIRST_ADMIN, type Node } from './cluster.ts';
import { type Action, put } from './entries.ts';
import { EMPTY_STATE, fold } from './fold.ts';
import { evenLayout } from './layouts.ts';
import { PUBLIC_ROLE } from './tables.ts';

export const FIRST_DATABASE = 'main';

export function foundCluster(node: Node, admin: string, verifier: Verifier): Action[] {
  const actions = [put('roles', { id: FIRST_ADMIN, name: admin, login: true, admin: true, memberOf: [], verifier })];
  const soFar = (): ClusterState => fold(EMPTY_STATE, [{ version: 1, actions }]);
  actions.push(...activateNode(soFar(), node));
  actions.push(...foundDatabase(soFar(), FIRST_DATABASE, false));
  return actions;
}

/** A data node becomes a new shard, which tables made from now on use. No row moves. */
export function activateNode(state: ClusterState, node: Node): Action[] {
  const active = put('nodes', { ...node, status: 'active' });
  if (node.role === 'coordinator') return [active];
  const id = Math.max(0, ...state.shards.keys()) + 1;
  const layout = evenLayout(state.nextId, [...state.shards.keys(), id]);
  return [active, put('shards', { id, homes: [node.name] }), put('layouts', layout)];
}

export function foundDatabase(state: ClusterState, name: string, locked: boolean): Action[] {
  const id = state.nextId;
  const grants = [{ grantee: PUBLIC_ROLE, privilege: 'usage' as const }];
  return [
    put('databases', { id, name, locked, futureGrants: [] }),
    put('schemas', { id: id + 1, database: id, name: 'public', owner: FIRST_ADMIN, grants }),
  ];
}
