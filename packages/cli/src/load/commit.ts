import { typeName } from '@colonnade/catalog';
import type { Database, InsertOptions, Outcome, Queryable } from '@colonnade/client';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import type { FileSource, Load, LoadOptions } from '@colonnade/sources';
import { findColumn, messagesOf, type Stream, streamsOf } from '@colonnade/sources';
import { startProgress } from '../output/progress.ts';
import { report } from '../output/streams.ts';
import { quoteTableName } from '../sql/names.ts';
import { locate } from './bad-rows.ts';

/** Unwinds the transaction, and with it any DELETE. */
class AlreadyLoaded extends Error {}

/** Sends the rows in one transaction, and reports what it did. */
export async function commit(db: Database, table: string, load: Load, sources: readonly FileSource[]): Promise<void> {
  const { id, replaceWhere } = load.options;
  const streams = streamsOf(load, sources);
  const insert = (into: Queryable): Promise<number> => insertAll(into, table, load, streams);
  const work = async (into: Queryable): Promise<string[]> =>
    replaceWhere === undefined ? [`INSERT 0 ${await insert(into)}`] : replace(into, table, replaceWhere, insert);
  try {
    // A single statement is best left to the server, which can commit it again without being sent it again.
    const single = streams.length === 1 && replaceWhere === undefined;
    const tags = await (single ? work(db) : db.transaction(work));
    const columns = streams[0]?.fields.map(({ name, type }) => `${name} ${typeName(type)}`);
    if (!load.target) report(`CREATE TABLE ${table} (${columns?.join(', ')})`);
    for (const tag of tags) report(tag);
  } catch (error) {
    if (!(error instanceof AlreadyLoaded)) throw error;
    report(`NOTICE: "${id}" is already loaded into ${table}, so nothing was changed`);
  }
}

async function replace(
  transaction: Queryable,
  table: string,
  condition: string,
  insert: (into: Queryable) => Promise<number>,
): Promise<string[]> {
  // The condition is the user's own SQL. It has its own line, since it may end in a comment.
  const rows = `FROM ${await quoteTableName(table)} WHERE (\n${condition}\n)`;
  const deleted = await transaction.execute(`DELETE ${rows}`);
  const inserted = await insert(transaction);
  const outside = inserted - Number((await transaction.query(`SELECT count(*) ${rows}`)).getChildAt(0)?.get(0));
  if (outside === 0) return [deleted.tag, `INSERT 0 ${inserted}`];
  throw new ColonnadeError(
    '23514',
    `${outside} of the ${inserted} rows do not satisfy --replace-where, so nothing was changed`,
    {
      hint: 'Loading them again would add them twice. Widen the condition, or take them out of the files.',
    },
  );
}

async function insertAll(into: Queryable, table: string, load: Load, streams: readonly Stream[]): Promise<number> {
  const { target, options } = load;
  const progress = startProgress(
    streams.flatMap(({ sources }) => sources).reduce((total, { rows }) => total + rows, 0),
    '{value} of {total} rows | {eta_formatted} left',
  );
  let inserted = 0;
  for (const stream of streams) {
    const create = target ? undefined : placement(table, stream.fields, options);
    const messages = messagesOf(load, stream, (count) => progress.increment(count));
    const loadId = stream === streams[0] ? options.id : undefined;
    const outcome: Outcome = await into
      .insertRaw(table, messages, { create, loadId, upsert: options.upsert })
      .catch(async (error: unknown) => {
        progress.stop();
        throw await locate(load, stream.sources, error);
      });
    if (outcome.alreadyLoaded || stream === streams.at(-1)) progress.stop();
    if (outcome.alreadyLoaded) throw new AlreadyLoaded();
    inserted += outcome.rowCount;
  }
  return inserted;
}

function placement(name: string, fields: readonly Field[], { shard }: LoadOptions): InsertOptions['create'] {
  if (shard?.toLowerCase() === 'all') return { mirror: true };
  const columns = fields.map((field) => ({ ...field, notNull: false }));
  const shardKey = (shard?.split(',') ?? []).map((key) => {
    const column = findColumn({ name, columns }, key);
    if (column) return column.name;
    throw new ColonnadeError('42703', `--shard names column "${key}", which the files do not have`, {
      detail: `They have ${fields.map((field) => field.name).join(', ')}.`,
    });
  });
  return { shardKey };
}
