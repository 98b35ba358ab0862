import type { Table } from '@colonnade/catalog';
import { withGenerated } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { ownQuery } from '../queries/own-query.ts';
import { stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

/** For new rows that are read before they are stored, as by RETURNING or ON CONFLICT. Storing computes them in any case. */
export async function computeGenerated(context: ReadContext, table: Table, rows: Stage): Promise<Stage> {
  if (rows.rows === 0 || !table.columns.some(({ generated }) => generated)) return rows;
  const given = ownQuery(context, 'SELECT * FROM given ORDER BY place', { given: rows.relation() });
  return stage(context, withGenerated(given, table, bindContext(context)));
}
