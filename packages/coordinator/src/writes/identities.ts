import { identityCounter, type Table, type TableColumn, typeName } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { requireColumn } from '../names/lookup.ts';
import { ownQuery } from '../queries/own-query.ts';
import { firstRow, stage } from '../queries/run-query.ts';
import type { NameContext, WriteContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

export function hasIdentity(table: Table): boolean {
  return table.columns.some(({ identity }) => identity);
}

function counterOf({ state }: NameContext, table: Table, column: TableColumn): string {
  const owner = state.tables.get(column.identity?.from ?? table.id) ?? table;
  return identityCounter(owner.id, requireColumn(owner, column.name));
}

/** Gives each NULL of an identity column the column's next value, in the order of the rows. */
export async function generateIdentities(context: WriteContext, table: Table, rows: Stage): Promise<Stage> {
  if (!hasIdentity(table) || rows.rows === 0) return rows;
  const given = { given: rows.relation() };
  const counts = table.columns.map(({ identity }, at) => (identity ? `count(*) - count(c${at})` : '0'));
  const wanted = present(await firstRow(context, ownQuery(context, `SELECT ${counts} FROM given`, given))).map(Number);
  if (wanted.every((count) => count === 0)) return rows;
  const values = table.columns.map(async (column, at) => {
    const count = wanted[at];
    if (!column.identity || !count) return `c${at}`;
    const taken = await context.counters.take(counterOf(context, table, column), count);
    const nth = count === rows.rows ? 'place' : `count(*) FILTER (WHERE c${at} IS NULL) OVER (ORDER BY place) - 1`;
    const value = `${column.identity.start} + (${column.identity.increment}) * (${taken} + ${nth})`;
    return `coalesce(c${at}, (${value})::${typeName(column.type)})`;
  });
  return stage(context, ownQuery(context, `SELECT ${await Promise.all(values)} FROM given ORDER BY place`, given));
}
