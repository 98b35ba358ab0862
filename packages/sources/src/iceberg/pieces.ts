import { BIGINT, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, groupBy, present } from '@colonnade/protocol';
import pMap from 'p-map';
import type { CachedFile } from '../files/file-cache.ts';
import type { NodeReading } from '../files/node-reading.ts';
import { type FooterField, ROW_NUMBER, type RowGroup, versionKey } from '../files/parquet/footers.ts';
import { checkValues, pieceQuery, type SelectedPiece } from '../files/parquet/piece-query.ts';
import { fillPiece } from '../files/parquet/pieces.ts';
import type { SelectedValue } from '../files/parquet/selection.ts';
import { type FileStore, REQUESTS } from '../files/stores/store.ts';
import type { ContentFile, IcebergTable } from './iceberg-table.ts';
import { pathIn, requireFile } from './locations.ts';
import { projectFields } from './projection.ts';
import type { IcebergField } from './schema.ts';

/** What deletes are matched by. It follows the fields of a row, under ids that no field has. */
export const ORIGIN = ['location', 'sequence', 'part', 'first_row', 'row_in_group'] as const;
const ORIGIN_VALUES: readonly SelectedValue[] = [
  ...[-1, -2, -3, -4].map((id) => ({ from: 'folder' as const, id })),
  { from: 'file', position: -1, sql: ROW_NUMBER, type: BIGINT },
];
const ORIGIN_TYPES: readonly SqlType[] = [{ kind: 'text' }, BIGINT, BIGINT, BIGINT, BIGINT];

/** The columns of a query: fields in the types that Iceberg has for them, and perhaps each row's origin. */
export interface Shape {
  readonly fields: readonly IcebergField[];
  readonly hasOrigin: boolean;
}

/** `positions` are those that the shape's fields have in the file. */
export type GroupTest = (group: RowGroup, stored: readonly FooterField[], positions: readonly number[]) => boolean;

/** The row groups that one scan holds on a node's disk. */
export class ScanPieces {
  readonly #node: NodeReading;
  readonly #store: FileStore;
  readonly #table: IcebergTable;
  readonly #signal: AbortSignal;
  readonly #held: CachedFile[] = [];
  #closed = false;

  constructor(node: NodeReading, store: FileStore, table: IcebergTable, signal: AbortSignal) {
    this.#node = node;
    this.#store = store;
    this.#table = table;
    this.#signal = signal;
  }

  async choose(content: ContentFile, { fields, hasOrigin }: Shape, isWanted: GroupTest): Promise<SelectedPiece[]> {
    const [store, { location, sequence, partition }] = [this.#store, content];
    const file = await requireFile(store, pathIn(store, location), this.#signal);
    const footer = await this.#node.footers.of(store, file, this.#signal);
    const { values, constants } = projectFields(this.#table, fields, content, footer);
    const positions = values.map((value) => (value.from === 'file' ? value.position : -1));
    const read = positions.flatMap((position) => footer.fields[position] ?? []);
    const selection = {
      values: [...values, ...(hasOrigin ? ORIGIN_VALUES : [])],
      leaves: [...new Set(read.flatMap(({ leaves }) => leaves))],
      splitsInt96: read.some(({ int96 }) => int96),
      mayMatch: (group: RowGroup) => isWanted(group, footer.fields, positions),
    };
    let rows = 0;
    const pieces = footer.rowGroups.flatMap((rowGroup) => {
      const origin = [location, sequence, partition, rows].map((value, at) => [-1 - at, String(value)] as const);
      rows += rowGroup.rows;
      if (this.#closed || !selection.mayMatch(rowGroup)) return [];
      const cached = this.#node.cache.hold(`${versionKey(store, file)} ${rowGroup.index}`);
      this.#held.push(cached);
      return { file, footer, rowGroup, cached, selection, folders: new Map([...constants, ...origin]) };
    });
    if (rows === content.rows) return pieces;
    throw new ColonnadeError('XX001', `${location} has ${rows} rows, and its manifest says ${content.rows}`);
  }

  /** Fetches the pieces, and gives a query of their rows. Its columns are c0, c1 and so on, and then the origin's. */
  async query(pieces: readonly SelectedPiece[], { fields, hasOrigin }: Shape): Promise<string> {
    const [{ cache, kernel }, store, signal] = [this.#node, this.#store, this.#signal];
    await pMap(pieces, (piece) => fillPiece(piece, piece.selection.leaves, { store, cache, signal }), {
      concurrency: REQUESTS,
    });
    const alike = [...groupBy(pieces, ({ footer, selection }) => footer.schemaKey + JSON.stringify(selection.values))];
    for (const [, some] of alike) await checkValues(some, kernel, store.url, signal);
    const types = [...fields.map(({ type }) => present(type)), ...(hasOrigin ? ORIGIN_TYPES : [])];
    const columns = types.map((type, id) => ({ id, type }));
    const names = [...fields.map((_, at) => `c${at}`), ...(hasOrigin ? ORIGIN : [])];
    const members = alike.map(([, some]) => `(${pieceQuery(some, { columns, timeZone: 'UTC' })})`);
    return `FROM (${members.join(' UNION ALL ')}) AS stored${names.length > 0 ? `(${names})` : ''}`;
  }

  close(): void {
    this.#closed = true;
    this.#node.cache.release(this.#held.splice(0));
  }
}
