import { typeName } from '@colonnade/catalog';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { quoteIdentifier } from '@colonnade/sql';
import { nameColumns } from './columns.ts';
import type { Load } from './load.ts';
import type { OpenFile } from './open-files.ts';
import { quoteText } from './reader.ts';
import type { Source } from './source.ts';

export function isParquet(file: OpenFile): boolean {
  return file.startsWith(...Buffer.from('PAR1\x15')) || /\.parquet$/i.test(file.name);
}

export async function readParquet({ reader, target, options }: Load, file: OpenFile): Promise<Source> {
  const from = `read_parquet(${quoteText(file.path)})`;
  const fields = await reader.describe(`FROM ${from}`).catch((error: unknown) => {
    const detail = toColonnadeError(error).message.replaceAll(file.path, file.name);
    throw new ColonnadeError('22P04', `${file.name} is not a whole Parquet file`, { detail });
  });
  const names = nameColumns(
    file.name,
    fields.map(({ name }) => name),
    target,
    options,
  );
  const columns = fields.flatMap(({ name: heading, type }, position) => {
    const name = names[position];
    const spelled = quoteIdentifier(heading);
    return name === undefined ? [] : { name, type, spelled, sql: `CAST(${spelled} AS ${typeName(type)})` };
  });
  const [rows = 0] = await reader.summarize<number>(['count(*)'], from);
  return { file: file.name, from, rows, columns };
}
