// A dump has a key that is NOT ENFORCED as a check that always holds, with the key in its comment.
import { type CommentTarget, checksOf } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { parseStatement, quoteIdentifier } from '@colonnade/sql';
import { alterTable } from '../definitions/tables/alter-table.ts';
import { schemaOf } from '../names/lookup.ts';
import type { WriteContext } from '../session/contexts.ts';
import { keyInComment } from '../system/postgres/dump.ts';

/** Gives the comment without it. */
export async function restoreKey(context: WriteContext, target: CommentTarget, comment: string): Promise<string> {
  const [table, noted] = [present(context.state.tables.get(target.on)), keyInComment(comment)];
  const check = checksOf(table).find(({ name }) => name === target.constraint);
  if (!noted || !check?.notValid || !/^\(*true\)*$/i.test(check.sql)) return comment;
  const [name, own] = [[schemaOf(context, table).name, table.name].map(quoteIdentifier), quoteIdentifier(check.name)];
  const statement = parseStatement(
    `ALTER TABLE ${name.join('.')} DROP CONSTRAINT ${own}, ADD CONSTRAINT ${own} ${noted.note}`,
  );
  if (statement.kind !== 'alterTable' || statement.changes.length !== 2)
    throw new ColonnadeError('22023', `the comment on "${check.name}" ends with a key that is not valid`);
  await alterTable(context, statement);
  return noted.text;
}
