// MariaDB and MySQL.
import { isUtf8 } from 'node:buffer';
import {
  BIGINT,
  BYTEA,
  DATE,
  DOUBLE,
  INTEGER,
  REAL,
  SMALLINT,
  type SqlType,
  TEXT,
  TIME,
  TIMESTAMP,
  TIMESTAMPTZ,
} from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import { isFloat } from '@colonnade/sql';
import { decimalType, type Engine, plainText } from './engine.ts';

/** Fails on any other system. */
export const MYSQL_PROBE = 'SELECT @@version_comment, @@sql_auto_is_null';

const TYPES: readonly (readonly [RegExp, SqlType])[] = [
  [/^bigint.* unsigned/, decimalType(20, 0)],
  [/^(bigint|int.* unsigned)/, BIGINT],
  [/^(int\b|mediumint|smallint.* unsigned)/, INTEGER],
  [/^(tinyint|smallint|bit\(1\))/, SMALLINT],
  [/^float/, REAL],
  [/^double/, DOUBLE],
  [/^datetime/, TIMESTAMP],
  [/^timestamp/, TIMESTAMPTZ],
  [/^date/, DATE],
  [/^time/, TIME],
  [/^((var)?char|\w*text|enum|set|json)/, TEXT],
  [/^((var)?binary|\w*blob|bit)/, BYTEA],
  // These are bytes too, and no text.
  [/^(geom|vector|(multi)?(point|linestring|polygon))/, BYTEA],
];

function typeOf(native: string): SqlType | undefined {
  const [, precision, scale] = /^decimal\((\d+),(\d+)\)/.exec(native) ?? [];
  return precision ? decimalType(Number(precision), Number(scale)) : TYPES.find(([name]) => name.test(native))?.[1];
}

/** No setting of the server changes what these mean. */
const literal = (text: string): string => `CONVERT(X'${Buffer.from(text).toString('hex')}' USING utf8mb4)`;
const utf8 = (sql: string): string => `CAST(CONVERT(${sql} USING utf8mb4) AS BINARY)`;

function decoded(cell: unknown): string {
  const bytes = Buffer.from(cell as ArrayBuffer);
  if (isUtf8(bytes)) return bytes.toString();
  throw new ColonnadeError('22021', 'invalid byte sequence for encoding "UTF8"');
}

export const MYSQL: Engine = {
  name: 'mysql',
  setup: "SET time_zone = '+00:00', sql_mode = '', sql_select_limit = 18446744073709551615",
  quote: (name) => `\`${name.replaceAll('`', '``')}\``,
  // IS NULL may also be true of a zero date, or of the last row that was inserted.
  isNull: (sql) => `(${sql} <=> NULL)`,
  async columns(connection, { schema, name }, signal) {
    const sql = `SELECT ${['table_name', 'column_name', 'column_type'].map(utf8)}
FROM information_schema.columns WHERE table_schema = ${literal(schema)}${name ? ` AND table_name = ${literal(name)}` : ''}
ORDER BY table_name, ordinal_position LIMIT 18446744073709551615`;
    const { rows } = await connection.ask({ kind: 'query', sql }, signal);
    return rows.map(([table, name, native]) => {
      const nativeType = decoded(native);
      return { table: decoded(table), name: decoded(name), nativeType, type: typeOf(nativeType) };
    });
  },
  selected(sql, { type = TEXT, nativeType }) {
    if (type.kind === 'text') return utf8(sql);
    if (type.kind === 'bytea') return `CAST(${sql} AS BINARY)`;
    if (isFloat(type)) return `${sql} * 1E0`;
    return `CAST(${sql}${nativeType.startsWith('bit') ? ' + 0' : ''} AS CHAR(100))`;
  },
  text: (cell, { type = TEXT }) => (type.kind === 'text' ? decoded(cell) : plainText(cell)),
};
