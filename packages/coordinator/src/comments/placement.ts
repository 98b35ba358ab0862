// A dump keeps a table's placement in its comment, since PostgreSQL would refuse it anywhere else.

import { hasSegments, put } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { parseStatement } from '@colonnade/sql';
import { place } from '../definitions/tables/place.ts';
import { setRefresh } from '../definitions/views/materialized.ts';
import type { WriteContext } from '../session/contexts.ts';
import { placementInComment } from '../system/postgres/dump.ts';
import { withSchedule } from '../tables/intervals.ts';

/** Gives the comment without it. No partition is made now: the dump goes on to make those that the table had. */
export async function restorePlacement(context: WriteContext, id: number, comment: string): Promise<string> {
  const [old, noted] = [context.state.tables.get(id), placementInComment(comment)];
  if (!noted || !hasSegments(old)) return comment;
  const statement = parseStatement(`ALTER TABLE noted SET ${noted.note}`);
  const [options, another] = statement.kind === 'alterTable' ? statement.changes : [];
  if (options?.kind !== 'place' || options.parameters || another)
    throw new ColonnadeError('22023', `the comment on "${old.name}" ends with a placement that is not valid`);
  const table = withSchedule(old, options);
  context.transaction.add([put('tables', table)]);
  await place(context, table, options, true);
  await setRefresh(context, id, options.refresh);
  return noted.text;
}
