// Random writes and changes of definition for a PostgreSQL, made from what its catalog has. Some fail, and that is all one.
import type { Choices } from '../fuzz/choices.ts';
import type { Reached } from './servers.ts';

/** With the SQL for a value, from the integer `n`. */
const TYPES: Record<string, string> = {
  integer: 'n',
  bigint: 'n * 1000000007::bigint',
  text: "CASE WHEN n % 9 = 0 THEN (SELECT string_agg(md5((n + k)::text), '') FROM generate_series(1, 200) k) ELSE n::text END",
  'character varying(8)': '(n % 1000)::text',
  'numeric(8,2)': "CASE WHEN n % 97 = 0 THEN 'NaN' ELSE n % 1000 + 0.25 END",
  date: "DATE '2024-01-01' + n % 1000",
  'integer[]': 'ARRAY[n, 1]',
  'one.mood': '(enum_range(NULL::one.mood))[1 + n % cardinality(enum_range(NULL::one.mood))]',
};
const COLUMNS = ['a', 'b', 'c', 'd', 'e'];
const TABLES = ['t', 'u', 'v', 'w'];
export const SCHEMAS = ['one', 'two'];

export const START = `CREATE SCHEMA one; CREATE SCHEMA two; CREATE TYPE one.mood AS ENUM ('l0', 'l1');
  CREATE TABLE one.t (id int PRIMARY KEY, a int, b int, c one.mood); CREATE TABLE one.u (id int PRIMARY KEY, a text, b numeric(8,2));
  CREATE TABLE two.v (id int, a int, b varchar(8)); ALTER TABLE two.v REPLICA IDENTITY FULL;
  CREATE TABLE two.w (id int PRIMARY KEY, a int) PARTITION BY RANGE (id); CREATE TABLE two.rest PARTITION OF two.w FOR VALUES FROM (0) TO (20)`;

interface Table {
  name: string;
  partitioned: boolean;
  columns: [name: string, type: string][];
}

export async function tablesIn(publisher: Reached): Promise<Table[]> {
  const lines = await publisher.lines(`
    SELECT json_build_object('name', oid::regclass, 'partitioned', relkind = 'p', 'columns', ARRAY(
      SELECT json_build_array(attname, format_type(atttypid, atttypmod)) FROM pg_attribute
      WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attname <> 'id' ORDER BY attnum))
    FROM pg_class c WHERE relnamespace::regnamespace::text IN ('one', 'two') AND relkind IN ('r', 'p') AND NOT relispartition
    ORDER BY oid`);
  return lines.map((line) => JSON.parse(line));
}

const sample = (type: string, n: string) => `(${TYPES[type]!.replaceAll(/\bn\b/g, `(${n})`)})`;

export function randomWrite(random: Choices, tables: Table[]): string {
  const { name, columns } = random.of(tables);
  const [low, salt] = [random.between(0, 45), random.between(0, 999)];
  const high = low + random.between(0, 4);
  const some = columns.filter(() => random.chance(0.7));
  const values = some.map(([, type]) => sample(type, `id + ${salt}`));
  const where = `WHERE id BETWEEN ${low} AND ${high}`;
  const sets = [
    ...some.map(([column], at) => `${column} = ${values[at]}`),
    `id = ${random.chance(0.2) ? '49 - id' : 'id'}`,
  ];
  const insert = `INSERT INTO ${name} (${['id', ...some.map(([column]) => column)]})
    SELECT ${['id', ...values]} FROM generate_series(${low}, ${high}) id ON CONFLICT DO NOTHING`;
  return [insert, `UPDATE ${name} SET ${sets} ${where}`, `DELETE FROM ${name} ${where}`][random.index([4, 4, 1])]!;
}

export function randomDefinition(random: Choices, tables: Table[]): string {
  const { name, columns, partitioned } = random.of(tables);
  const [column, own] = random.of(columns.length > 0 ? columns : [['none', 'integer']]);
  const [other] = random.of(columns.length > 0 ? columns : [['none']]);
  const fresh = random.of([...COLUMNS.filter((free) => !columns.some(([taken]) => taken === free)), 'f']);
  const type = random.of(Object.keys(TYPES));
  const [n, tenth] = [random.between(1, 99), random.between(2, 4)];
  const alter = `ALTER TABLE ${name}`;
  const table = `${random.of(SCHEMAS)}.${random.of(TABLES)}`;
  const constant = type === 'one.mood' ? "'l0'" : type === 'text' ? `'${n}'` : sample(type, `${n}`);
  const part = `two.part${tenth}`;
  const bounds = `FOR VALUES FROM (${tenth * 10}) TO (${tenth * 10 + 10})`;
  const ofPartitions = [
    `CREATE TABLE ${part} PARTITION OF ${name} ${bounds}`,
    `DROP TABLE ${part}`,
    `CREATE TABLE ${part} (LIKE ${name}); INSERT INTO ${part} (id) VALUES (${tenth * 10}); ${alter} ATTACH PARTITION ${part} ${bounds}`,
    `TRUNCATE ${part}`,
  ];
  return random.of([
    `${alter} ADD ${fresh} ${type}`,
    `${alter} ADD ${fresh} ${type} DEFAULT ${constant}`,
    `${alter} ADD ${fresh} ${type} DEFAULT ${constant}; ${alter} ALTER ${fresh} DROP DEFAULT`,
    `${alter} ADD ${fresh} integer DEFAULT random() * 1000`,
    `${alter} DROP ${column}`,
    `${alter} DROP ${column}; ${alter} ADD ${column} ${own}`,
    `${alter} RENAME ${column} TO ${fresh}`,
    `${alter} RENAME ${column} TO z; ${alter} RENAME ${other} TO ${column}; ${alter} RENAME z TO ${other}`,
    `${alter} ALTER ${column} DROP DEFAULT, ALTER ${column} TYPE text`,
    `${alter} ALTER ${column} DROP DEFAULT, ALTER ${column} TYPE ${random.of([own, type === 'text' ? own : type].map((to) => `${to} USING ${to === 'text' ? `id || 'x'` : sample(to, `id + ${n}`)}`))}`,
    `${alter} ALTER ${column} ${random.of(['SET', 'DROP'])} NOT NULL`,
    `${alter} ${random.of([`ADD CONSTRAINT k${tenth} UNIQUE (id, ${column})`, `DROP CONSTRAINT k${tenth}`])}`,
    `${alter} RENAME TO ${random.of([...TABLES, 'x'])}`,
    `${alter} SET SCHEMA ${random.of(SCHEMAS)}`,
    `CREATE TABLE ${table} AS SELECT id, ${sample(type, 'id')}::${type} AS a FROM generate_series(1, 9) id; ALTER TABLE ${table} ADD PRIMARY KEY (id)`,
    partitioned
      ? `TRUNCATE ${name}`
      : `DROP TABLE ${name}${tables.length > 4 ? '' : `; CREATE TABLE ${name} (b ${type}, id int PRIMARY KEY)`}`,
    `TRUNCATE ${name}`,
    `ALTER TYPE one.mood ADD VALUE 'l${n}' BEFORE 'l0'`,
    `ALTER TYPE one.mood RENAME VALUE 'l0' TO 'z'; ALTER TYPE one.mood RENAME VALUE 'l1' TO 'l0'; ALTER TYPE one.mood RENAME VALUE 'z' TO 'l1'`,
    ...(partitioned ? [...ofPartitions, ...ofPartitions] : []),
  ]);
}
