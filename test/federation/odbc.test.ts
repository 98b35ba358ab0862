import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { temporaryDirectory } from '../support/cluster.ts';
import { mariaDbInstalled, startMariaDb } from '../support/mariadb.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

describe.skipIf(!mariaDbInstalled || !postgresInstalled)('odbc_fdw', () => {
  let db: Database;
  let maria: Awaited<ReturnType<typeof startMariaDb>>;
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let folder: string;
  const rows = (sql: string) => lines(db, sql);
  const sent = async (sql: string) => (await rows(`EXPLAIN ${sql}`)).join('\n').match(/SQL: (.*)/)?.[1];

  beforeAll(async () => {
    [maria, postgres, folder] = await Promise.all([startMariaDb(), startPostgres(), temporaryDirectory()]);
    const other = `[other]\nDriver=PostgreSQL Unicode\nServername=127.0.0.1\nPort=${postgres.port}\nDatabase=postgres\nBoolsAsChar=0\n`;
    writeFileSync(join(folder, 'odbc.ini'), maria.dataSource('erp') + other);
    vi.stubEnv('ODBCINI', join(folder, 'odbc.ini'));
    await maria.execute(`CREATE DATABASE erp; USE erp;
      CREATE TABLE kinds (big BIGINT, huge BIGINT UNSIGNED, price DECIMAL(38,10), tiny DECIMAL(2,2), f FLOAT, d DOUBLE, day DATE,
        at DATETIME(6), zoned TIMESTAMP(6) NULL, clock TIME(6), flag BIT(1), \`a \`\`b\` VARCHAR(2), old CHAR(3) CHARSET latin1, raw BLOB, body LONGTEXT);
      INSERT INTO kinds VALUES (-9223372036854775807, 18446744073709551615, -1234567890123456789012345678.0123456789, -0.99, 1.2345678, 0.1e0 + 0.2e0,
        '1000-01-01', '2024-02-29 01:02:03.456789', '2024-02-29 09:00:00.000001', '23:59:59.999999', 1, '😀😀', 'é', X'00ff', repeat('é', 1000000));
      INSERT INTO kinds VALUES ();
      CREATE TABLE words (id INT, word VARCHAR(10), day DATE NOT NULL DEFAULT '2024-01-01');
      INSERT INTO words (id, word) VALUES (1, 'a'), (2, 'A'), (3, 'a '), (4, 'á'), (5, ''), (6, NULL);
      CREATE TABLE odd (day DATE NOT NULL, word VARCHAR(5)); INSERT INTO odd VALUES ('0000-00-00', concat('a', char(0), 'b'));
      CREATE VIEW slow AS SELECT sleep(600) AS slept;
      CREATE TABLE places SELECT POINT(1, 2) AS place;
      CREATE TABLE many SELECT seq AS n, concat('row ', seq) AS label FROM seq_1_to_20000`);
    await postgres.client.query(`CREATE TABLE kinds (big bigint, price numeric, f real, flag boolean, at timestamp, zoned timestamptz, word varchar(9), body text);
      INSERT INTO kinds VALUES (9007199254740993, 12345678901234567890.0123456789, 1.2345678, true, '2024-02-29 01:02:03.456789', '2024-02-29 00:00+00', 'é😀', repeat('é', 20000))`);
  });
  shareCluster({ nodes: 1 }, (shared) => {
    db = shared.db;
    return script(
      db,
      `CREATE SERVER erp FOREIGN DATA WRAPPER odbc_fdw OPTIONS (dsn 'erp');
      CREATE USER MAPPING FOR admin SERVER erp OPTIONS (user 'reader', password 'a b=c');
      IMPORT FOREIGN SCHEMA erp FROM SERVER erp INTO public`,
    );
  });
  afterAll(async () => {
    vi.unstubAllEnvs();
    await Promise.all([maria?.stop(), postgres?.stop()]);
    rmSync(folder, { recursive: true });
  });

  test('keeps numbers, times and text exact', async () => {
    const short = 'big, huge, price, tiny, f, d, day, at, zoned, clock, flag, "a `b", old';
    expect(await rows(`SELECT ${short} FROM kinds ORDER BY big`)).toEqual([
      '-9223372036854775807|18446744073709551615|-1234567890123456789012345678.0123456789|-0.99|1.2345678|0.30000000000000004|' +
        '1000-01-01|2024-02-29 01:02:03.456789|2024-02-29 00:00:00.000001+00|23:59:59.999999|1|😀😀|é',
      '||||||||||||',
    ]);
    expect(await rows("SELECT raw, body = repeat('é', 1000000) FROM kinds ORDER BY big")).toEqual(['\\x00ff|t', '|']);
    expect(await rows('TABLE places')).toEqual(['\\x000000000101000000000000000000f03f0000000000000040']);
    expect(await rows('SELECT count(DISTINCT label), sum(n) FROM many')).toEqual(['20000|200010000']);
    expect(await rows('SELECT count(*) FROM (SELECT n FROM many WHERE n <= 1000) AS some_rows')).toEqual(['1000']);
    expect(await rows('SELECT n FROM many LIMIT 2')).toHaveLength(2);
  });

  test('sends tests of numbers and dates, and compares text here', async () => {
    const query = "SELECT id FROM words WHERE word = 'a' AND id < 4 AND day = '2024-01-01'";
    expect(await rows(query)).toEqual(['1']);
    expect(await sent(query)).toMatch(/WHERE (?!.*word).*`id` < 4/);
    expect(await rows('SELECT count(DISTINCT word), count(*) FILTER (WHERE word IS NULL) FROM words')).toEqual(['5|1']);
    expect(await rows('SELECT count(*) FROM odd WHERE day IS NULL')).toEqual(['0']);
  });

  test('gives an error for a value that it cannot hold, or a column that is declared as it cannot be read', async () => {
    expect(await failure(db, 'SELECT day FROM odd')).toMatch(/^22008/);
    expect(await failure(db, 'SELECT word FROM odd')).toMatch(/^22021/);
    await db.execute(
      "CREATE FOREIGN TABLE wrong (word int) SERVER erp OPTIONS (schema_name 'erp', table_name 'words')",
    );
    expect(await failure(db, 'TABLE wrong')).toMatch(/^42804/);
  });

  test('cancels a query at its server when the statement runs out of time', async () => {
    await script(
      db,
      `CREATE FOREIGN TABLE running (info text OPTIONS (column_name 'INFO')) SERVER erp
        OPTIONS (schema_name 'information_schema', table_name 'PROCESSLIST')`,
    );
    const slowOnes = () => rows("SELECT count(*) FROM running WHERE info LIKE '%`slow`%'");
    const session = await db.session();
    await session.execute("SET statement_timeout = '3s'");
    const ended = expect(session.query('TABLE slow')).rejects.toMatchObject({ code: '57014' });
    await expect.poll(slowOnes).toEqual(['1']);
    await ended;
    await expect.poll(slowOnes).toEqual(['0']);
    await session.close();
  });

  test('reads another system by standard SQL', async () => {
    await script(
      db,
      `CREATE SERVER other FOREIGN DATA WRAPPER odbc_fdw OPTIONS (dsn 'other');
      CREATE USER MAPPING FOR admin SERVER other OPTIONS (user 'postgres');
      CREATE SCHEMA other;
      IMPORT FOREIGN SCHEMA public FROM SERVER other INTO other`,
    );
    const columns = 'big, price, f, flag, at, zoned::timestamptz, word, length(body)';
    expect(await rows(`SELECT ${columns} FROM other.kinds WHERE big = 9007199254740993 AND flag`)).toEqual([
      '9007199254740993|12345678901234567890.0123456789|1.2345678|t|2024-02-29 01:02:03.456789|2024-02-29 00:00:00+00|é😀|20000',
    ]);
  });

  test("takes only the operator's data sources, and no attribute by way of a name or a login", async () => {
    const define = (dsn: string) => failure(db, `ALTER SERVER erp OPTIONS (SET dsn '${dsn}')`);
    for (const dsn of ['erp;PORT=1', '{erp}', 'Driver=x', '../erp', '']) expect(await define(dsn)).toMatch(/^22023/);
    await define('absent');
    expect(await failure(db, 'TABLE words')).toMatch(/^08001/);
    await define('erp');
    for (const option of ["user 'a;PORT=1'", "user 'a', SET password 'b};PORT=1'"]) {
      await db.execute(`ALTER USER MAPPING FOR admin SERVER erp OPTIONS (SET ${option})`);
      expect(await failure(db, 'TABLE words')).toMatch(/^22023/);
    }
  });
});
