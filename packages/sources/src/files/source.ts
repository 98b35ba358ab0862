import type { Bound, ForeignTable, Options } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { unsupported } from '@colonnade/protocol';
import type { Export, ExportRequest } from '../exports.ts';
import type { ServerSource, Visit } from '../source.ts';
import type { Division } from '../splits.ts';
import { estimate, type Sampled, spread } from './estimate.ts';
import { beginExport } from './export/commit.ts';
import { type FileSplit, type FileTable, isParquet } from './file-table.ts';
import { inferColumns } from './infer-columns.ts';
import { Listings, pathTest } from './listings.ts';
import { type NodeReading, withOptionHints } from './node-reading.ts';
import { rangesOf, rowGroupRanges } from './parquet/ranges.ts';
import type { FileStore, StoredFile } from './stores/store.ts';

const SAMPLED_FOOTERS = 4;

/** The files of a server, as the coordinator of one statement sees them. */
export class FileSource implements ServerSource {
  readonly #node: NodeReading;
  readonly #store: FileStore;
  readonly #visit: Visit;
  readonly #listings: Listings;

  constructor(node: NodeReading, store: FileStore, visit: Visit) {
    this.#node = node;
    this.#store = store;
    this.#visit = visit;
    this.#listings = new Listings(store);
  }

  async divide(
    foreign: ForeignTable,
    bounds: readonly Bound[],
    signal: AbortSignal,
  ): Promise<Division<FileTable, FileSplit>> {
    const { name, options } = foreign;
    const columns = [...this.#visit.locate(foreign).columns].map(([id, column]) => ({
      id,
      ...column,
      notNull: false as const,
    }));
    const table = { name, options, columns };
    const files = await this.#listings.filesOf(
      options,
      pathTest(table, bounds, this.#visit.environment.timeZone),
      signal,
    );
    const sampled = spread(
      files.filter((file) => isParquet(options, file)),
      SAMPLED_FOOTERS,
    );
    const sample = await Promise.all(
      sampled.map(async (file) => ({ file, footer: await this.#node.footers.of(this.#store, file, signal) })),
    );
    try {
      return {
        table,
        splits: files.flatMap((file) => splitsOf(options, file, sample)),
        statistics: estimate(table, files, sample),
      };
    } catch (error) {
      throw withOptionHints(error);
    }
  }

  async infer(options: Options, signal: AbortSignal): Promise<Field[]> {
    const files = await this.#listings.filesOf(options, undefined, signal);
    return inferColumns(this.#node, this.#store, { options, files }, signal);
  }

  beginExport(request: ExportRequest, signal: AbortSignal): Promise<Export> {
    return beginExport(this.#store, request, signal);
  }

  async list(): Promise<never> {
    throw unsupported('IMPORT FOREIGN SCHEMA from files', {
      hint: 'CREATE FOREIGN TABLE with no columns infers them.',
    });
  }

  close(): void {}
}

function splitsOf(options: Options, file: StoredFile, sample: readonly Sampled[]): FileSplit[] {
  const footer = sample.find((one) => one.file === file)?.footer;
  const ranges = footer
    ? rowGroupRanges(file.path, file.size, footer.rowGroups)
    : rangesOf(file.path, file.size, isParquet(options, file) ? undefined : 1);
  return ranges.map((range) => ({ ...range, file }));
}
