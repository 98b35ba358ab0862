import { CLICKHOUSE, type Placement, POSTGRES, stored } from '../corpus/placement.ts';
import { ENCODED } from './generate/encoded-kinds.ts';
import { PRIMARY_KEY, type RandomTable } from './generate/schema.ts';

const SPLIT: Placement = { kind: 'merge', members: [POSTGRES, CLICKHOUSE, stored()] };
const ARRANGEMENTS: Placement[][] = [
  [CLICKHOUSE, CLICKHOUSE, CLICKHOUSE, CLICKHOUSE],
  [POSTGRES, POSTGRES, POSTGRES, POSTGRES],
  [CLICKHOUSE, POSTGRES, SPLIT, stored()],
];

/**
 * The tables on foreign servers. Debian's ClickHouse has no date before 1970 and no fraction of a second, and a table with
 * a type that it lacks goes to PostgreSQL.
 */
export function onServers(tables: RandomTable[], world: number): RandomTable[] {
  const storable = (value: string | null) => value?.replace(/^1969/, '1979').replace(/(:\d\d)\.5$/, '$1') ?? null;
  return tables.map((table, at) => ({
    ...table,
    columns: table.columns.replace(PRIMARY_KEY, ''),
    hasKey: false,
    rows: table.rows.map((row) => row.map(storable)),
    placement: table.fields.some(({ kind }) => ENCODED[kind] || kind === 'enum' || kind === 'citext')
      ? POSTGRES
      : ARRANGEMENTS[world % ARRANGEMENTS.length]![at]!,
  }));
}
