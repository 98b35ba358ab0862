import type { Verifier } from '@colonnade/protocol';
import type { Layout } from './layouts.ts';
import type { Segment } from './segments.ts';
import type { Grant, Table } from './tables.ts';

export type NodeRole = 'data' | 'coordinator' | 'both';

export interface Node {
  readonly name: string;
  readonly role: NodeRole;
  /** `host:port`, as the other nodes reach it. */
  readonly address: string;
  /** A node that has joined holds nothing, and nothing waits for it, until it first starts. A spare goes on so. */
  readonly status: 'joined' | 'spare' | 'active';
}

export interface Shard {
  readonly id: number;
  readonly homes: readonly string[];
}

/** A user is a role that may log in. */
export interface Role {
  readonly id: number;
  readonly name: string;
  readonly login: boolean;
  readonly admin: boolean;
  readonly memberOf: readonly number[];
  readonly verifier?: Verifier | undefined;
  readonly fullName?: string | undefined;
  /** A name, since it is looked up in whichever database the user enters. */
  readonly defaultSchema?: string | undefined;
  readonly defaultRole?: number | undefined;
}

/** The admin that `init` makes, and that a node's directory logs in as. */
export const FIRST_ADMIN = 1;

export interface Database {
  readonly id: number;
  readonly name: string;
  readonly locked: boolean;
  readonly futureGrants: readonly FutureGrant[];
}

/** Given on each table that is made later: in one schema or any, by one role or any. */
export interface FutureGrant extends Grant {
  readonly schema?: number | undefined;
  readonly creator?: number | undefined;
}

export interface Schema {
  readonly id: number;
  readonly database: number;
  readonly name: string;
  readonly owner: number;
  readonly grants: readonly Grant[];
}

/** What the catalog holds. A node's key is its name, and any other's is its id. */
export interface CatalogObjects {
  readonly nodes: Node;
  readonly shards: Shard;
  readonly layouts: Layout;
  readonly roles: Role;
  readonly databases: Database;
  readonly schemas: Schema;
  readonly tables: Table;
}

export type Collection = keyof CatalogObjects;

export type Catalog = {
  readonly [C in Collection]: ReadonlyMap<C extends 'nodes' ? string : number, CatalogObjects[C]>;
};

export interface TableData {
  readonly segments: readonly Segment[];
  /** The versions at which its rows, and the rules that its rows must meet, last changed. */
  readonly writtenAt: number;
  readonly constrainedAt: number;
}

/** The fold of the log up to `version`. */
export interface ClusterState extends Catalog {
  readonly version: number;
  /** The version at which the catalog last changed. */
  readonly catalogVersion: number;
  /** The next id for a layout, role, database, schema or table. Ids are never used again. */
  readonly nextId: number;
  readonly data: ReadonlyMap<number, TableData>;
}

export const NO_DATA: TableData = { segments: [], writtenAt: 0, constrainedAt: 0 };

export function dataOf(state: ClusterState, table: number): TableData {
  return state.data.get(table) ?? NO_DATA;
}

export function dataNodes(catalog: Catalog): Node[] {
  return [...catalog.nodes.values()].filter((node) => node.role !== 'coordinator' && node.status === 'active');
}

/** The layout that new tables take. */
export function currentLayout(catalog: Catalog): Layout {
  return [...catalog.layouts.values()].reduce((a, b) => (a.id > b.id ? a : b));
}
