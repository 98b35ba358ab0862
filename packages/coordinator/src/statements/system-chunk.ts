// From a system table's rows to the columns that a query scans.
import type { SqlType, Value } from '@colonnade/catalog';
import { Chunk, type Column, chunkOfValues } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { catalogShape } from '@colonnade/sql';
import { remembered, rememberedUntilWrite } from '../names/remembered.ts';
import type { StatementContext, SystemRelation } from '../session/contexts.ts';
import type { Cell, SystemRow, SystemTable } from './system-table.ts';

type Table = SystemTable & SystemRelation;
type Declared = SystemRelation['columns'][number];

export async function systemChunk(context: StatementContext, table: Table, sources: readonly number[]): Promise<Chunk> {
  const { key, changing, columns, system = [] } = table;
  const list = async (): Promise<readonly SystemRow[]> => checked(table, await table.rows(context));
  const rows = changing
    ? remembered(context, key, () => checked(table, table.rows(context) as SystemRow[]))
    : await list();
  const made = sources.map((source) => {
    const column = present(columns[source] ?? system[source - columns.length]);
    const make = (): Column =>
      columnOf(column, rows, source < columns.length ? cellIn(context, column) : systemCell(context, table, column));
    if (!changing) return make();
    return (changing.includes(column.name) ? rememberedUntilWrite : remembered)(context, `${key}.${column.name}`, make);
  });
  return new Chunk(rows.length, made);
}

function checked({ key, columns }: Table, rows: readonly SystemRow[]): readonly SystemRow[] {
  const names = Object.keys({ ...rows[0], ...rows.at(-1) });
  const stray = names.find((name) => !columns.some((column) => column.name === name));
  if (stray) throw new Error(`${key} has no column ${stray}`);
  return rows;
}

function cellIn(context: StatementContext, { name, type, notNull }: Declared): (row: SystemRow) => Cell {
  const absent = notNull ? zeroOf(type) : null;
  return (row) => {
    const cell = row[name];
    return (typeof cell === 'function' ? cell(context) : cell) ?? absent;
  };
}

/** Tools take a new `xmin` to mean that a row may have changed, which any change of the catalog does. */
function systemCell({ authority }: StatementContext, { schema, name }: Table, column: Declared): () => Cell {
  const value = column.name === 'xmin' ? authority.catalogVersion % 2 ** 31 : catalogShape(name, schema)?.oid;
  return () => value;
}

function zeroOf({ kind }: SqlType): Cell {
  if (kind === 'array') return [];
  return kind === 'boolean' ? false : kind === 'text' ? '' : 0;
}

function columnOf({ type }: Declared, rows: readonly SystemRow[], cellOf: (row: SystemRow) => Cell): Column {
  const { kind } = type.kind === 'array' ? type.element : type;
  const isFloat = kind === 'real' || kind === 'double';
  const exact = (value: Value | undefined): Value =>
    typeof value === 'number' && !isFloat ? BigInt(value) : (value ?? null);
  const cells = rows.map(cellOf).map((cell) => [typeof cell === 'object' && cell ? cell.map(exact) : exact(cell)]);
  return present(chunkOfValues([type], cells).columns[0]);
}
