import { present, type Verifier } from '@colonnade/protocol';
import type { DataAction } from './entries.ts';
import type { Layout } from './layouts.ts';
import type { Segment } from './segments.ts';
import type { Grant, Table, TableColumn } from './tables.ts';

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
  /** Set if it holds the temporary tables of a session. */
  readonly session?: { readonly node: string; readonly id: string } | undefined;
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
  /** The versions at which its definition, its rows, and the rules that new rows must meet last changed. */
  readonly definedAt: number;
  readonly writtenAt: number;
  readonly constrainedAt: number;
  /** The ids of the loads that it has taken. */
  readonly loads: readonly string[];
  /** What has been done above the horizon that a commit may conflict with, oldest first. */
  readonly history: readonly { readonly version: number; readonly action: DataAction }[];
}

/** The fold of the log up to `version`. */
export interface ClusterState extends Catalog {
  readonly version: number;
  /** The version at which the catalog last changed. */
  readonly catalogVersion: number;
  /** Nothing that started below this version may commit, and its segments may be gone. */
  readonly horizon: number;
  /** How many numbers each counter has given out. None is given twice. */
  readonly counters: ReadonlyMap<string, number>;
  readonly data: ReadonlyMap<number, TableData>;
  /** Segments that have been removed, but that a snapshot above the horizon may still read. */
  readonly retired: readonly { readonly version: number; readonly segments: readonly string[] }[];
}

/** The counter for the ids of layouts, roles, databases, schemas and tables. */
export const OBJECT_IDS = 'objects';
export const ROW_IDS = 'rows';

export function identityCounter(table: number, { id, identity }: TableColumn): string {
  return `${table}.${id}.${identity?.restart ?? 0}`;
}

export const NO_DATA: TableData = {
  segments: [],
  definedAt: 0,
  writtenAt: 0,
  constrainedAt: 0,
  loads: [],
  history: [],
};

export function dataOf(state: ClusterState, table: number): TableData {
  return state.data.get(table) ?? NO_DATA;
}

export function dataNodes(catalog: Catalog): Node[] {
  return [...catalog.nodes.values()].filter((node) => node.role !== 'coordinator' && node.status === 'active');
}

/** The layout that new tables take. */
export function currentLayout(catalog: Catalog): Layout {
  return present([...catalog.layouts.values()].at(-1));
}

/** The nodes that take clients. */
export function coordinators(catalog: Catalog): Node[] {
  return [...catalog.nodes.values()].filter(({ role, status }) => role !== 'data' && status !== 'joined');
}
