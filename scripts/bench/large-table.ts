import type { Database } from '@colonnade/client';

const MOST_GENERATED = 4_000_000;

/** `values` are SQL over a counter `n`. Most rows repeat the first few millions, as each node copies its own far sooner. */
export async function fillLarge(db: Database, table: string, values: string, rows: number): Promise<void> {
  const doubles = rows > MOST_GENERATED && rows % 2 === 0;
  if (doubles) await fillLarge(db, table, values, rows / 2);
  const source = doubles ? `TABLE ${table}` : `SELECT ${values} FROM generate_series(1, ${rows}) n`;
  await db.execute(`INSERT INTO ${table} ${source}`);
}
