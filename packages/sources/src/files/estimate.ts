// The size of a table of files, from the footers of a few.
import { isWhole, type TableStatistics } from '@colonnade/catalog';
import { type FileTable, folderTexts } from './file-table.ts';
import type { ParquetFooter } from './parquet/footers.ts';
import { fieldPositions } from './parquet/selection.ts';
import { type ChunkStatistics, holdsAlike } from './parquet/statistics.ts';
import type { StoredFile } from './stores/store.ts';

/** In a file that has no footer. */
const GUESSED_ROW_BYTES = 100;

export interface Sampled {
  readonly file: StoredFile;
  readonly footer: ParquetFooter;
}

type Summary = NonNullable<ReturnType<TableStatistics['columns']['get']>>;

const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

/** At most `count` items, evenly spread, with the first and the last. */
export function spread<Item>(items: readonly Item[], count: number): Item[] {
  if (items.length <= count) return [...items];
  return Array.from({ length: count }, (_, at) => items[Math.round((at * (items.length - 1)) / (count - 1))] as Item);
}

/**
 * Where a column ascends through its files, the edge between two row groups is a sample of two neighbouring rows. So a
 * column that refers to a key can be told from the key, on which the size of each join depends.
 */
function uniqueShare(byFile: readonly (readonly ChunkStatistics[])[]): number {
  const edges = byFile.flatMap((chunks) =>
    chunks.slice(1).map(({ range }, at) => [chunks[at]?.range?.[1], range?.[0]]),
  );
  if (edges.some(([before, after]) => before === undefined || after === undefined || before > after)) return 1;
  return (edges.filter(([before, after]) => before !== after).length + 1) / (edges.length + 1);
}

export function estimate(table: FileTable, files: readonly StoredFile[], sample: readonly Sampled[]): TableStatistics {
  const sampledRows = sum(sample.flatMap(({ footer }) => footer.rowGroups.map(({ rows }) => rows)));
  const rowBytes = sampledRows > 0 ? sum(sample.map(({ file }) => file.size)) / sampledRows : GUESSED_ROW_BYTES;
  const rows = Math.round(sum(files.map(({ size }) => size)) / rowBytes);
  const paths = new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf('/') + 1)));
  const folders = [...paths].map((path) => folderTexts(table, path));
  const positions = sample.map(({ file, footer }) => fieldPositions(table, file.path, footer));
  const columns = new Map<number, Summary>();
  for (const { id, type } of table.columns) {
    if (folders.some((texts) => texts.has(id))) {
      columns.set(id, { nulls: 0, distinct: new Set(folders.map((texts) => texts.get(id))).size });
      continue;
    }
    const byFile = sample.map(({ footer }, at) => {
      const position = positions[at]?.get(id) ?? -1;
      const field = footer.fields[position];
      return field && holdsAlike(field.type, type)
        ? footer.rowGroups.flatMap(({ statistics }) => statistics[position] ?? [])
        : [];
    });
    const chunks = byFile.flat();
    if (chunks.length === 0) continue;
    const nulls = (sum(chunks.map((chunk) => chunk.nulls ?? 0)) * rows) / sampledRows;
    const ends = isWhole(type)
      ? chunks
          .flatMap(({ range }) => range ?? [])
          .map(Number)
          .sort((a, b) => a - b)
      : [];
    const [min, max] = [ends[0], ends.at(-1)];
    // A writer counts a chunk's values where they are few enough for a dictionary.
    const counted = chunks.every(({ distinct }) => distinct)
      ? chunks.reduce((most, one) => Math.max(most, one.distinct ?? 0), 0)
      : rows;
    const distinct = Math.min(
      Math.ceil(rows * uniqueShare(byFile)),
      min === undefined || max === undefined ? counted : max - min + 1,
    );
    columns.set(id, { nulls, distinct, ...(min !== undefined && max !== undefined && { min, max }) });
  }
  return { rows, columns };
}
