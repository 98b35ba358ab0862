import { typeName } from '@colonnade/catalog';
import type { Database, InsertOptions } from '@colonnade/client';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import { loadParser } from '@colonnade/sql';
import { report } from '../output/streams.ts';
import { locateBadValue } from './bad-value.ts';
import { describeTarget, findColumn, type TargetTable } from './columns.ts';
import { readCsv } from './csv/read-csv.ts';
import { type OpenFile, OpenFiles } from './open-files.ts';
import type { LoadOptions } from './options.ts';
import { isParquet, readParquet } from './parquet.ts';
import { startProgress } from './progress.ts';
import { Reader } from './reader.ts';
import type { Source } from './source.ts';
import { commonFields, messagesOf } from './stream.ts';

export interface Load {
  readonly reader: Reader;
  readonly files: OpenFiles;
  /** Absent if the table is to be created. */
  readonly target: TargetTable | undefined;
  readonly options: LoadOptions;
}

export async function load(db: Database, table: string, paths: readonly string[], options: LoadOptions): Promise<void> {
  if (options.shard !== undefined && !options.create) {
    throw new ColonnadeError('22023', '--shard needs --create, since a table that exists keeps its placement');
  }
  await loadParser();
  const target = options.create ? undefined : await describeTarget(db, table);
  const context = { reader: await Reader.open(), files: new OpenFiles(), target, options };
  try {
    await send(db, table, context, await readSources(context, paths));
  } finally {
    await context.reader.close();
    context.files.close();
  }
}

async function readSources(context: Load, paths: readonly string[]): Promise<Source[]> {
  const files: OpenFile[] = [];
  for (const path of paths) files.push(checkFormat(await context.files.open(path)));
  const texts = await readCsv(
    context,
    files.filter((file) => !isParquet(file)),
  );
  const sources: Source[] = [];
  for (const file of files) sources.push(isParquet(file) ? await readParquet(context, file) : present(texts.shift()));
  return sources;
}

/** These would otherwise pass for CSV, or fail as bad CSV. */
function checkFormat(file: OpenFile): OpenFile {
  const extension = /\.(jsonl?|ndjson|arrows?|feather|xlsx?|ods|zip|zst|xz|bz2)(\.gz)?$/i.exec(file.name)?.[1];
  if (!extension) return file;
  throw unsupported(`${file.name}: loading a .${extension} file`, { hint: 'Save it as CSV, TSV or Parquet.' });
}

async function send(db: Database, table: string, context: Load, sources: readonly Source[]): Promise<void> {
  const fields = commonFields(context, sources);
  const columns = fields.map((field) => ({ ...field, notNull: false }));
  const create = context.target ? undefined : placement({ name: table, columns }, context.options);
  const progress = startProgress(sources.reduce((total, { rows }) => total + rows, 0));
  const messages = messagesOf(context, sources, fields, (count) => progress.increment(count));
  const outcome = await db
    .insertRaw(table, messages, { create })
    .finally(() => progress.stop())
    .catch(async (error: unknown) => {
      throw await locateBadValue(context, sources, error);
    });
  if (create)
    report(`CREATE TABLE ${table} (${fields.map(({ name, type }) => `${name} ${typeName(type)}`).join(', ')})`);
  report(outcome.tag);
}

function placement(table: TargetTable, { shard }: LoadOptions): InsertOptions['create'] {
  if (shard?.toLowerCase() === 'all') return { mirror: true };
  const shardKey = (shard?.split(',') ?? []).map((key) => {
    const column = findColumn(table, key);
    if (column) return column.name;
    throw new ColonnadeError('42703', `--shard names column "${key}", which the files do not have`, {
      detail: `They have ${table.columns.map(({ name }) => name).join(', ')}.`,
    });
  });
  return { shardKey };
}
