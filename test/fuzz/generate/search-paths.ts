// Some tables have namesakes with fewer rows, in another schema or among the temporary ones.
import type { Table } from '../../corpus/placement.ts';
import type { Choices } from '../choices.ts';

const HOLDERS = { t0: ['other'], t1: ['other', 'pg_temp'], t2: ['pg_temp'] };

/** `main` and `other` stand for the world's two schemas. This one hides every namesake. */
export const PLAIN_PATH = 'main, pg_temp';

export function namesakes(tables: Table[]): Table[] {
  return tables.flatMap((table) =>
    (HOLDERS[table.name] ?? []).map((schema: string, at: number) => ({
      ...table,
      name: `${schema}.${table.name}`,
      rows: table.rows.filter((_, row) => row % 3 !== at),
    })),
  );
}

export function randomPath(choose: Choices): string {
  const some = () => choose.list(0, 2, () => choose.of(['other', 'pg_temp', 'other', 'pg_catalog', 'nowhere']));
  return choose.maybe(0.15, () => [...some(), 'main', ...some()].join(', ')) ?? PLAIN_PATH;
}
