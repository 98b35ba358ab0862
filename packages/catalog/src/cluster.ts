import { ColonnadeError, present } from '@colonnade/protocol';
import { z } from 'zod';
import type { DataAction, Instalment } from './data-actions.ts';
import type { KeptHistory } from './history/records.ts';
import type { Catalog } from './kinds/registry.ts';
import type { Layout } from './layouts.ts';
import type { Cover } from './live/records.ts';
import { flag, type Infer, number, objectId, storedAs, text } from './records/fields.ts';
import { verifierRecord } from './records/verifier.ts';
import type { ReplicationSlot } from './replication/replication-slots.ts';
import type { Progress } from './replication/subscriptions.ts';
import { liveRowsIn, type Segment } from './segments.ts';
import type { SequencePositions } from './sequences/positions.ts';
import type { Spent } from './spent.ts';
import { grantRecord } from './tables.ts';

export const nodeRoleRecord = z.enum(['data', 'coordinator', 'both']);
export type NodeRole = Infer<typeof nodeRoleRecord>;

export const nodeRecord = z.object({
  name: text,
  /** Given when it joins, to tell it from an earlier node of the same name. The first node has none. */
  id: text.optional(),
  role: nodeRoleRecord,
  /** `host:port`, as the other nodes reach it. */
  address: text,
  /**
   * A node that has `joined` holds nothing, and nothing waits for it, until it first starts. A `spare` goes on so. A job
   * has it `filling` before it is read, and `leaving` while it is drained. A `lost` one is admitted again only
   * if it has a last copy.
   */
  status: z.enum(['joined', 'spare', 'filling', 'active', 'leaving', 'lost']),
});
export type Node = Infer<typeof nodeRecord>;

export const shardRecord = z.object({
  id: number,
  /** The nodes that serve it. */
  placement: storedAs('homes', z.array(text)),
  /** The placement that it takes once those nodes have all its segments. */
  next: z.array(text).optional(),
});
export type Shard = Infer<typeof shardRecord>;

/** There is one. */
export const policyRecord = z.object({
  id: z.literal(1),
  /** Of each shard, as far as there are data nodes for them. */
  copies: number,
});
export type Policy = Infer<typeof policyRecord>;

/** A user is a role that may log in. */
export const roleRecord = z.object({
  id: objectId,
  name: text,
  login: flag,
  admin: flag,
  /** It may subscribe to the publications of tables that it can read. */
  replication: flag.optional(),
  createsRoles: flag.optional(),
  createsDatabases: flag.optional(),
  bypassesPolicies: flag.optional(),
  /** NOINHERIT: it has the privileges of the roles that it belongs to only after SET ROLE. */
  noInherit: flag.optional(),
  connectionLimit: number.optional(),
  /** When its password expires, as PostgreSQL's text in UTC. */
  validUntil: text.optional(),
  memberOf: z.array(objectId),
  /** Those of `memberOf` that it has WITH ADMIN OPTION. */
  adminOf: z.array(objectId).optional(),
  verifier: verifierRecord.optional(),
  fullName: text.optional(),
  /** A name, since it is looked up in whichever database the user enters. */
  defaultSchema: text.optional(),
  defaultRole: objectId.optional(),
});
export type Role = Infer<typeof roleRecord>;

/** The admin that `init` makes, and that a node's directory logs in as. */
export const FIRST_ADMIN = 1;

/** Given on each table that is made later: in one schema or any, by one role or any. */
export const futureGrantRecord = grantRecord.omit({ column: true, grantor: true }).extend({
  schema: objectId.optional(),
  creator: objectId.optional(),
  /** Without it, the grant is for tables. */
  on: z.literal('sequences').optional(),
});
export type FutureGrant = Infer<typeof futureGrantRecord>;

export const databaseRecord = z.object({
  id: objectId,
  name: text,
  locked: flag,
  futureGrants: z.array(futureGrantRecord),
  /** Of text that has no other. Without one, it is C.UTF-8. */
  collation: text.optional(),
  /** Without one, only admins control it. */
  owner: objectId.optional(),
  connectionLimit: number.optional(),
  /** Without them, everyone may connect and make temporary tables. */
  grants: z.array(grantRecord).optional(),
  /** For how many milliseconds its past is kept. Without it, that is a day. */
  history: number.optional(),
});
export type Database = Infer<typeof databaseRecord>;

export const schemaRecord = z.object({
  id: objectId,
  database: objectId,
  name: text,
  owner: objectId,
  grants: z.array(grantRecord),
  /** Those that CREATE EXTENSION has put here. It changes only what is listed and dumped. */
  extensions: z.array(text).optional(),
  /** Set if it holds the temporary tables of a session. */
  session: z.object({ node: text, id: text }).optional(),
});
export type Schema = Infer<typeof schemaRecord>;

export type { Catalog };

export interface TableData {
  readonly segments: readonly Segment[];
  /** The versions at which its definition, its rows, and the rules that new rows must meet last changed. */
  readonly definedAt: number;
  readonly writtenAt: number;
  readonly constrainedAt: number;
  /** The ids of the loads that it has taken. */
  readonly loads: readonly string[];
  /** What has been done above the horizon that a commit may conflict with or a lock must follow, oldest first. */
  readonly history: readonly { readonly version: number; readonly action: DataAction }[];
}

/** One leader's turn. */
export const epochRecord = z.object({
  epoch: number,
  leader: storedAs('keeper', text),
  /** The version of its first entry. */
  since: number,
});
export type Epoch = Infer<typeof epochRecord>;

/** The state that comes from replaying the log up to `version`. */
export interface ClusterState extends Catalog {
  readonly version: number;
  /** Oldest first. */
  readonly epochs: readonly Epoch[];
  /** By the node's name. They change at every start, so they are no part of the catalog. */
  readonly incarnations: ReadonlyMap<string, Incarnation>;
  /** The version at which the catalog last changed. */
  readonly catalogVersion: number;
  /** By an object's id: the version at which it was last defined or dropped, if that is above the horizon. */
  readonly changedAt: ReadonlyMap<number, number>;
  /** Nothing that started below this version may commit, and its segments may be gone. */
  readonly horizon: number;
  /** How many numbers each counter has given out. None is given twice. */
  readonly counters: ReadonlyMap<string, number>;
  readonly positions: SequencePositions;
  readonly data: ReadonlyMap<number, TableData>;
  /** By the subscription's id. */
  readonly progress: ReadonlyMap<number, Progress>;
  readonly replicationSlots: ReadonlyMap<string, ReplicationSlot>;
  /** By the id of a live view. */
  readonly covers: ReadonlyMap<number, Cover>;
  /** Oldest first. */
  readonly spent: readonly Spent[];
  /** Of the transactions that may still commit. */
  readonly instalments: readonly Instalment[];
  readonly history: KeptHistory;
  /** Segments that have been removed, but that a snapshot above the horizon or a subscription may still read. */
  readonly retired: readonly {
    readonly version: number;
    readonly table: number;
    readonly segments: readonly Segment[];
  }[];
  /** Copies that a node no longer holds, but that a snapshot above the horizon may still ask it for. */
  readonly released: readonly { readonly version: number; readonly segment: string; readonly node: string }[];
}

/** The counter for the ids of roles, databases, schemas and tables. */
export const OBJECT_IDS = 'objects';
export const ROW_IDS = 'rows';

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

export function liveRowsOf(state: ClusterState, table: number): number {
  return liveRowsIn(dataOf(state, table).segments);
}

export function actionsInInstalments({ instalments }: ClusterState, transaction: string): DataAction[] {
  return instalments.flatMap((instalment) => (instalment.transaction === transaction ? instalment.actions : []));
}

/** The nodes that store segments and the log. */
export function dataNodes(catalog: Catalog): Node[] {
  const storing: readonly Node['status'][] = ['filling', 'active', 'leaving'];
  return [...catalog.nodes.values()].filter(({ role, status }) => role !== 'coordinator' && storing.includes(status));
}

/** The data nodes that are neither coming nor going. */
export function activeNodes(catalog: Catalog): Node[] {
  return [...catalog.nodes.values()].filter((node) => node.role !== 'coordinator' && node.status === 'active');
}

export function currentEpoch(state: ClusterState): Epoch {
  return present(state.epochs.at(-1));
}

/** The layout that new tables take. */
export function currentLayout(catalog: Catalog): Layout {
  return present([...catalog.layouts.values()].at(-1));
}

/** The nodes that take clients. */
export function coordinators(catalog: Catalog): Node[] {
  return [...catalog.nodes.values()].filter(
    ({ role, status }) => role !== 'data' && status !== 'joined' && status !== 'lost',
  );
}

/** The error for a node that is gone or lost, or whose name now belongs to another than the one that claims it. */
export function removalOf({ nodes }: Catalog, name: string, claim?: Pick<Node, 'id'>): ColonnadeError | undefined {
  const known = nodes.get(name);
  if (known && known.status !== 'lost' && (!claim || known.id === claim.id)) return undefined;
  return new ColonnadeError('57P03', `node "${name}" has been removed from its cluster`, {
    hint: 'Use another node. Keep its directory until colonnade check finds no rows lost. To bring this machine back, join again with a new one.',
  });
}

/** The last start of a node that the cluster has admitted. */
export const incarnationRecord = z.object({
  id: text,
  /** A fork has the log of another cluster, and with it that one's incarnations. */
  cluster: text,
  directory: text,
});

export type Incarnation = Infer<typeof incarnationRecord>;
