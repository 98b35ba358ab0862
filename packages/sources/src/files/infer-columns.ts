// The columns that `load --create` would give a table, from some of its files.
import { NUMERIC, type Options } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError } from '@colonnade/protocol';
import pMap from 'p-map';
import { nameColumns } from '../readers/columns.ts';
import { folderColumns } from '../readers/folder-columns.ts';
import { withTypes } from '../readers/read-files.ts';
import type { Source } from '../readers/source.ts';
import { streamsOf } from '../readers/stream.ts';
import { spread } from './estimate.ts';
import { columnFolders, isParquet, pathOf } from './file-table.ts';
import { type NodeReading, withOptionHints } from './node-reading.ts';
import { type FileStore, REQUESTS, type StoredFile } from './stores/store.ts';

const MOST_FOOTERS = 100;
/** Of the files that must be read whole. */
const MOST_FILES = 10;
const MOST_FOLDERS = 1000;

const withoutRows = (file: string, fields: readonly Field[]): Source => ({
  file,
  relation: '',
  keep: 'true',
  rows: 0,
  columns: fields.map(({ name, type }) => ({ name, type, sql: '', spelled: '' })),
});

export async function inferColumns(
  node: NodeReading,
  store: FileStore,
  { options, files }: { readonly options: Options; readonly files: readonly StoredFile[] },
  signal: AbortSignal,
): Promise<Field[]> {
  if (files.length === 0)
    throw new ColonnadeError('58P01', `${store.url}${pathOf(options)} has no file to take the columns from`);
  const whole = await node.beginLoad(store, undefined, options, signal);
  const { load } = whole;
  const fromFooter = async (file: StoredFile): Promise<Source> => {
    const { fields } = await node.footers.of(store, file, signal);
    const names = nameColumns(
      file.path,
      fields.map(({ name }) => name),
      load,
    );
    const named = fields.map(({ type, wide }, at) => ({ name: names[at] ?? '', type: wide ? NUMERIC : type }));
    return withoutRows(file.path, named);
  };
  try {
    const parquet = spread(
      files.filter((file) => isParquet(options, file)),
      MOST_FOOTERS,
    );
    const others: Source[] = [];
    for (const file of spread(
      files.filter((one) => !isParquet(options, one)),
      MOST_FILES,
    ))
      others.push(await whole.read(file));
    const sources = [
      ...(await pMap(parquet, fromFooter, { concurrency: REQUESTS })),
      ...(await withTypes(load, others)),
    ];
    const paths = [...new Set(files.map(({ path }) => [...columnFolders(options, path), 'file'].join('/')))];
    const bare = spread(paths, MOST_FOLDERS).map((path) => withoutRows(path, []));
    const fieldsOf = (some: readonly Source[]): readonly Field[] => streamsOf(load, some)[0]?.fields ?? [];
    const [own, inFolders] = [fieldsOf(sources), fieldsOf(await withTypes(load, bare, folderColumns(load, bare)))];
    return [...own, ...inFolders.filter(({ name }) => !own.some((field) => field.name === name))];
  } catch (error) {
    throw withOptionHints(error);
  } finally {
    whole.close();
  }
}
