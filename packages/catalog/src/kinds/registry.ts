// Every kind of thing that the catalog holds. docs/architecture.md says how to add one.

import { collations } from './collations.ts';
import { comments } from './comments.ts';
import { cubeClusters, cubeLinks, cubeMembers, cubes } from './cubes.ts';
import type { Kind, ObjectKind } from './kind.ts';
import { etcdMembers, jobs, layouts, logHomes, logWishes, nodes, policies, rotations, shards } from './machines.ts';
import { databases, schemas } from './namespaces.ts';
import { parameterDefaults } from './parameter-defaults.ts';
import { publications, subscriptions } from './replication.ts';
import { roles } from './roles.ts';
import { routines } from './routines.ts';
import { rowPolicies } from './row-policies.ts';
import { sequences } from './sequences.ts';
import { servers } from './servers.ts';
import { statistics } from './statistics.ts';
import { tables } from './tables.ts';
import { types } from './types.ts';

/** The names are stored. A kind comes after those whose ids are in its `key`. */
const OBJECT_KINDS = {
  roles,
  databases,
  schemas,
  servers,
  collations,
  types,
  tables,
  routines,
  sequences,
  publications,
  subscriptions,
  cubeClusters,
  cubes,
  cubeMembers,
  statistics,
  rowPolicies,
  comments,
  parameterDefaults,
};

const KINDS = {
  nodes,
  shards,
  layouts,
  policies,
  jobs,
  logWishes,
  logHomes,
  etcdMembers,
  rotations,
  ...OBJECT_KINDS,
  cubeLinks,
};

export type Collection = keyof typeof KINDS;
export type ObjectCollection = keyof typeof OBJECT_KINDS;

export type CatalogObjects = { readonly [C in Collection]: (typeof KINDS)[C]['record']['_output'] };
export type CatalogObject = CatalogObjects[ObjectCollection];

/** A node's key is its name, and any other's is its id. */
export type Catalog = {
  readonly [C in Collection]: ReadonlyMap<C extends 'nodes' ? string : number, CatalogObjects[C]>;
};

export const COLLECTIONS = Object.keys(KINDS) as Collection[];
export const OBJECT_COLLECTIONS = Object.keys(OBJECT_KINDS) as ObjectCollection[];

export function isObjectCollection(collection: Collection): collection is ObjectCollection {
  return collection in OBJECT_KINDS;
}

export function kindIn(collection: ObjectCollection): ObjectKind<CatalogObject>;
export function kindIn(collection: Collection): Kind<CatalogObjects[Collection]>;
export function kindIn(collection: Collection): unknown {
  return KINDS[collection];
}
