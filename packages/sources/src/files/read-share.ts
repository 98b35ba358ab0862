// A node's share of a table of files.
import { TEXT } from '@colonnade/catalog';
import { ArrowImporter, type Batch, chunkOf, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import type { Environment } from '@colonnade/sql';
import pMap from 'p-map';
import { converted } from '../conversion.ts';
import { textOrNull } from '../readers/folder-columns.ts';
import { withTypes } from '../readers/read-files.ts';
import { refuseRounding } from '../readers/rounding.ts';
import { messagesOf } from '../readers/stream.ts';
import { replaceInputs, type Share, type ShareRows } from '../splits.ts';
import type { CachedFile } from './file-cache.ts';
import { type FileSplit, type FileTable, folderTexts, isParquet } from './file-table.ts';
import { type NodeReading, withOptionHints } from './node-reading.ts';
import { versionKey } from './parquet/footers.ts';
import { checkValues, pieceQuery, type SelectedPiece } from './parquet/piece-query.ts';
import { fillPiece } from './parquet/pieces.ts';
import { selectFrom } from './parquet/selection.ts';
import { agreementSql, withRepeated } from './repeated-columns.ts';
import { type FileStore, REQUESTS, type StoredFile } from './stores/store.ts';

export type FileShare = Share<FileTable, FileSplit>;

export async function readShare(
  node: NodeReading,
  store: FileStore,
  share: FileShare,
  signal: AbortSignal,
): Promise<ShareRows> {
  const { cache, footers, kernel } = node;
  const { table, splits, wanted = Number.POSITIVE_INFINITY } = share;
  const [pieces, whole, held] = [[] as SelectedPiece[], [] as StoredFile[], [] as CachedFile[]];
  let [rows, closed] = [0, false];
  const choose = async ({ file, start, end }: FileSplit): Promise<void> => {
    if (rows >= wanted) return;
    const folders = folderTexts(table, file.path);
    const footer = isParquet(table.options, file) ? await footers.of(store, file, signal) : undefined;
    const selection = footer && selectFrom(share, store.url + file.path, footer, folders);
    if (!footer || !selection) return void (start === 0 && whole.push(file));
    for (const rowGroup of footer.rowGroups.filter((group) => group.start >= start && group.start < end)) {
      if (closed || rows >= wanted || !selection.mayMatch(rowGroup)) continue;
      const cached = cache.hold(`${versionKey(store, file)} ${rowGroup.index}`);
      held.push(cached);
      pieces.push({ file, footer, rowGroup, cached, selection, folders });
      rows += rowGroup.rows;
    }
  };
  const close = (): void => {
    closed = true;
    cache.release(held.splice(0));
  };
  try {
    await pMap(splits, choose, { concurrency: REQUESTS });
    await pMap(pieces, (piece) => fillPiece(piece, piece.selection.leaves, { store, cache, signal }), {
      concurrency: REQUESTS,
    });
    const alike = [
      ...groupBy(pieces, ({ footer, selection }) => footer.schemaKey + JSON.stringify(selection.values)).values(),
    ];
    for (const some of alike) await checkValues(some, kernel, store.url, signal);
    async function* batches(): AsyncGenerator<Batch> {
      for (const file of whole) {
        if (rows >= wanted) return;
        for await (const batch of readWhole(node, store, share, file, signal)) {
          rows += batch.rows;
          yield batch;
          if (rows >= wanted) return;
        }
      }
    }
    return { queries: alike.map((some) => queryOf(some, share)), batches: batches(), close };
  } catch (error) {
    close();
    throw withOptionHints(error);
  }
}

function queryOf(pieces: readonly SelectedPiece[], share: FileShare): string {
  const { repeated = [] } = present(pieces[0]).selection;
  const query = pieceQuery(pieces, { ...share, columns: withRepeated(share, repeated) });
  if (repeated.length === 0) return query;
  const agreed = replaceInputs(agreementSql(share, repeated), () => `(${query})`);
  return `FROM (${agreed}) AS agreed(${share.columns.map((_, at) => `c${at}`)})`;
}

async function* readWhole(
  node: NodeReading,
  store: FileStore,
  share: FileShare,
  file: StoredFile,
  signal: AbortSignal,
): AsyncGenerator<Batch> {
  const { table, timeZone } = share;
  const whole = await node.beginLoad(store, table, table.options, signal);
  try {
    const { load } = whole;
    const folders = folderTexts(table, file.path);
    const read = await whole.read(file);
    const names = share.columns.map(({ id }) => table.columns.find((one) => one.id === id)?.name);
    const needed = { ...read, columns: read.columns.filter(({ name }) => names.includes(name)) };
    const source = present((await withTypes(load, [needed]))[0]);
    await refuseRounding(load, source);
    const repeated = share.columns.flatMap(({ id }, at) =>
      folders.has(id) && source.columns.some(({ name }) => name === names[at]) ? at : [],
    );
    const declared = withRepeated(share, repeated);
    // SQL cannot select no column, so a scan without any has a dummy.
    const columns = (declared.length > 0 ? declared : [{ id: 0 }]).map(({ id }, at) => {
      const own = source.columns.find(({ name }) => name === names[at]);
      const type = own && own.type.kind !== 'json' ? own.type : TEXT;
      return { name: `c${at}`, type, sql: own?.sql ?? textOrNull(folders.get(id) ?? null), spelled: '' };
    });
    const importer = new ArrowImporter(schemaHeader(columns));
    const [from, to] = [columns.map(({ type }) => type), declared.map(({ type }) => type)];
    const conversion = { from, to, kernel: node.kernel, environment: { timeZone } as Environment };
    const agreed = (batch: Batch): Iterable<Batch> | AsyncIterable<Batch> => {
      if (repeated.length === 0) return [batch];
      const inputs = [{ types: to, chunks: [{ chunk: chunkOf(batch, to), columns: [...to.keys()] }] }];
      const output = to.slice(0, share.columns.length);
      return node.kernel.run({ sql: agreementSql(share, repeated), inputs, output }, signal);
    };
    for await (const message of messagesOf(load, { fields: columns, sources: [{ ...source, columns }] }, () => {})) {
      if (!('rows' in message)) continue;
      try {
        importer.read(message.header, message.body);
        for await (const batch of converted(message as Batch, conversion, signal)) yield* agreed(batch);
      } catch (error) {
        if (!(error instanceof ColonnadeError) || signal.aborted) throw error;
        throw new ColonnadeError(error.code, `${source.file}: ${error.message}`, error);
      }
    }
  } catch (error) {
    throw withOptionHints(error);
  } finally {
    whole.close();
  }
}
