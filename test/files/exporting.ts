import { readdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { failure } from '../support/sql.ts';
import { duckdb, lake, onDisk, rows, run, write } from './lake.ts';

const filesIn = (path: string) =>
  readdirSync(onDisk(path), { recursive: true, withFileTypes: true }).flatMap((entry) =>
    entry.isFile() ? entry.name : [],
  );

export function exporting() {
  beforeAll(() =>
    run(`CREATE TABLE sales WITH (shard_key = 'id') AS
      SELECT i AS id, (ARRAY['a/b', '', NULL])[i % 3 + 1] AS region FROM generate_series(1, 3000) AS i`),
  );

  test('has each node write its rows, in folders that other programs read', async () => {
    const done = await lake.db.execute(
      "COPY (SELECT * FROM sales WHERE id > $1) TO SERVER disk 'out/' (FORMAT parquet, PARTITION_BY (region))",
      [0],
    );
    expect(done.tag).toBe('COPY 3000');
    expect(
      filesIn('out')
        .map((name) => name.replace(/-.*\./, '.'))
        .sort(),
    ).toEqual(['_SUCCESS', ...Array(6).fill('part.parquet')]);
    expect(await duckdb(`SELECT count(*), sum(id) FROM '${onDisk('out')}/*/*.parquet' WHERE region = 'a/b'`)).toEqual([
      '1000|1501500',
    ]);
    await run("CREATE FOREIGN TABLE sales_out () SERVER disk OPTIONS (path 'out/')");
    expect(
      await rows('(TABLE sales EXCEPT ALL TABLE sales_out) UNION ALL (TABLE sales_out EXCEPT ALL TABLE sales)'),
    ).toEqual([]);
    expect(await failure(lake.db, "COPY sales TO SERVER disk 'out/'")).toMatch(/^58P02/);
  });

  test.for(['parquet', 'csv'])('keeps every type in %s', async (format) => {
    await run(`CREATE TABLE typed_${format} AS SELECT true AS a, 1::smallint AS b, 1.10::numeric(30,2) AS c, 1 / 3.0 AS d, 'NaN'::real AS e,
      'é"' AS f, 'x'::char(3) AS g, '\\x00ff'::bytea AS h, 'infinity'::date AS i, '23:59:59.5'::time AS j, '2026-01-01 01:00+02'::timestamptz AS k,
      '-1 month 2 days'::interval AS l, '{"a": 1.0}'::jsonb AS m, '{"a":  1}'::json AS n, ARRAY[1, NULL] AS o, '10.0.0.1/8'::inet AS p,
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid AS q, '' AS r, NULL::text AS s, ARRAY[1.5, 2] AS t, ARRAY['a', 'b,'] AS u;
      COPY typed_${format} TO SERVER disk '${format}/' (FORMAT ${format});
      CREATE FOREIGN TABLE back_${format} (LIKE typed_${format}) SERVER disk OPTIONS (path '${format}/')`);
    expect(await rows(`TABLE back_${format}`)).toEqual(await rows(`TABLE typed_${format}`));
  });

  test('does not lose a row of NULLs in CSV unless it is told to', async () => {
    await run(`COPY (VALUES (1, 2), (NULL, NULL)) TO SERVER disk 'nulls/' (FORMAT csv);
      CREATE FOREIGN TABLE nulls (column1 int, column2 int) SERVER disk OPTIONS (path 'nulls/')`);
    expect(await failure(lake.db, 'TABLE nulls')).toMatch(/^22P04 .*every field is empty/);
    await run("ALTER FOREIGN TABLE nulls OPTIONS (keep_empty_rows 'true')");
    expect(await rows('SELECT count(*) FROM nulls')).toEqual(['2']);
    await run("ALTER FOREIGN TABLE nulls OPTIONS (SET keep_empty_rows 'false')");
    expect(await rows('SELECT count(*) FROM nulls')).toEqual(['1']);
  });

  test('keeps the columns of an empty result', async () => {
    await run(
      "COPY (SELECT * FROM sales WHERE false) TO SERVER disk 'empty/'; CREATE FOREIGN TABLE empty () SERVER disk OPTIONS (path 'empty/')",
    );
    expect(await rows('SELECT count(region) FROM empty')).toEqual(['0']);
  });

  test('leaves nothing if it fails, and a folder that is not finished is not read', async () => {
    expect(await failure(lake.db, "COPY (SELECT 1 / (id - 3000) AS n FROM sales) TO SERVER disk 'failed/'")).toMatch(
      /^22012/,
    );
    expect(filesIn('failed').filter((name) => !/^\.|\.part$/.test(name))).toEqual([]);
    write('out/_UNFINISHED-1', '');
    expect(await failure(lake.db, "SELECT * FROM sales_out WHERE region = 'a/b'")).toMatch(/^55000/);
  });

  test.for([
    ["sales TO SERVER disk '../out/'", '42501'],
    ["sales TO SERVER disk 'file.parquet'", '22023'],
    ["sales TO SERVER nowhere 'x/'", '42704'],
    ["sales TO SERVER disk 'x/' (FORMAT orc)", '0A000'],
    ["sales TO SERVER disk 'x/' (PARTITION_BY (nope))", '42703'],
    ["sales (id) TO SERVER disk 'x/' (PARTITION_BY (id))", '22023'],
    [`(SELECT 1 AS a, 2 AS ".b") TO SERVER disk 'x/' (PARTITION_BY (".b"))`, '22023'],
    ["(SELECT 1 AS a, 2 AS a) TO SERVER disk 'x/'", '42701'],
  ])('refuses COPY %s', async ([sql, code]) => {
    expect((await failure(lake.db, `COPY ${sql}`)).slice(0, 5)).toBe(code);
  });
}
