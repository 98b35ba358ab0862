// What a backup does with each collection of the catalog.
import {
  type CatalogObjects,
  type ClusterState,
  type Collection,
  currentLayout,
  FIRST_ADMIN,
  hasSegments,
  type Placement,
  schemasIn,
  stayingOut,
  tablesIn,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { References } from './references.ts';

export interface Rule<T> {
  readonly references: References<T>;
  label(object: T): string;
  /** No two objects of the collection have the same. It may use the ids of earlier collections. */
  key(object: T): string;
  /** What stands if the cluster has one with that key already. With nothing, the restore is refused. */
  meet?(existing: T, restored: T, state: ClusterState): T | undefined;
  /** The object as this cluster is to have it. */
  adapt?(object: T, state: ClusterState, notice: (text: string) => void): T;
}

/** It describes the cluster's machines, or work in progress on them. */
const LEFT_OUT = 'left out';

const grants = { grantee: 'id' } as const;

const RULES = {
  nodes: LEFT_OUT,
  shards: LEFT_OUT,
  layouts: LEFT_OUT,
  policies: LEFT_OUT,
  jobs: LEFT_OUT,
  roles: {
    references: { id: 'id', memberOf: 'id', defaultRole: 'id', verifier: 'plain' },
    label: ({ name }) => `role "${name}"`,
    key: ({ name }) => name,
    // Any other namesake may be another person, who must not get this one's privileges.
    meet: (existing, { verifier }) =>
      existing.admin || existing.verifier?.storedKey === verifier?.storedKey ? existing : undefined,
  },
  databases: {
    references: { id: 'id', futureGrants: { ...grants, schema: 'id', creator: 'id' } },
    label: ({ name }) => `database "${name}"`,
    key: ({ name }) => name,
    meet(existing, restored, state) {
      const schemas = schemasIn(state, existing.id).map(({ id }) => id);
      const unused = existing.futureGrants.length === 0 && tablesIn(state, schemas).length === 0;
      return unused ? { ...restored, locked: existing.locked || restored.locked } : existing;
    },
  },
  schemas: {
    references: { id: 'id', database: 'id', owner: 'id', grants, session: 'plain' },
    label: ({ name }) => `schema "${name}"`,
    key: ({ database, name }) => `${database}.${name}`,
    meet: (existing, restored, state) =>
      existing.owner === FIRST_ADMIN && tablesIn(state, [existing.id]).length === 0 ? restored : existing,
  },
  servers: {
    references: { id: 'id', database: 'id', options: 'plain', mappings: { role: 'id' } },
    label: ({ name }) => `server "${name}"`,
    key: ({ database, name }) => `${database}.${name}`,
  },
  tables: {
    references: {
      id: 'id',
      schema: 'id',
      owner: 'id',
      grants,
      columns: {
        id: 'plain',
        type: 'plain',
        identity: { start: 'plain', increment: 'plain', restart: 'id', from: 'id' },
      },
      parents: 'id',
      reliesOnKeys: 'id',
      partition: 'plain',
      members: { table: 'id', partition: 'plain' },
      uses: { table: 'id', columns: 'plain' },
      server: 'id',
      reader: 'id',
      options: 'plain',
      columnOptions: 'plain',
      placement: 'plain',
      sortKey: 'plain',
      indexes: 'plain',
      checks: 'plain',
      references: { columns: 'plain', table: 'id', referenced: 'plain' },
      lastColumnId: 'plain',
      remoteTypes: 'plain',
      partitionBy: 'plain',
    },
    label: ({ kind, name }) => `${kind === 'view' ? 'view' : 'table'} "${name}"`,
    key: ({ schema, name }) => `${schema}.${name}`,
    adapt(table, state, notice) {
      if (!hasSegments(table)) return table;
      const moved = (shard: number): void => notice(`table "${table.name}" is now on shard ${shard}`);
      return { ...table, placement: placementIn(state, table.placement, moved) };
    },
  },
  publications: {
    references: { id: 'id', database: 'id', owner: 'id', schemas: 'id', tables: 'id', pinLimit: 'plain' },
    label: ({ name }) => `publication "${name}"`,
    key: ({ database, name }) => `${database}.${name}`,
  },
  subscriptions: {
    references: {
      id: 'id',
      database: 'id',
      owner: 'id',
      revision: 'plain',
      tables: 'plain',
      targets: { table: 'id', source: 'plain', formerly: 'plain' },
      released: 'plain',
    },
    label: ({ name }) => `subscription "${name}"`,
    key: ({ database, name }) => `${database}.${name}`,
    adapt(subscription, _, notice) {
      notice(
        `subscription "${subscription.name}" is disabled, since the cluster that was backed up may still use its slot`,
      );
      return { ...subscription, enabled: false, restored: true };
    },
  },
  cubeClusters: {
    references: { id: 'id', hosts: 'plain' },
    label: ({ name }) => `cube cluster "${name}"`,
    key: ({ database, name, dropped, sealedToken }) => `${database}.${name}.${dropped && sealedToken}`,
    adapt(cluster, _, notice) {
      if (!cluster.dropped) notice(stayingOut(cluster));
      return { ...cluster, restored: true };
    },
  },
  cubes: {
    references: {
      id: 'id',
      database: 'id',
      tables: { table: 'id', on: 'plain' },
      hierarchies: 'plain',
      measures: 'plain',
      cluster: 'id',
      distributingLevels: 'plain',
      readers: 'id',
    },
    label: ({ name }) => `cube "${name}"`,
    key: ({ database, name }) => `${database}.${name.toLowerCase()}`,
  },
  cubeMembers: {
    references: { id: 'id', queryCube: 'id', host: 'plain', model: 'plain' },
    label: ({ application }) => `data cube "${application}"`,
    key: ({ queryCube, dataCube }) => `${queryCube}.${dataCube}`,
  },
  cubeLinks: LEFT_OUT,
} satisfies { readonly [C in Collection]: Rule<CatalogObjects[C]> | typeof LEFT_OUT };

export type BackedUp = { [C in Collection]: (typeof RULES)[C] extends string ? never : C }[Collection];
export type BackedUpObject = CatalogObjects[BackedUp];

/** In an order in which each one's keys can be worked out. */
export const BACKED_UP = Object.entries(RULES).flatMap(([name, rule]) => (rule === LEFT_OUT ? [] : [name as BackedUp]));

export function ruleOf(collection: BackedUp): Rule<BackedUpObject> {
  return RULES[collection] as Rule<never> as Rule<BackedUpObject>;
}

function placementIn(state: ClusterState, placement: Placement, moved: (shard: number) => void): Placement {
  if (placement.kind === 'sharded') return { kind: 'sharded', key: placement.key, layout: currentLayout(state).id };
  if (placement.kind === 'mirror' || state.shards.has(placement.shard)) return placement;
  const shard = present([...state.shards.keys()][(placement.shard - 1) % state.shards.size]);
  moved(shard);
  return { kind: 'single', shard };
}
