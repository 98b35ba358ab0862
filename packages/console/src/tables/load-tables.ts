import type { Whoami } from '@colonnade/protocol';
import { select } from '../api.ts';
import { total } from '../format.ts';

export interface Share {
  /** None for a mirror table. */
  readonly shard: number | null;
  readonly rows: number;
  readonly bytes: number;
  readonly segments: number;
}

interface Listed {
  readonly id: number;
  readonly schema: string;
  readonly name: string;
  readonly kind: string;
  readonly options: string | null;
  readonly oid: number;
  /** The OID of the table that it is a partition of. */
  readonly parent: number | null;
  /** A user who may not read a table is not shown its size either. */
  readonly readable: boolean;
}

export interface TableSummary extends Listed {
  /** Absent if it stores no rows here, or they may not be read. */
  readonly stored?: Omit<Share, 'shard'> & { readonly shares: readonly Share[] };
  /** The rows of its fullest shard over those of an average one. */
  readonly skew?: number | undefined;
}

const TABLES = `SELECT t.id, s.name AS schema, t.name, array_to_string(c.reloptions, '; ') AS options,
  CASE c.relkind WHEN 'p' THEN 'partitioned table' WHEN 'm' THEN 'materialized'
    ELSE lower(k.table_type_name) END AS kind,
  has_table_privilege(c.oid, 'SELECT') AS readable, c.oid::bigint AS oid, i.inhparent::bigint AS parent
FROM sys.tables t JOIN sys.schemas s ON s.id = t.schema_id JOIN sys.table_types k ON k.table_type_id = t.type
  JOIN pg_namespace n ON n.nspname = s.name JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = t.name
  LEFT JOIN pg_inherits i ON i.inhrelid = c.oid AND c.relispartition
WHERE NOT t.system ORDER BY 2, 3`;

/** A row for each table, so that many tables on many shards still fit in a reply. */
const SHARES = `SELECT id, '[' || string_agg(format('{"shard":%s,"rows":%s,"bytes":%s,"segments":%s}',
  coalesce(shard::text, 'null'), rows, bytes, segments), ',') || ']' AS shares
FROM (SELECT table_id AS id, shard, sum(greatest(rows - deleted, 0)) AS rows, sum(bytes) AS bytes, count(*) AS segments
      FROM sys.segments GROUP BY 1, 2) AS s
GROUP BY id`;

export async function loadTables(
  database: string,
  { admin, shards }: Whoami,
  signal: AbortSignal,
): Promise<TableSummary[]> {
  const [tables, shares] = await Promise.all([
    select<Listed>({ database, sql: TABLES }, signal),
    select<{ id: number; shares: string }>({ database, sql: SHARES }, signal),
  ]);
  const sharesOf = new Map(shares.map((table): [number, Share[]] => [table.id, JSON.parse(table.shares)]));
  const shardIds = Array.from({ length: shards }, (_, at) => at + 1);
  const partitions = Map.groupBy(tables, ({ parent }) => parent);
  const within = ({ id, oid }: Listed): Share[] => [
    ...(sharesOf.get(id) ?? []),
    ...(partitions.get(oid) ?? []).flatMap(within),
  ];
  // Only an admin is sure to see all of a table's partitions.
  const hasSize = ({ kind, readable }: Listed): boolean =>
    kind === 'partitioned table' ? admin : ['table', 'materialized'].includes(kind) && readable;
  return tables.map((table) => (hasSize(table) ? summaryOf(table, within(table), shardIds) : table));
}

function together(shares: readonly Share[]): Omit<Share, 'shard'> {
  const sum = (figure: Exclude<keyof Share, 'shard'>): number => total(shares, (share) => share[figure]);
  return { rows: sum('rows'), bytes: sum('bytes'), segments: sum('segments') };
}

function summaryOf(table: Listed, found: readonly Share[], shards: readonly number[]): TableSummary {
  const spread = !table.options?.startsWith('shard=');
  const byShard = Map.groupBy(found, ({ shard }) => shard);
  const shares = (spread ? shards : [...byShard.keys()]).map((shard) => ({
    shard,
    ...together(byShard.get(shard) ?? []),
  }));
  const stored = { ...together(found), shares };
  const fullest = Math.max(...shares.map(({ rows }) => rows));
  return { ...table, stored, skew: spread && stored.rows > 0 ? fullest / (stored.rows / shares.length) : undefined };
}
