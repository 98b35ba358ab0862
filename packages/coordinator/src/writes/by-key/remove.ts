import type { StoredTable } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { WriteContext } from '../../session/contexts.ts';
import { deleteRows } from '../delete-rows.ts';
import type { Removal } from './change.ts';
import { lotsOf, stageValues } from './convert.ts';
import { columnFor, scansOf } from './holders.ts';
import { withOldRows } from './old-rows.ts';

/** A row that is not here needs no removing, so it is no conflict. */
export async function remove(context: WriteContext, table: StoredTable, removal: Removal): Promise<void> {
  const { rows, whole, cause, keyInDoubt } = removal;
  const key = rows.fields.map((field, at) => ({ column: columnFor(table, field), at }));
  const types = key.map(({ column }) => column.type);
  const holders = scansOf(context, table);
  for await (const lot of lotsOf(context, rows)) {
    const { state } = context;
    const given = await stageValues(context, types, rows.fields, lot);
    const search = { holders, state, given, key, whole, wanted: [] };
    if (keyInDoubt && (await withOldRows(context, search, 'SELECT 1 FROM old WHERE nth > 1 LIMIT 1')).rows > 0) {
      throw new ColonnadeError('21000', `several rows of table "${table.name}" have the key of a changed row`, {
        detail: 'The publisher no longer has that key, which may have had a generated column that was not sent.',
      });
    }
    const found = await withOldRows(context, search, 'SELECT row_id, segment, holder FROM old WHERE nth <= times');
    await deleteRows(context, { rows: found, at: 0, tables: holders, state }, cause);
  }
}
