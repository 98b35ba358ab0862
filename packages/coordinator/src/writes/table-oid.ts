import { childrenOf, familyOf, isPartitioned, isWritable, leavesOf, OID, oidOf, type Table } from '@colonnade/catalog';
import { and, type Expression, type InsertTarget, literal, resolveFunction } from '@colonnade/sql';
import { columnFinder } from '../queries/some-stored-row.ts';
import type { BindingContext } from '../session/contexts.ts';
import { ruleHolds, rulesAbove } from '../tables/partitions.ts';

/**
 * The `tableoid` of a row that a write finds or makes, where its values tell that. They do not for a row that may be in an
 * inheriting table, or in a partition that is yet to be made. It is only worked out for a `text` that has the word.
 */
export function withTableOid(
  context: BindingContext,
  table: Table,
  text: string,
  reachesChildren: boolean,
): InsertTarget {
  if (!/tableoid/i.test(text) || !isWritable(table)) return table;
  const { state, environment } = context;
  const oid = ({ id }: Table): Expression => literal(OID, BigInt(oidOf(id)));
  if (!isPartitioned(table))
    return reachesChildren && childrenOf(state, table.id).length > 0 ? table : { ...table, tableOid: () => oid(table) };
  if (familyOf(state, table).some((member) => isPartitioned(member) && member.partitionBy.interval)) return table;
  const tableOid: InsertTarget['tableOid'] = (columns) => {
    const arms = leavesOf(state, table).flatMap((leaf) => [
      and(rulesAbove(state, leaf).map((rule) => ruleHolds(context, rule, columnFinder(table, columns)))),
      oid(leaf),
    ]);
    return arms.length > 0 ? resolveFunction('case', [...arms, literal(OID, null)], environment) : literal(OID, null);
  };
  return { ...table, tableOid };
}
