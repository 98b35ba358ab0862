// The statistics views. They have true counts of rows. Scans, writes and blocks are not counted, so those are NULL.
import { dataOf, hasSegments, isLive, oidOf, postgresType, summarize } from '@colonnade/catalog';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, liveTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { hasPartitions } from '../inheritance.ts';
import { objectsOf, type Relation } from '../objects.ts';
import { hidesSize, sizeOf } from '../sizes.ts';

const named = ({ oid, namespace, name }: Relation): SystemRow => ({
  relid: oid,
  schemaname: namespace.name,
  relname: name,
});
const stored = (context: NameContext): Relation[] =>
  objectsOf(context).tables.filter(({ table }) => hasSegments(table));

const tableRows = (context: NameContext): SystemRow[] =>
  stored(context).map((relation) => ({
    ...named(relation),
    n_live_tup: (now) => sizeOf(now, relation.table)?.live ?? (hidesSize(now, relation.table) ? undefined : 0),
    n_dead_tup: (now) => sizeOf(now, relation.table)?.dead ?? (hidesSize(now, relation.table) ? undefined : 0),
  }));

const indexRows = (context: NameContext): SystemRow[] =>
  objectsOf(context)
    .indexes.filter((index) => !hasPartitions(index))
    .map(({ oid, name, on }) => ({ ...named(on), indexrelid: oid, indexrelname: name }));

/** Above this share of the rows, PostgreSQL gives the distinct values as a negative fraction of them. */
const GROWING = 0.1;

function columnRows(context: NameContext): SystemRow[] {
  return stored(context).flatMap(({ table, namespace, name, columns }) => {
    // A live view's segments do not have its columns.
    if (!table || context.rights.isUnderPolicies(table) || isLive(table)) return [];
    const readable = columns.filter(({ id }) => context.rights.onColumn(table, 'select', id));
    if (readable.length === 0) return [];
    const summary = summarize(dataOf(context.state, table.id).segments);
    return (summary.rows > 0 ? readable : []).map((column) => ({
      ...{ schemaname: namespace.name, tablename: name, attname: column.name, inherited: false },
      null_frac: () => {
        const nulls = summary.columns.get(column.id)?.nulls;
        return nulls === undefined ? undefined : nulls / summary.rows;
      },
      avg_width: postgresType(column.type).length > 0 ? postgresType(column.type).length : undefined,
      n_distinct: () => {
        const distinct = summary.columns.get(column.id)?.distinct ?? 0;
        return distinct > GROWING * summary.rows ? -distinct / summary.rows : distinct;
      },
    }));
  });
}

export const USAGE_TABLES: readonly SystemTable[] = [
  // The system's own tables are not stored, so all tables are the users'.
  ...['all', 'user'].flatMap((whose) => [
    catalogTable(`pg_stat_${whose}_tables`, tableRows, ['n_live_tup', 'n_dead_tup']),
    catalogTable(`pg_stat_xact_${whose}_tables`, (context) => stored(context).map(named)),
    catalogTable(`pg_statio_${whose}_tables`, (context) =>
      stored(context)
        .filter((table) => !hasPartitions(table))
        .map(named),
    ),
    catalogTable(`pg_stat_${whose}_indexes`, indexRows),
    catalogTable(`pg_statio_${whose}_indexes`, indexRows),
    catalogTable(`pg_statio_${whose}_sequences`, (context) => objectsOf(context).sequences.map(named)),
  ]),
  catalogTable('pg_stat_database', (context) =>
    objectsOf(context).databases.map(({ id, name }) => ({ datid: oidOf(id), datname: name })),
  ),
  liveTable('pg_stats', columnRows),
];
