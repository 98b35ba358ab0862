import type { StoredTable } from '@colonnade/catalog';
import { deleteRows, type StatementContext } from '@colonnade/coordinator';
import type { Removal } from './change.ts';
import { lotsOf, stageValues } from './convert.ts';
import { withOldRows } from './old-rows.ts';
import { columnFor, scansOf } from './targets.ts';

/** A row that is not here needs no removing, so it is no conflict. */
export async function remove(context: StatementContext, table: StoredTable, removal: Removal): Promise<void> {
  const { rows, whole, cause } = removal;
  const key = rows.fields.map((field, at) => ({ column: columnFor(table, field), at }));
  const types = key.map(({ column }) => column.type);
  const holders = scansOf(context, table);
  for await (const lot of lotsOf(context, rows)) {
    const { state } = context;
    const given = await stageValues(context, types, rows.fields, lot);
    const search = { holders, state, given, key, whole, wanted: [] };
    const found = await withOldRows(context, search, 'SELECT row_id, segment, holder FROM old WHERE nth <= times');
    await deleteRows(context, { rows: found, at: 0, tables: holders, state }, cause);
  }
}
