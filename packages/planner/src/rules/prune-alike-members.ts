import { present } from '@colonnade/protocol';
import { type Filter, isAlike, type Plan } from '@colonnade/sql';
import { hasComputedKey, rulesOutByKey } from '../analysis/computed-keys.ts';
import { partition } from '../analysis/conditions.ts';
import { rulesOut, valueSetsOf } from '../analysis/value-sets.ts';
import { noRows } from '../compose/operators.ts';
import { substitute } from '../compose/substitute.ts';
import type { Planning } from '../planning.ts';

/** Drops, from a scan of several members of a union, those whose constraints rule them out. */
export function pruneAlikeMembers(filter: Filter, planning: Planning): Plan | undefined {
  const scan = filter.input;
  if (scan.kind !== 'scan' || !isAlike(scan.table)) return undefined;
  const { table, columns, sources } = scan;
  const sets = valueSetsOf(filter.condition);
  const wanted = new Map(
    columns.flatMap(({ id }, at) => {
      const [set, column] = [sets.get(id), table.constrained.get(present(sources[at]))];
      return set && column ? [[column.id, set]] : [];
    }),
  );
  const renamed = new Map(
    columns.flatMap(({ id }, at) => {
      const column = table.constrained.get(present(sources[at]));
      return column ? [[id, column]] : [];
    }),
  );
  const computes = table.alike.some(({ constraint }) => constraint && hasComputedKey(constraint));
  if (wanted.size === 0 && !computes) return undefined;
  const condition = computes && substitute(filter.condition, renamed);
  const [pruned, alike] = partition(
    table.alike,
    ({ constraint }) =>
      !!constraint && (rulesOut(constraint, wanted) || (condition && rulesOutByKey(constraint, condition))),
  );
  if (pruned.length === 0) return undefined;
  for (const { name } of pruned) planning.prunedMembers.add(name);
  const fewer = { ...table, alike };
  return alike.length === 0 ? noRows(columns) : { ...filter, input: { ...scan, table: fewer } };
}
