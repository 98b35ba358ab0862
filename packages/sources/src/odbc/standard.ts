// Any other system, by ODBC's own catalog and standard SQL.
import {
  BIGINT,
  BOOLEAN,
  BYTEA,
  DATE,
  DOUBLE,
  INTEGER,
  NUMERIC,
  REAL,
  SMALLINT,
  type SqlType,
  TEXT,
  TIME,
  TIMESTAMP,
  UUID,
} from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import { isExact, isFloat } from '@colonnade/sql';
import { type Engine, plainText } from './engine.ts';

// The codes of sql.h and sqlext.h.
const DECIMALS = [2, 3];
const BOUNDED_WIDE_TEXTS = [-8, -9];
const TYPES: readonly (readonly [readonly number[], SqlType])[] = [
  [[1, 12, -1, -8, -9, -10], TEXT],
  [[5, -6], SMALLINT],
  [[4], INTEGER],
  [[-5], BIGINT],
  [[7], REAL],
  [[6, 8], DOUBLE],
  [[-7], BOOLEAN],
  [[-2, -3, -4], BYTEA],
  [[91], DATE],
  [[92], TIME],
  [[93], TIMESTAMP],
  [[-11], UUID],
];
/** A driver may give such a time in a zone of its own choice, and not say which. */
const ZONED = /time.*(tz|zone)/i;

const LONGEST_NUMBER = 100;

function typeOf(code: number, native: string): SqlType | undefined {
  // For a number with no declared scale, a driver makes one up.
  if (DECIMALS.includes(code)) return NUMERIC;
  return ZONED.test(native) ? undefined : TYPES.find(([codes]) => codes.includes(code))?.[1];
}

export const STANDARD: Engine = {
  name: 'standard',
  setup: undefined,
  quote: (name) => `"${name.replaceAll('"', '""')}"`,
  isNull: (sql) => `(${sql} IS NULL)`,
  async columns(connection, { schema, name = '%' }, signal) {
    const { rows } = await connection.ask({ kind: 'columns', schema, table: name }, signal);
    // The names are taken as patterns.
    return rows
      .filter(([, own]) => own === schema)
      .map(([, , table, name, code, native]) => {
        const nativeType = String(native);
        return { table: String(table), name: String(name), nativeType, type: typeOf(Number(code), nativeType) };
      });
  },
  selected(sql, { type = TEXT, nativeType }) {
    if (isFloat(type)) return `${sql} * 1E0`;
    if (ZONED.test(nativeType)) return `CAST(${sql} AS VARCHAR(100))`;
    // SQL Server prints money with only two of its four decimals.
    const number = /money/i.test(nativeType) ? `CAST(${sql} AS DECIMAL(38, 4))` : sql;
    return isExact(type) ? `CAST(${number} AS VARCHAR(${LONGEST_NUMBER}))` : sql;
  },
  text(cell, { name, type = TEXT }, described) {
    if (typeof cell !== 'string') return plainText(cell);
    // A driver that counts characters has no room for those that take two units.
    const mayBeCut = isExact(type)
      ? cell.length >= LONGEST_NUMBER
      : described !== undefined &&
        BOUNDED_WIDE_TEXTS.includes(described.dataType) &&
        described.columnSize > 0 &&
        cell.length >= described.columnSize - 1 &&
        /[\ud800-\udfff]/.test(cell);
    if (mayBeCut) throw unsupported(`column "${name}": a value that its ODBC driver may have cut short`);
    return cell;
  },
};
