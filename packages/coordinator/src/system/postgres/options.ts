// What CREATE TABLE … WITH and CREATE VIEW … WITH say.
import { hasQuery, hasSegments, type Options, type StoredTable, type Table, type View } from '@colonnade/catalog';
import { quoteIfNeeded } from '@colonnade/sql';

/** As in `reloptions`. */
export const optionList = (options: Options | undefined): string[] | undefined =>
  options && Object.keys(options).length > 0
    ? Object.entries(options).map(([name, value]) => `${name}=${value}`)
    : undefined;

/** Those that PostgreSQL does not have. */
export function placementOptions({
  placement,
  sortKey,
  columns,
  compression,
  partitionBy,
  materialized,
}: StoredTable): [string, string][] {
  const key = (ids: readonly number[]): string =>
    ids.flatMap((id) => columns.filter((column) => column.id === id).map(({ name }) => quoteIfNeeded(name))).join(', ');
  const options = {
    shard_key: placement.kind === 'sharded' && key(placement.key),
    shard: placement.kind === 'mirror' ? 'all' : placement.kind === 'single' && String(placement.shard),
    sort_key: key(sortKey),
    compression,
    refresh: materialized?.live && 'always',
    partition_interval: partitionBy?.interval,
    retention: partitionBy?.retention,
  };
  return Object.entries(options).filter((option): option is [string, string] => !!option[1]);
}

export function tableOptions(table: Table | undefined, withPlacement: boolean): string[] | undefined {
  if (hasQuery(table)) return viewOptions(table);
  if (!hasSegments(table)) return undefined;
  return optionList({ ...Object.fromEntries(withPlacement ? placementOptions(table) : []), ...table.parameters });
}

function viewOptions({ securityBarrier, securityInvoker, checkOption }: View): string[] | undefined {
  const given = { security_barrier: securityBarrier, security_invoker: securityInvoker, check_option: checkOption };
  const options = Object.entries(given).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`));
  return options.length > 0 ? options : undefined;
}
