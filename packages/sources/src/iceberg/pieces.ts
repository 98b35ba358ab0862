import { BIGINT, type SqlType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { ShareReading } from '../files/node-reading.ts';
import { type FooterField, ROW_NUMBER, type RowGroup } from '../files/parquet/footers.ts';
import { pieceQuery } from '../files/parquet/piece-query.ts';
import type { SelectedValue } from '../files/parquet/selection.ts';
import type { ChosenPiece, Wave } from '../files/parquet/waves.ts';
import type { StoredFile } from '../files/stores/store.ts';
import type { ContentFile, IcebergTable } from './iceberg-table.ts';
import { pathIn, requireFile } from './locations.ts';
import { projectFields } from './projection.ts';
import type { IcebergField } from './schema.ts';

/** What deletes are matched by. It follows the fields of a row, under ids that no field has. */
const ORIGIN = ['location', 'sequence', 'part', 'first_row', 'row_in_group'] as const;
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

/** Finds the row groups of a table's files, for one scan. */
export class ScanFiles {
  readonly #reading: ShareReading;
  readonly #table: IcebergTable;
  /** By location. A file may have many splits, and its deletes may apply to many waves. */
  readonly #found = new Map<string, Promise<StoredFile>>();

  constructor(reading: ShareReading, table: IcebergTable) {
    this.#reading = reading;
    this.#table = table;
  }

  async choose(content: ContentFile, { fields, hasOrigin }: Shape, isWanted: GroupTest): Promise<ChosenPiece[]> {
    const [{ node, store, signal }, { location, sequence, partition }] = [this.#reading, content];
    const finding = this.#found.get(location) ?? requireFile(store, pathIn(store, location), signal);
    this.#found.set(location, finding);
    const file = await finding;
    const footer = await node.footers.of(store, file, signal);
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
      if (!selection.mayMatch(rowGroup)) return [];
      return { file, footer, rowGroup, selection, folders: new Map([...constants, ...origin]) };
    });
    if (rows === content.rows) return pieces;
    throw new ColonnadeError('XX001', `${location} has ${rows} rows, and its manifest says ${content.rows}`);
  }
}

/** Fetches the pieces, and gives a query of their rows. Its columns are c0, c1 and so on, and then the origin's. */
export async function storedRows(
  pieces: readonly ChosenPiece[],
  { fields, hasOrigin }: Shape,
  wave: Wave,
): Promise<string> {
  const types = [...fields.map(({ type }) => present(type)), ...(hasOrigin ? ORIGIN_TYPES : [])];
  const columns = types.map((type, id) => ({ id, type }));
  const names = [...fields.map((_, at) => `c${at}`), ...(hasOrigin ? ORIGIN : [])];
  const members = (await wave.fetch(pieces)).map((alike) => `(${pieceQuery(alike, { columns, timeZone: 'UTC' })})`);
  return `FROM (${members.join(' UNION ALL ')}) AS stored${names.length > 0 ? `(${names})` : ''}`;
}
