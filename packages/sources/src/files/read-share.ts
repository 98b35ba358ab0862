// A node's share of a table of files.
import type { Batch, Input } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { replaceInputs, type ShareRows } from '../splits.ts';
import { type FileShare, type FileSplit, folderTexts, isParquet } from './file-table.ts';
import { type ShareReading, withOptionHints } from './node-reading.ts';
import { pieceQuery, type SelectedPiece } from './parquet/piece-query.ts';
import { selectFrom } from './parquet/selection.ts';
import { type ChosenPiece, inWaves, piecesOf } from './parquet/waves.ts';
import { readWhole } from './read-whole.ts';
import { agreementSql, withRepeated } from './repeated-columns.ts';
import type { StoredFile } from './stores/store.ts';

export async function readShare(reading: ShareReading, share: FileShare): Promise<ShareRows> {
  const { node, store, signal } = reading;
  const { table, splits, wanted = Number.POSITIVE_INFINITY } = share;
  const whole: StoredFile[] = [];
  const examine = async (file: StoredFile): Promise<ChosenPiece[] | undefined> => {
    const folders = folderTexts(table, file.path);
    const footer = isParquet(table.options, file) ? await node.footers.of(store, file, signal) : undefined;
    const selection = footer && selectFrom(share, store.url + file.path, footer, folders);
    if (!footer || !selection) return undefined;
    return footer.rowGroups.map((rowGroup) => ({ file, footer, rowGroup, selection, folders }));
  };
  // The splits of one file come together.
  let latest: { readonly path: string; readonly pieces: ReturnType<typeof examine> } | undefined;
  const choose = async ({ file, start, end }: FileSplit): Promise<ChosenPiece[]> => {
    if (latest?.path !== file.path) latest = { path: file.path, pieces: examine(file) };
    const pieces = await latest.pieces;
    if (!pieces && start === 0) whole.push(file);
    return (pieces ?? []).filter(
      ({ rowGroup, selection }) => rowGroup.start >= start && rowGroup.start < end && selection.mayMatch(rowGroup),
    );
  };
  let rows = 0;
  const isEnough = ({ rowGroup }: ChosenPiece): boolean => {
    rows += rowGroup.rows;
    return rows >= wanted;
  };
  let input: Input | undefined;
  const parquet = await inWaves(reading, piecesOf(splits, choose, isEnough), async (pieces, wave, isOnly) => {
    const alike = await wave.fetch(pieces);
    const isPlain = share.columns.length > 0 && pieces.every(({ selection }) => !selection.repeated?.length);
    if (isOnly && isPlain && whole.length === 0 && share.wanted === undefined)
      input = await node.decoded.input(alike.flat(), share, signal);
    return input ? [] : alike.map((some) => queryOf(some, share));
  }).catch((error: unknown) => Promise.reject(withOptionHints(error)));
  async function* rest(): AsyncGenerator<Batch | string> {
    try {
      yield* parquet.rest ?? [];
      for (const file of whole) {
        if (rows >= wanted) return;
        for await (const batch of readWhole(reading, share, file)) {
          rows += batch.rows;
          yield batch;
          if (rows >= wanted) return;
        }
      }
    } catch (error) {
      throw withOptionHints(error);
    }
  }
  return parquet.rest || whole.length > 0 ? { ...parquet, rest: rest() } : { ...parquet, input };
}

function queryOf(pieces: readonly SelectedPiece[], share: FileShare): string {
  const { repeated = [] } = present(pieces[0]).selection;
  const query = pieceQuery(pieces, { ...share, columns: withRepeated(share, repeated) });
  if (repeated.length === 0) return query;
  const agreed = replaceInputs(agreementSql(share, repeated), () => `(${query})`);
  return `FROM (${agreed}) AS agreed(${share.columns.map((_, at) => `c${at}`)})`;
}
