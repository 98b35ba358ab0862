import { expect, test } from 'vitest';
import { isChdb } from '../../support/clickhouse.ts';
import { failure, lines, quoteValue } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

const POSTGRES_VALUES = {
  boolean: ['true', 'false'],
  smallint: ['-32768'],
  bigint: ['9223372036854775807'],
  real: ['1.1', '-Infinity'],
  'double precision': ['NaN', '1e-300'],
  'numeric(38,10)': ['-9999999999999999999999999999.9999999999', '0', '0.0000000001'],
  'numeric(5,2)': ['100.00', '-0.01'],
  numeric: ['1e40', '0.000000000000000000000000000000000000000001', '-1234567890123456789012345678.901234', '0'],
  'char(3)': ['a'],
  'varchar(2)': ['é '],
  bytea: ['\\x00ff'],
  date: ['0044-03-15 BC', 'infinity', '-infinity'],
  'time(3)': ['24:00:00', '01:02:03.456'],
  timestamp: ['1969-12-31 23:59:59.999999', '-infinity'],
  timestamptz: ['2020-06-01 12:00:00+09'],
  interval: ['-1 year 2 days -00:00:00.000001'],
  uuid: ['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'],
  json: ['{"b": 1,  "a": [2]}'],
  jsonb: ['{"b": 1,  "a": [2]}'],
  'jsonb[]': ['{"{\\"a\\": 1.0}",NULL,"null"}'],
  jsonpath: ['$.a[*] ? (@ > 1)'],
  'integer[]': ['{1,NULL,3}', '{}'],
  'char(2)[]': ['{a}'],
  'numeric[]': ['{1.5}', '{NaN,Infinity,-Infinity}'],
  oid: ['4294967295'],
  name: ['pg_class'],
  inet: ['10.1.2.3', '10.0.0.0/8'],
  point: ['(1,2)'],
  mood: ['glad'],
  positive: ['5'],
  bpchar: ['a  ', 'a'],
  'bpchar[]': ['{"a "}'],
  cidr: ['10.0.0.0/8', '::/0'],
  macaddr: ['08:00:2b:01:02:03'],
  money: ['-1234.56'],
  'timetz(3)': ['24:00:00-15:59', '01:02:03.456+05:30'],
  int4range: ['[1,5)', 'empty', '(,)'],
  numrange: ['(-1.5,NaN]', '[-Infinity,)'],
  daterange: ['[-infinity,2020-02-29)'],
  'tstzrange[]': ['{"[2020-06-01 12:00+09,infinity]",NULL}'],
};

export function typeTests(sources: Sources) {
  const typesOf = (table: string) =>
    lines(
      sources.db,
      `SELECT type FROM sys.columns WHERE table_id = (SELECT id FROM sys.tables WHERE name = '${table}') ORDER BY number`,
    );

  test("PostgreSQL's values come as it prints them, and a type that we lack is named", async () => {
    const columns = Object.entries(POSTGRES_VALUES);
    await sources.pg.query(`CREATE TYPE mood AS ENUM ('glad'); CREATE DOMAIN positive AS int CHECK (VALUE > 0);
      CREATE TABLE samples (id int, ${columns.map(([type], at) => `c${at} ${type}`)})`);
    for (const row of [0, 1, 2, 3, 4]) {
      const values = columns.map(([, its]) => its[row] ?? null);
      await sources.pg.query(`INSERT INTO samples VALUES (${row}, ${values.map((_, at) => `$${at + 1}`)})`, values);
    }
    const notices = await sources.import('pg', 'samples');
    expect(notices).toEqual([
      'enum "mood" has been created in schema "pg"',
      ...Array(2).fill(expect.stringMatching(/of table "samples" has type bpchar/)),
    ]);
    const { rows } = await sources.pg.query({ text: 'SELECT * FROM samples ORDER BY id', rowMode: 'array' });
    const expected = rows.map((row) => row.map((value) => value ?? '').join('|'));
    expect(await lines(sources.db, 'SELECT * FROM pg.samples ORDER BY id')).toEqual(expected);
    // Read as they are, and not as text that PostgreSQL has made.
    await sources.db.execute('CREATE TABLE copied AS SELECT * FROM pg.samples');
    expect(await lines(sources.db, 'SELECT * FROM copied ORDER BY id')).toEqual(expected);
  });

  test('a column that is declared as text has the text that PostgreSQL prints, as in postgres_fdw', async () => {
    await sources.pg.query(`CREATE TABLE printed AS
      SELECT 'a'::char(3) AS a, 'b'::char(3) AS b, true AS c, false AS d, '::1'::inet AS e, NULL::boolean AS f`);
    await sources.db.execute(
      'CREATE FOREIGN TABLE printed (a text, b varchar(2), c text, d char(1), e text, f text) SERVER pg',
    );
    expect(await lines(sources.db, 'SELECT *, f IS NULL FROM printed')).toEqual(['a  |b |t|f|::1||t']);
  });

  test('an array keeps its shape', async () => {
    await sources.pg.query(`CREATE TABLE shapes AS
      SELECT '{{1},{NULL}}'::int[] AS a, '[0:0]={"[1]"}'::jsonb[] AS b, '{{t,f}}'::boolean[] AS c, '{{1.5}}'::numeric[] AS d`);
    await sources.db.execute('CREATE FOREIGN TABLE shapes (a bigint[], b jsonb[], c boolean[], d numeric[]) SERVER pg');
    const text = "SELECT a, b, c, d, b[0], c[1][2], a = '{{1},{NULL}}' FROM shapes";
    const { rows } = await sources.pg.query({ text, rowMode: 'array' });
    expect(await lines(sources.db, text)).toEqual(rows.map((row) => row.join('|')));
  });

  test.for([
    ["'NaN'::numeric", 'numeric(5,2)', '0A000'],
    ['1.00000000000000000000000000000000000001', 'numeric', '22003'],
    ["'a '::bpchar", 'bpchar', '0A000'],
    ["'a'::char(2)", 'bpchar', '0A000'],
    [`'{"a "}'::text[]`, 'bpchar[]', '0A000'],
    ["'long'::text", 'varchar(2)', '22001'],
    ['1.5', 'integer', '22P02'],
    ['3000000000', 'integer', '22003'],
  ])('%s as %s is an error, not another value', async ([value, type, code]) => {
    await sources.pg.query(`DROP TABLE IF EXISTS odd; CREATE TABLE odd AS SELECT ${value} AS v`);
    await sources.db.execute('DROP FOREIGN TABLE IF EXISTS odd');
    await sources.db.execute(`CREATE FOREIGN TABLE odd (v ${type}) SERVER pg`);
    expect(await failure(sources.db, 'CREATE TABLE never AS SELECT * FROM odd')).toMatch(
      new RegExp(`^${code} server "pg"`),
    );
  });

  test("ClickHouse's types are imported, and one that we lack is named", async () => {
    await sources.clickHouse.query(`CREATE TABLE kinds_of (a UInt8, b Int32, c UInt64, d Float32, e Decimal(20, 4), f FixedString(3),
      g Enum8('z' = 1, 'a' = 2), h UUID, i Date, j DateTime('Europe/Oslo'), k Array(Nullable(Int16)), l Array(String), m Tuple(UInt8, String)) ENGINE = Memory`);
    await sources.clickHouse.query(`INSERT INTO kinds_of VALUES (255, -1, 18446744073709551615, 0.1, -1.5, 'ab', 'z',
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '2020-02-29', '2020-06-01 12:00:00', [1, NULL], ['é'], (1, 'x'))`);
    expect(await sources.import('ch', 'kinds_of')).toEqual([
      expect.stringContaining('"m" of table "kinds_of" has type Tuple(UInt8, String)'),
    ]);
    expect((await typesOf('kinds_of')).join()).toBe(
      'smallint,integer,numeric(20,0),real,numeric(20,4),text,text,uuid,date,timestamp with time zone,smallint[],text[],text',
    );
    expect(
      await lines(sources.db, "SELECT * FROM ch.kinds_of WHERE g > 'b' AND f = 'ab' AND c > 9223372036854775807"),
    ).toEqual([
      "255|-1|18446744073709551615|0.1|-1.5000|ab|z|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|2020-02-29|2020-06-01 10:00:00+00|{1,NULL}|{é}|(1,'x')",
    ]);
  });

  test.for([
    ['a boolean', 't'],
    ['j timestamp', '2020-06-01 12:00:00'],
    ['e numeric', '-1.5'],
    ['c bigint', /^22003 server "ch"/],
    ['f varchar(1)', /^22001 server "ch"/],
    ['f json', /^22P02 server "ch"/],
    ['f integer', /^42804 server "ch": column "f" is FixedString\(3\)/],
    ['gone integer', /^42703 server "ch": column "gone" does not exist/],
  ] as const)('a column of ClickHouse declared as %s', async ([column, expected]) => {
    await sources.db.execute('DROP FOREIGN TABLE IF EXISTS declared');
    await sources.db.execute(`CREATE FOREIGN TABLE declared (${column}) SERVER ch OPTIONS (table_name 'kinds_of')`);
    if (typeof expected === 'string') expect(await lines(sources.db, 'SELECT * FROM declared')).toEqual([expected]);
    else expect(await failure(sources.db, 'SELECT * FROM declared')).toMatch(expected);
  });

  test('bytes that are not UTF-8 are refused as text, and can be read as bytea', async () => {
    await sources.clickHouse.query("CREATE TABLE raw ENGINE = Memory AS SELECT unhex('ff00') AS v");
    await sources.import('ch', 'raw');
    expect(await failure(sources.db, 'SELECT * FROM ch.raw')).toMatch(/^22021 server "ch"/);
    await sources.db.execute('ALTER FOREIGN TABLE ch.raw ALTER COLUMN v TYPE bytea');
    expect(await lines(sources.db, 'SELECT * FROM ch.raw')).toEqual(['\\xff00']);
  });

  async function inClickHouse(name: string, native: string, declared: string, values: string[]) {
    await sources.clickHouse.query(`CREATE TABLE ${name} (v ${native}) ENGINE = Memory`);
    await sources.clickHouse.query(`INSERT INTO ${name} VALUES (${values.join('), (')})`);
    await sources.db.execute(`CREATE FOREIGN TABLE ${name} (v ${declared}) SERVER ch`);
  }

  test('the spellings of a UUID in a String are one value', async () => {
    const [a, b] = ['a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', 'b0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'];
    const spelled = [a, a.toUpperCase(), `{${a.replaceAll('-', '')}}`, b.toUpperCase()];
    await inClickHouse('spelled', 'String', 'uuid', spelled.map(quoteValue));
    expect(await lines(sources.db, 'SELECT v, count(*) FROM spelled GROUP BY v ORDER BY v')).toEqual([
      `${a}|3`,
      `${b}|1`,
    ]);
  });

  test('an enum may be NULL', async () => {
    await inClickHouse('moods', "Nullable(Enum8('it''s = 1' = -3, 'b' = 2))", 'text', ['NULL', "'it''s = 1'", "'b'"]);
    expect(await lines(sources.db, 'SELECT v, v IS NULL FROM moods ORDER BY v')).toEqual(['b|f', "it's = 1|f", '|t']);
  });

  test('a sum of floats that overflows is an error, unless one of them is infinite', async () => {
    await inClickHouse('huge', 'Float64', 'double precision', ['1e308', '1e308', '1', '-inf']);
    expect(await failure(sources.db, 'SELECT sum(v) FROM huge WHERE v > 0')).toMatch(/^22003 server "ch"/);
    expect(await lines(sources.db, 'SELECT sum(v), sum(v) FILTER (WHERE v = 0) FROM huge WHERE v < 2')).toEqual([
      '-Infinity|',
    ]);
  });

  test('a sum of decimals that would wrap is an error', async () => {
    const large = `9${'0'.repeat(35)}.25`;
    await inClickHouse('large', 'Decimal(38, 2)', 'numeric(38,2)', ["'-1.5'", ...Array(4).fill(`'${large}'`)]);
    expect(await failure(sources.db, 'SELECT sum(v) FROM large')).toMatch(/^22003 server "ch"/);
    expect(await lines(sources.db, 'SELECT sum(v), sum(v) FILTER (WHERE v = 0) FROM large WHERE v < 1')).toEqual([
      '-1.50|',
    ]);
  });

  test.runIf(isChdb)("the first and last DateTime are shown in the column's zone", async () => {
    await inClickHouse('west', "DateTime('America/New_York')", 'timestamp', ['0']);
    await inClickHouse('east', "DateTime('Asia/Tokyo')", 'timestamp', ['4294967295']);
    expect(await lines(sources.db, 'TABLE west UNION ALL TABLE east ORDER BY 1')).toEqual([
      '1969-12-31 19:00:00',
      '2106-02-07 15:28:15',
    ]);
  });

  test.runIf(isChdb)("the types of today's ClickHouse", async () => {
    await sources.clickHouse.query(`CREATE TABLE recent (a Bool, b LowCardinality(Nullable(String)), c Date32, d DateTime64(3), e Int256,
      f IPv4, g Map(String, UInt8), h JSON, i DateTime) ENGINE = MergeTree ORDER BY d`);
    await sources.clickHouse.query(
      `INSERT INTO recent VALUES (true, 'x', '1950-01-02', '1950-01-02 09:00:00.125', -5, '10.0.0.1', {'k': 1}, '{"n": "v"}', 1000000000)`,
    );
    expect(await sources.import('ch', 'recent')).toHaveLength(2);
    await sources.db.execute('ALTER FOREIGN TABLE ch.recent ALTER COLUMN g TYPE json, ALTER COLUMN h TYPE json');
    const tests = "a AND b = 'x' AND c < '1960-01-01' AND d > '1950-01-02 00:00:00.1' AND i > '2001-09-09 01:46:39.5'";
    const sql = `SELECT a, b, c, d, e, f, g ->> 'k', h ->> 'n', i, date_trunc('month', d), extract(year FROM c) FROM ch.recent WHERE ${tests}`;
    expect(await lines(sources.db, sql)).toEqual([
      't|x|1950-01-02|1950-01-02 00:00:00.125+00|-5|10.0.0.1|1|v|2001-09-09 01:46:40+00|1950-01-01 00:00:00+00|1950',
    ]);
    expect((await sources.traffic(sql))[0]!.sql).toContain('1950-01-02 00:00:00.1');
    expect(await lines(sources.db, 'SELECT b, min(c), max(d) FROM ch.recent GROUP BY b')).toEqual([
      'x|1950-01-02|1950-01-02 00:00:00.125+00',
    ]);
  });

  test.runIf(isChdb)("ClickHouse's nanoseconds are rounded as PostgreSQL rounds them", async () => {
    const fractions = ['000000499', '000000500', '000001500', '123456500', '123456789', '999999500'];
    const times = ['1969-12-31', '2024-02-29'].flatMap((day) => fractions.map((part) => `('${day} 23:59:59.${part}')`));
    const insert = `INSERT INTO fine VALUES ${times}, (NULL)`;
    await sources.clickHouse.query("CREATE TABLE fine (t Nullable(DateTime64(9, 'UTC'))) ENGINE = Memory");
    await sources.clickHouse.query(insert);
    await sources.pg.query(`CREATE TABLE fine (t timestamptz); ${insert}`);
    for (const server of ['pg', 'ch']) await sources.import(server, 'fine');
    for (const condition of ['true', "t = '2024-03-01'", "t >= '2024-02-29 23:59:59.123457'", "NOT t < '1970-01-01'"]) {
      const from = (server: string) => lines(sources.db, `SELECT t FROM ${server}.fine WHERE ${condition} ORDER BY t`);
      expect(await from('ch'), condition).toEqual(await from('pg'));
    }
  });

  test('JSON operators work on the JSON columns of both', async () => {
    const documents = ['{"user": {"name": "ann"}, "n": 1}', '{"user": {"name": "ann"}, "n": 2}', '{"n": 4}'];
    await sources.pg.query('CREATE TABLE documents AS SELECT d::jsonb AS body FROM unnest($1::text[]) d', [documents]);
    await sources.clickHouse.query(
      `CREATE TABLE documents ENGINE = Memory AS SELECT arrayJoin(['${documents.join("', '")}']) AS body`,
    );
    await sources.import('pg', 'documents');
    await sources.db.execute('CREATE FOREIGN TABLE ch.documents (body json) SERVER ch');
    const sql = (server: string) =>
      `SELECT body -> 'user' ->> 'name', sum((body ->> 'n')::int) FROM ${server}.documents GROUP BY 1 ORDER BY 1`;
    for (const server of ['pg', 'ch']) expect(await lines(sources.db, sql(server))).toEqual(['ann|3', '|4']);
    expect((await sources.traffic(sql('pg')))[0]!.rows).toBe(2);
  });

  test('the spellings of a jsonb in a String are one value, as in PostgreSQL', async () => {
    const spelled = ['{"a": 1, "b": [10]}', '{"b":[10],"a":1.0}', '{"a": 0, "a": 1, "b": [9]}', '"x"', 'null'];
    await inClickHouse('bodies', 'String', 'jsonb', spelled.map(quoteValue));
    await sources.pg.query('CREATE TABLE bodies AS SELECT d::jsonb AS v FROM unnest($1::text[]) d', [spelled]);
    for (const text of [
      "SELECT v -> 'b', count(*) FROM bodies GROUP BY v ORDER BY v",
      `SELECT count(DISTINCT v), count(*) FROM bodies WHERE v = '{"a": 1, "b": [10]}' OR v @> '{"b": [9]}'`,
    ]) {
      const { rows } = await sources.pg.query({ text, rowMode: 'array' });
      expect(await lines(sources.db, text)).toEqual(rows.map((row) => row.join('|')));
    }
  });
}
