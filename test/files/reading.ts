import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { connect } from '@colonnade/client';
import { tableFromArrays, tableToIPC } from 'apache-arrow';
import { beforeAll, expect, test } from 'vitest';
import { succeed } from '../support/cluster.ts';
import { failure, rowsMoved } from '../support/sql.ts';
import { columnsOf, lake, onDisk, rows, run, write, writeParquet } from './lake.ts';

const table = (name: string, path: string, columns = '', more = '') =>
  run(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER disk OPTIONS (path '${path}'${more})`);
const fails = (sql: string) => failure(lake.db, sql);

export function reading() {
  beforeAll(async () => {
    for (const day of [1, 2, 3, 4]) {
      const query = `SELECT i::int AS id, 'k' || i % 3 AS kind, (i / 4)::decimal(10,2) AS amount FROM range(${day}0000, ${day + 1}0000) t(i)`;
      await writeParquet(`events/day=2026-01-0${day}/part.parquet`, query, ', ROW_GROUP_SIZE 2048');
    }
    write('events/_SUCCESS', '');
    await table('events', 'events/');
  });

  test('has its columns inferred, with those of its folders', async () => {
    expect(await columnsOf('events')).toEqual(['id integer', 'kind text', 'amount numeric(10,2)', 'day date']);
    expect(await rows('SELECT day, count(*), min(id), max(amount) FROM events GROUP BY 1 ORDER BY 1 LIMIT 2')).toEqual([
      '2026-01-01|10000|10000|4999.75',
      '2026-01-02|10000|20000|7499.75',
    ]);
    expect(await rows('SELECT count(*) FROM events')).toEqual(['40000']);
    expect(await rows('SELECT count(*) FROM (SELECT * FROM events LIMIT 5000 OFFSET 3000) AS some_rows')).toEqual([
      '5000',
    ]);
    expect(await rows("SELECT count(*) FROM events WHERE day > '2026-01-03' AND id BETWEEN 39990 AND 40009")).toEqual([
      '10',
    ]);
    expect(await rows("SELECT count(*) FROM events WHERE day = '2027-01-01' OR day IS NULL")).toEqual(['0']);
    expect(await rows("SELECT 'colonnade_input(0)', kind FROM events WHERE amount = 2500.25")).toEqual([
      'colonnade_input(0)|k2',
    ]);
  });

  test('is filtered, joined and aggregated on every node', async () => {
    await run("CREATE TABLE kinds (kind text, weight int) WITH (shard = all); INSERT INTO kinds VALUES ('k0', 2)");
    const query = 'SELECT sum(weight) FROM events JOIN kinds USING (kind)';
    expect(await rows(query)).toEqual(['26666']);
    expect((await rows(`EXPLAIN ${query}`))[0]).toBe('Fragment 1 on data1, data2');
    expect(await rowsMoved(lake.db, query)).toBeLessThanOrEqual(2);
    expect(await rows('SELECT count(*) FROM events a JOIN events b ON a.id = b.id + 10000')).toEqual(['30000']);
    await run('CREATE TABLE loaded AS SELECT * FROM events');
    expect(await rows('SELECT count(DISTINCT id), count(*) FROM loaded')).toEqual(['40000|40000']);
  });

  test('is read whole by each node that needs it, if it is one small file', async () => {
    await writeParquet('weights.parquet', "SELECT 'k' || i AS kind, i::int AS weight FROM range(1, 5) t(i)");
    await table('weights', 'weights.parquet');
    const query = 'SELECT sum(weight) FROM events JOIN weights USING (kind)';
    expect(await rows(query)).toEqual(['40000']);
    expect(await rowsMoved(lake.db, query)).toBeLessThanOrEqual(2);
    expect(await rows('SELECT count(*) FROM weights LEFT JOIN events USING (kind)')).toEqual(['26669']);
    expect(
      await rows('SELECT count(*) FROM (SELECT kind FROM weights UNION ALL SELECT kind FROM events) AS k'),
    ).toEqual(['40004']);
  });

  test('gives the same rows once its columns are kept decoded, each by another query', async () => {
    const query = 'SELECT i::int AS id, i::text AS label, nullif(i % 7, 0) AS rest, [i] AS list FROM range(30000) t(i)';
    await writeParquet('hot/day=1/a.parquet', query, ', ROW_GROUP_SIZE 10240');
    await writeParquet('hot/day=2/a.parquet', "SELECT -1 AS id, 'x' AS label");
    await table(
      'hot',
      'hot/',
      "id int, label text, rest int, list bigint[], day int, n int OPTIONS (column_name 'label')",
    );
    const cases = [
      ['SELECT sum(id) FROM hot', '449984999'],
      ['SELECT count(*) FROM hot WHERE label = id::text', '30000'],
      ['SELECT count(rest), sum(day) FROM hot WHERE id % 7 = rest OR list[1] IS NULL', '25714|25716'],
      ["SELECT id, list FROM hot WHERE label IN ('29999', 'y') AND id > 5", '29999|{29999}'],
    ] as const;
    for (const [sql, expected] of cases) for (let run = 0; run < 3; run++) expect(await rows(sql)).toEqual([expected]);
    for (let run = 0; run < 3; run++) expect(await fails('SELECT sum(n) FROM hot')).toMatch(/^22P02/);
  });

  test('matches columns by name, and converts them to their declared types', async () => {
    await writeParquet(
      'mixed/a.parquet',
      `SELECT 1 AS id, 'x' AS "Full Name", 'nan'::double AS score, 7 AS file_index`,
    );
    await writeParquet(
      'mixed/b.parquet',
      `SELECT {a: [1]} AS doc, 2::bigint AS id, 1.5::double AS score, TIMESTAMP_NS '2026-01-01 00:00:00.0000019' AS seen`,
    );
    write('mixed/c.csv.gz', gzipSync('score;id\n"2,5";3\n'));
    write('mixed/d.jsonl', '{"id": 4, "doc": {"b": 1.10}, "other": 1}\n');
    write('mixed/e.arrow', tableToIPC(tableFromArrays({ id: Int32Array.of(5) }), 'file'));
    await table('mixed', 'mixed/', 'id bigint, full_name varchar(3), score float8, doc jsonb, seen timestamp');
    expect(await rows('SELECT * FROM mixed ORDER BY id')).toEqual([
      '1|x|NaN||',
      '2||1.5|{"a": [1]}|2026-01-01 00:00:00.000002',
      '3||2.5||',
      '4|||{"b": 1.10}|',
      '5||||',
    ]);
    expect(await rows('SELECT id FROM mixed WHERE score > 100')).toEqual(['1']);
    expect(await rows('SELECT count(*) FROM mixed')).toEqual(['5']);
  });

  test.for(['int96', 'nested', 'times', 'wide', 'checked'])('reads %s.parquet as load does', async (name) => {
    write(`${name}.parquet`, readFileSync(join(import.meta.dirname, `../cli/files/${name}.parquet`)));
    await succeed(['load', `of_${name}`, onDisk(`${name}.parquet`), '--create'], {
      env: { COLONNADE_URL: lake.cluster.url },
    });
    await table(`in_${name}`, `${name}.parquet`, `LIKE of_${name}`);
    expect((await rows(`TABLE in_${name}`)).sort()).toEqual((await rows(`TABLE of_${name}`)).sort());
  });

  test('infers the columns of text files, and takes the options of load', async () => {
    write('text/region=north%20east/a.csv', 'Sold On,qty\n01/02/2026,3\n');
    write('text/region=__HIVE_DEFAULT_PARTITION__/a.csv', 'Sold On,qty\n03/02/2026,4\n');
    await table('sold', 'text/', '', ", date_format 'dmy'");
    expect(await rows('SELECT sold_on + 1, qty + 1, region FROM sold ORDER BY 1')).toEqual([
      '2026-02-02|4|north east',
      '2026-02-04|5|',
    ]);
    expect(await rows('SELECT qty FROM sold WHERE region IS NULL')).toEqual(['4']);
    await run('ALTER FOREIGN TABLE sold OPTIONS (DROP date_format)');
    await expect(rows('TABLE sold')).rejects.toMatchObject({
      code: '22P02',
      hint: expect.stringContaining('option date_format'),
    });
  });

  test.for(['parquet', 'csv'])(
    'takes a column from a %s file that has it, which its folder must agree with',
    async (format) => {
      const put = (folder: string, at: string) =>
        format === 'csv'
          ? write(`both_csv/${folder}/a.csv`, `id,at\n1,${at}\n`)
          : writeParquet(`both_parquet/${folder}/a.parquet`, `SELECT 1 AS id, TIMESTAMP '${at}' AS "at"`);
      await put('at=2026-01-01/n=1', '2026-01-01 00:00:00');
      await put('at=2026-01-02/n=2', '2026-01-02 10:00:00');
      const name = `both_${format}`;
      await table(name, `${name}/`, 'id int, at timestamp, n int');
      expect(await rows(`SELECT * FROM ${name} WHERE at < '2026-01-02'`)).toEqual(['1|2026-01-01 00:00:00|1']);
      expect(await fails(`TABLE ${name}`)).toMatch(/^23514 .*column "at" of a file differs.*ignored_folders/);
      await run(`ALTER FOREIGN TABLE ${name} OPTIONS (ignored_folders 'at')`);
      expect(await rows(`SELECT * FROM ${name} WHERE at > '2026-01-02 09:00'`)).toEqual(['1|2026-01-02 10:00:00|2']);
    },
  );

  test('has the columns of the folders that end its path, as load does', async () => {
    await table('one_day', 'events/day=2026-01-02/');
    await table(
      'one_file',
      'events/day=2026-01-03/part.parquet',
      "id int, day date, spelled text OPTIONS (column_name 'day')",
    );
    expect(await rows('SELECT DISTINCT day FROM one_day')).toEqual(['2026-01-02']);
    expect(await rows('SELECT DISTINCT day, spelled FROM one_file')).toEqual(['2026-01-03|2026-01-03']);
    write('twice/n=1/n=2/a.csv', 'id\n1\n');
    await table('twice', 'twice/', 'id int, n int');
    expect(await fails('TABLE twice')).toMatch(/^22P04 .*two values/);
  });

  test('keeps infinity among nanoseconds', async () => {
    const moments = "unnest(['infinity', '2026-01-01']::TIMESTAMP_NS[]) AS t(seen)";
    await writeParquet('endless.parquet', `SELECT seen, [seen] AS list FROM ${moments}`);
    await table('endless', 'endless.parquet');
    expect(await rows("SELECT * FROM endless WHERE seen > '3000-01-01'")).toEqual(['infinity|{infinity}']);
  });

  test('refuses what is damaged, or is not a value of its column', async () => {
    const whole = await writeParquet('bad/zero.parquet', "SELECT 'a' || chr(0) AS a, 1.5 AS b");
    write('bad/cut.parquet', whole.subarray(0, -1));
    write('bad/short.csv', 'a,b\n1,2\n3,4,5\n6,7\n');
    write('bad/word.csv', 'a,b\n1,x\n');
    write('bad/delta/_delta_log/0.json', '{}');
    const cases = [
      ['zero.parquet', 'a', /^22021 .*zero.parquet/],
      ['zero.parquet', 'b', /^22003 .*would be rounded/],
      ['cut.parquet', 'a', /^22P04 .*cut.parquet is not a whole Parquet file/],
      ['short.csv', 'a', /^22P04 .*short.csv, line 3/],
      ['word.csv', 'b', /^22P02 .*word.csv/],
      ['delta/', 'a', /^0A000 .*Delta Lake/],
      ['none/', 'a', /^58P01 .*none\/ does not exist/],
    ] as const;
    for (const [at, [path, column, error]] of cases.entries()) {
      await table(`bad${at}`, `bad/${path}`, 'a text, b int');
      expect(await fails(`SELECT ${column} FROM bad${at}`)).toMatch(error);
    }
  });

  test('sees a file that was replaced, and keeps its cache within the bound', async () => {
    await table('replaced', 'replaced.parquet', 'n bigint, pad text');
    for (const start of [1, 2, 3, 4]) {
      await writeParquet(
        'replaced.parquet',
        `SELECT i AS n, md5(i::text) AS pad FROM range(${start}, 150000) t(i)`,
        ', COMPRESSION uncompressed',
      );
      expect(await rows('SELECT min(n), max(length(pad)) FROM replaced')).toEqual([`${start}|32`]);
    }
    for (const { dir } of lake.cluster.nodes) {
      const spill = join(dir, 'spill');
      const sizes = () =>
        readdirSync(spill, { recursive: true }).map((name) => statSync(join(spill, `${name}`)).blocks * 512);
      await expect.poll(() => sizes().reduce((a, b) => a + b, 0)).toBeLessThan(9 * 2 ** 20);
    }
  });

  test('reads a table that is larger than the cache, also in a recursion', async () => {
    const query = 'SELECT i AS n, md5(i::text) AS pad FROM range(100000) t(i)';
    const part = await writeParquet('large/0.parquet', query, ', COMPRESSION uncompressed, ROW_GROUP_SIZE 20480');
    for (let copy = 1; copy < 12; copy++) write(`large/${copy}.parquet`, part);
    await table('large', 'large/');
    expect(await rows('SELECT count(*), sum(n), count(DISTINCT pad) FROM large')).toEqual([
      '1200000|59999400000|100000',
    ]);
    const steps = `WITH RECURSIVE steps(n) AS (SELECT 0::bigint UNION
      SELECT n + 1 FROM steps JOIN large USING (n) WHERE n < 3 AND pad = md5(n::text)) TABLE steps`;
    expect((await rows(steps)).sort()).toEqual(['0', '1', '2', '3']);
  });

  test('can be a partition, whose rows must be within its bounds', async () => {
    await run(`CREATE TABLE history (id int, day date) PARTITION BY RANGE (day);
      CREATE TABLE recent PARTITION OF history FOR VALUES FROM ('2026-02-01') TO (MAXVALUE);
      CREATE FOREIGN TABLE january PARTITION OF history FOR VALUES FROM ('2026-01-01') TO ('2026-01-04') SERVER disk OPTIONS (path 'events/');
      INSERT INTO history VALUES (1, '2026-02-02')`);
    expect(await rows("SELECT count(*) FROM history WHERE day IN ('2026-01-02', '2026-02-02')")).toEqual(['10001']);
    expect(await fails('SELECT count(*) FROM history')).toMatch(/^23514 member "january" of "history"/);
  });

  test('can be a member', async () => {
    await run(
      'CREATE REPLICA TABLE either (id int, kind text, amount numeric(10,2), day date); ALTER TABLE either ADD TABLE events',
    );
    expect(await rows('SELECT count(*) FROM either')).toEqual(['40000']);
  });

  test("stays within its server's folder, and that within file_roots", async () => {
    writeFileSync(join(lake.root, 'secret.csv'), 'a\n1\n');
    write('links/own.csv', 'a\n2\n');
    symlinkSync(onDisk('links/own.csv'), onDisk('links/inside.csv'));
    await table('links', 'links/', 'a int');
    expect(await rows('SELECT sum(a) FROM links')).toEqual(['4']);
    symlinkSync(join(lake.root, 'secret.csv'), onDisk('links/outside.csv'));
    expect(await fails('TABLE links')).toMatch(/^42501 .*leads out/);
    for (const path of ['../secret.csv', 'links/../../secret.csv', '/secret.csv'])
      expect(await fails(`CREATE FOREIGN TABLE up (a int) SERVER disk OPTIONS (path '${path}')`)).toMatch(/^22023/);
    await run(`CREATE SERVER beside FOREIGN DATA WRAPPER files_fdw OPTIONS (url 'file://${lake.root}-beside')`);
    expect(await fails("CREATE FOREIGN TABLE up () SERVER beside OPTIONS (path 'a.csv')")).toMatch(
      /^42501 .*file_roots/,
    );
  });

  test('is defined and written only by an admin', async () => {
    await run(
      "CREATE USER ada PASSWORD 'lovelace'; GRANT SELECT ON events TO ada; GRANT CREATE ON SCHEMA public TO ada",
    );
    const ada = await connect(Object.assign(new URL(lake.cluster.url), { username: 'ada', password: 'lovelace' }).href);
    const statements = [
      `CREATE SERVER own FOREIGN DATA WRAPPER files_fdw OPTIONS (url 'file://${lake.root}')`,
      "CREATE FOREIGN TABLE own () SERVER disk OPTIONS (path 'events/')",
      "COPY (SELECT 1) TO SERVER disk 'own/'",
    ];
    for (const sql of statements) expect(await failure(ada, sql)).toMatch(/^42501/);
    expect(await failure(ada, 'SELECT count(*) FROM events')).toBe('it did not fail');
    await ada.close();
  });
}
