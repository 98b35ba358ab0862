import { portableType } from '@colonnade/catalog';
import type { Queryable } from '@colonnade/client';
import type { TargetTable } from '@colonnade/sources';
import { parseRemoteTypeName } from '@colonnade/sql';
import { COLUMNS, findTable } from '../sql/find-table.ts';

export async function describeTarget(db: Queryable, text: string): Promise<TargetTable> {
  const { id, name } = await findTable(db, text, { hint: 'Add --create to make it from the files.' });
  const rows = (await db.query(COLUMNS, [id])).toArray();
  return {
    name,
    columns: rows.map((row) => ({
      name: row.column,
      type: portableType(parseRemoteTypeName(row.type)),
      notNull: !row.nullable,
    })),
  };
}
