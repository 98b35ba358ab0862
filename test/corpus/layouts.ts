import { CLICKHOUSE, MIRRORED, type Placement, POSTGRES, REMOTE, shardedBy, stored } from './placement.ts';
import { TABLES } from './tables.ts';

export interface Layout {
  name: string;
  cluster: 'one' | 'three';
  /** A table that is not listed is sharded with no key. */
  tables: Record<string, Placement>;
}

const FACTS_ON_JOIN_KEYS = {
  orders: shardedBy('order_id'),
  lines: shardedBy('order_id'),
  visits: shardedBy('customer_id'),
  nothing: shardedBy('id'),
};
const DIMENSIONS_ON_JOIN_KEYS = { customers: shardedBy('customer_id'), products: shardedBy('product_id') };
const merge = (...members: Placement[]): Placement => ({ kind: 'merge', members });
const REPLICA: Placement = { kind: 'replica', members: [MIRRORED, REMOTE] };

/** The first also runs the scripts that read none of the shared tables. */
export const LAYOUTS: Layout[] = [
  { name: 'sharded on the join keys', cluster: 'three', tables: { ...FACTS_ON_JOIN_KEYS, ...DIMENSIONS_ON_JOIN_KEYS } },
  { name: 'one node', cluster: 'one', tables: {} },
  {
    name: 'sharded on other keys',
    cluster: 'three',
    tables: {
      customers: shardedBy('name'),
      products: shardedBy('weight'),
      orders: shardedBy('customer_id'),
      lines: shardedBy('product_id, qty'),
    },
  },
  {
    name: 'dimensions mirrored',
    cluster: 'three',
    tables: { ...FACTS_ON_JOIN_KEYS, customers: MIRRORED, products: MIRRORED },
  },
  {
    name: 'facts mirrored and dimensions sharded',
    cluster: 'three',
    tables: { ...DIMENSIONS_ON_JOIN_KEYS, orders: MIRRORED, lines: MIRRORED, visits: MIRRORED, nothing: MIRRORED },
  },
  {
    name: 'mostly empty shards',
    cluster: 'three',
    tables: {
      customers: shardedBy('active'),
      products: stored('shard = 2'),
      orders: shardedBy('rush'),
      lines: stored('shard = 3'),
      visits: stored('shard = 1'),
    },
  },
  {
    name: 'merge over remote tables',
    cluster: 'three',
    tables: {
      customers: REPLICA,
      products: REPLICA,
      orders: merge(shardedBy('order_id'), REMOTE),
      lines: merge(REMOTE, stored('shard = 1'), REMOTE),
      visits: merge(REMOTE, REMOTE),
      nothing: merge(stored(), REMOTE),
    },
  },
];

export const FOREIGN_LAYOUTS: Layout[] = [
  {
    name: 'all in a PostgreSQL whose collation is not C',
    cluster: 'three',
    tables: Object.fromEntries(TABLES.map(({ name }) => [name, POSTGRES])),
  },
  {
    name: 'split among PostgreSQL, ClickHouse and shards',
    cluster: 'three',
    tables: {
      customers: CLICKHOUSE,
      products: POSTGRES,
      orders: merge(POSTGRES, CLICKHOUSE, shardedBy('order_id')),
      lines: CLICKHOUSE,
      visits: merge(CLICKHOUSE, POSTGRES, stored()),
      nothing: CLICKHOUSE,
    },
  },
];

/** Its parents and children need a real catalog, which the planner's simulation does not have. */
export const PARTITIONED_LAYOUT: Layout = {
  name: 'partitioned and inherited',
  cluster: 'three',
  tables: {
    customers: { kind: 'ranges', column: 'tier', at: ['2', '3'], options: 'shard = all' },
    products: { kind: 'inherited', children: [stored(), MIRRORED, stored()] },
    orders: {
      kind: 'ranges',
      column: 'ordered',
      at: ["'2024-01-01'", "'2024-03-25'", "'2024-07-01'"],
      options: "shard_key = 'order_id'",
    },
    lines: { kind: 'ranges', column: 'order_id', at: ['5', '100', '200'], options: "shard_key = 'order_id'" },
    visits: { kind: 'ranges', column: 'page', at: ["'/cart'", "'/home'"] },
    nothing: { kind: 'ranges', column: 'id', at: ['0'] },
  },
};

const files = (folders?: string): Placement => ({ kind: 'files', folders });

export const FILES_LAYOUT: Layout = {
  name: 'as Parquet in a bucket',
  cluster: 'three',
  tables: {
    customers: files('tier'),
    products: files(),
    orders: files('rush'),
    lines: files(),
    visits: merge(files('page'), stored()),
    nothing: files(),
  },
};

const iceberg = (...partitions: [string, string][]): Placement => ({ kind: 'iceberg', partitions });

export const ICEBERG_LAYOUT: Layout = {
  name: 'as Iceberg tables',
  cluster: 'three',
  tables: {
    customers: iceberg(['tier', 'identity']),
    products: iceberg(['product_id', 'truncate[10]']),
    orders: iceberg(['ordered', 'year'], ['rush', 'identity']),
    lines: iceberg(['order_id', 'bucket[3]']),
    visits: iceberg(['seen_at', 'month']),
    nothing: iceberg(),
  },
};

const MARIADB: Placement = { kind: 'mariadb' };

export const ODBC_LAYOUT: Layout = {
  name: 'in MariaDB through ODBC',
  cluster: 'three',
  tables: {
    ...Object.fromEntries(TABLES.map(({ name }) => [name, MARIADB])),
    // The second product weighs -0, which MariaDB gives back as 0.
    products: merge(MARIADB, stored(), MARIADB),
  },
};
