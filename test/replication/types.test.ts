// Enums, citext, domains, opaque types and all the rest give their own server's answers, however they come to be here.
import { writeFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { SPELLED_HEADER } from '../support/array-header.ts';
import { colonnade, succeed } from '../support/cluster.ts';
import { eventually, nodeFolder } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { EVERY_COLUMN, EVERY_DEFINITION, EVERY_QUERY, everyRow } from './every-type.ts';
import {
  colonnadeServer,
  converge,
  PASSWORD,
  postgresServer,
  type Reached,
  type Server,
  statusOf,
  subscribe,
} from './servers.ts';

const TYPES = `CREATE EXTENSION citext; CREATE EXTENSION hstore;
  CREATE TYPE status AS ENUM ('new', 'open', 'done'); CREATE DOMAIN positive AS int CHECK (VALUE > 0);
  CREATE TYPE step AS (status status, hours real); CREATE TYPE route AS (steps step[], owner text)`;
const COLUMNS = 'email citext, status status, past status[], n positive, at point, extra hstore, route route';
const KEYED = `${COLUMNS}, PRIMARY KEY (email, status)`;
const ROWS = `VALUES ('Ann@x', 'new', '{}', 1, '(1,2)', '"a"=>"1"', '("{""(done,1.5)""}",x)'),
  ('ANN@X', 'done', '{new,open}', 2, NULL, NULL, '("{""(open,)""}",)'), ('bob@x', 'open', NULL, 3, NULL, '', NULL)`;
const QUERIES = [
  'SELECT * FROM # ORDER BY status',
  'SELECT max(status), min(status), count(DISTINCT email), max(past) FROM #',
  "SELECT n FROM # WHERE email = 'ann@x' AND status > 'new'",
  "SELECT n FROM # WHERE 'open' = ANY (past) OR email LIKE 'B%' ORDER BY status DESC LIMIT 1",
  'SELECT n, (route).steps[1].status FROM # ORDER BY route, n',
  'SELECT a.n, b.n FROM # a JOIN # b ON a.email = b.email AND a.status < b.status',
];

describe.skipIf(!postgresInstalled)('types of the catalog', () => {
  const folder = nodeFolder();
  let postgres: Server;
  let here: Awaited<ReturnType<typeof colonnadeServer>>;
  const options = () => ({ env: { COLONNADE_URL: here.url(), XDG_CONFIG_HOME: `${here.dir}-config` } });
  async function expectAnswers(table: string, server: Reached = here) {
    for (const sql of QUERIES)
      expect(await server.lines(sql.replaceAll('#', table)), sql).toEqual(
        await postgres.lines(sql.replaceAll('#', 'tickets')),
      );
  }

  beforeAll(async () => {
    [postgres, here] = await Promise.all([postgresServer(), colonnadeServer(folder, 'here')]);
    await postgres.run(TYPES, `CREATE TABLE tickets (${KEYED})`, `INSERT INTO tickets ${ROWS}`);
    await here.run(TYPES, `CREATE TABLE own (${KEYED})`, `INSERT INTO own ${ROWS}`);
  });
  afterAll(() => Promise.all([postgres?.stop(), here?.stop()]).then(folder.remove));

  test('in a foreign table, with the types that are here or with imported ones', async () => {
    await here.run(
      `CREATE SERVER pg FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${postgres.port}', dbname 'postgres')`,
      "CREATE USER MAPPING FOR admin SERVER pg OPTIONS (user 'postgres')",
      `CREATE FOREIGN TABLE declared (${COLUMNS}) SERVER pg OPTIONS (table_name 'tickets')`,
      'CREATE SCHEMA pg; SET LOCAL search_path = pg; IMPORT FOREIGN SCHEMA public FROM SERVER pg INTO pg',
    );
    await expectAnswers('declared');
    await expectAnswers('pg.tickets');
    expect(await here.lines('SELECT DISTINCT pg_typeof(status), pg_typeof(extra) FROM pg.tickets')).toEqual([
      'pg.status|pg.hstore',
    ]);
  });

  test('in a table of another Colonnade', async () => {
    await here.run(
      `CREATE REMOTE TABLE remote (${COLUMNS}) ON 'colonnade://127.0.0.1:${here.port}/main/public/own' WITH USER 'admin' PASSWORD '${PASSWORD}'`,
      `CREATE SERVER self FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${here.port}', dbname 'main')`,
      `CREATE USER MAPPING FOR admin SERVER self OPTIONS (user 'admin', password '${PASSWORD}')`,
      `CREATE FOREIGN TABLE far (${COLUMNS}) SERVER self OPTIONS (table_name 'own')`,
    );
    await expectAnswers('remote');
    await expectAnswers('far');
  });

  test('as parameters, in text and in binary, and from a file', async () => {
    const text = 'SELECT n FROM own WHERE status >= $1 AND email = $2';
    expect((await here.pool.query(text, ['open', 'ann@x'])).rows).toEqual([{ n: '2' }]);
    expect((await here.pool.query(text, [Buffer.from('open'), Buffer.from('ann@x')])).rows).toEqual([{ n: '2' }]);
    await expect(here.pool.query(text, [Buffer.from('open'), Buffer.of(0xff)])).rejects.toMatchObject({
      code: '22021',
    });
    await expect(here.pool.query('SELECT $1::point', [Buffer.alloc(16)])).rejects.toMatchObject({ code: '0A000' });
    const file = `${here.dir}.csv`;
    writeFileSync(file, await succeed(['sql', '--format', 'csv', '-c', 'TABLE own'], options()));
    await here.run(`CREATE TABLE loaded (${KEYED})`);
    await succeed(['load', 'loaded', file], options());
    await expectAnswers('loaded');
  });

  test('a composite value as a parameter in binary', async () => {
    const type = `CREATE TYPE sent AS (b bool, i int8, f float8, d numeric(6,2), x numeric, c char(3), day date, t time, tz timestamptz,
      span interval, u uuid, raw bytea, doc jsonb, ns int[], step step)`;
    await Promise.all([postgres.run(type), here.run(type)]);
    const value = `ROW(true, -5, 0.1, 1.5, 'NaN', 'a', '-infinity', '10:00', '1999-01-01 00:00Z', '1 mon -2 days 3 s',
      'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00', '[1.0]', '[0:1][1:1]={{1},{NULL}}', ROW('open', 2))::sent`;
    const [hex] = await postgres.lines(`SELECT encode(record_send(${value}), 'hex')`);
    const echo = (bytes: Buffer) => here.pool.query('SELECT $1::sent AS echo', [bytes]);
    const bytes = Buffer.from(hex, 'hex');
    expect([(await echo(bytes)).rows[0].echo]).toEqual(await postgres.lines(`SELECT ${value}`));
    await expect(echo(bytes.subarray(0, -1))).rejects.toMatchObject({ code: '22P03' });
  });

  test('a table that is made while its type changes does not commit', async () => {
    await here.run("CREATE TYPE side AS ENUM ('left')");
    const client = await here.pool.connect();
    await client.query('BEGIN; CREATE TABLE late (side side)');
    await here.run("ALTER TYPE side ADD VALUE 'right'");
    await expect(client.query('COMMIT').finally(() => client.release())).rejects.toMatchObject({ code: '40001' });
  });

  test('in a restored table, unless its labels have moved', async () => {
    const backup = `${here.dir}-backup`;
    const restore = (...more: string[]) => colonnade(['restore', backup, '--table', 'loaded', ...more], options());
    await succeed(['backup', backup], options());
    await here.run('DROP TABLE loaded', "ALTER TYPE status ADD VALUE 'held' BEFORE 'done'");
    expect(await restore()).toMatchObject({ status: 0 });
    await expectAnswers('loaded');
    await here.run("UPDATE loaded SET status = 'held' WHERE n = 1", 'DROP TABLE loaded');
    await here.run("ALTER TYPE status RENAME VALUE 'new' TO 'fresh'");
    expect((await restore()).stderr).toMatch(/already has type "status"/);
    await here.run("ALTER TYPE status RENAME VALUE 'fresh' TO 'new'");
    expect(await restore('--into', 'old')).toMatchObject({ status: 0 });
    await expectAnswers('old.loaded');
    expect(await here.failure('UPDATE old.loaded SET n = 0')).toMatch(/^23514/);
    expect(await here.failure('DROP TYPE old.status')).toMatch(/^2BP01/);
  });

  test('through a subscription, and through a subscription to that', async () => {
    await postgres.run('CREATE PUBLICATION tickets FOR TABLE tickets');
    const next = await colonnadeServer(folder, 'next');
    await here.run(`CREATE TABLE tickets (${KEYED})`, 'CREATE PUBLICATION tickets FOR TABLE tickets');
    await next.run(
      "CREATE TYPE unused AS ENUM ('a')",
      TYPES.replace("'new', ", ''),
      "ALTER TYPE status ADD VALUE 'new' BEFORE 'open'",
      `CREATE TABLE tickets (${KEYED})`,
    );
    await subscribe(here, postgres, 'tickets');
    await subscribe(next, here, 'tickets');
    await postgres.run(
      "INSERT INTO tickets VALUES ('Cy@x', 'new', '{done}', 4, '(0,0)', 'b=>2')",
      "UPDATE tickets SET email = upper(email), n = n + 10 WHERE status = 'open'",
      "DELETE FROM tickets WHERE email = 'ann@x' AND status = 'new'",
    );
    for (const subscriber of [here, next]) {
      await converge(subscriber, postgres, 'SELECT * FROM tickets ORDER BY n');
      await expectAnswers('tickets', subscriber);
    }
    await next.stop();
  });

  describe('with every other type in one table', () => {
    async function expectEvery(table: string, parcel = 'parcel') {
      for (const sql of EVERY_QUERY)
        expect
          .soft(await here.lines(sql.replace('#', table).replace('::parcel', `::${parcel}`)).catch(String), sql)
          .toEqual(await postgres.lines(sql.replace('#', 'every')));
    }
    beforeAll(async () => {
      for (const server of [postgres, here])
        await server.run(EVERY_DEFINITION, `CREATE TABLE every (${EVERY_COLUMN}, PRIMARY KEY (id))`);
      await postgres.run(`INSERT INTO every ${everyRow(1)}`, 'CREATE PUBLICATION every FOR TABLE every');
    });

    test('as a foreign table', async () => {
      await here.run(
        `CREATE FOREIGN TABLE every_declared (${EVERY_COLUMN}) SERVER pg OPTIONS (table_name 'every')`,
        'IMPORT FOREIGN SCHEMA public LIMIT TO (every) FROM SERVER pg INTO pg',
      );
      await expectEvery('every_declared');
      await expectEvery('pg.every');
    });

    test('through a subscription, by its key and by the whole row, and through one to that', async () => {
      const third = await colonnadeServer(folder, 'third');
      await third.run(TYPES, EVERY_DEFINITION, `CREATE TABLE every (${EVERY_COLUMN}, PRIMARY KEY (id))`);
      await here.run('CREATE PUBLICATION every FOR TABLE every');
      await subscribe(here, postgres, 'every');
      await subscribe(third, here, 'every');
      await postgres.run(
        `INSERT INTO every ${everyRow(11)}`,
        `UPDATE every SET jsonb_value = jsonb_set(jsonb_value, '{n}', '11') WHERE id = 1`,
        'ALTER TABLE every REPLICA IDENTITY FULL',
        'UPDATE every SET id = id + 10 WHERE id > 10',
        'DELETE FROM every WHERE id = 2',
      );
      for (const subscriber of [here, third]) await converge(subscriber, postgres, 'SELECT * FROM every ORDER BY id');
      await expectEvery('every');
      await third.stop();
    });

    test('in a restored table', async () => {
      const backup = `${here.dir}-every`;
      await succeed(['backup', backup], options());
      await succeed(['restore', backup, '--table', 'public.every', '--into', 'restored'], options());
      await expectEvery('restored.every', 'restored.parcel');
    });

    test('through a file of each text format', async () => {
      for (const format of ['csv', 'json']) {
        const file = `${here.dir}-every.${format}`;
        writeFileSync(file, await succeed(['sql', '--format', format, '-c', 'TABLE every'], options()));
        await here.run(`CREATE TABLE every_${format} (LIKE every)`);
        await succeed(['load', `every_${format}`, file], options());
        // JSON has no place for an array's lower bound.
        await here.run(`UPDATE every_${format} SET ints_value = '[0:1]={9,2}' WHERE ints_value = '{9,2}'`);
        await expectEvery(`every_${format}`);
      }
    });

    test('an array with a shape as a parameter in binary', async () => {
      for (const value of [
        "'[0:1][2:2]={{1},{NULL}}'::int[]",
        "'{{a},{b}}'::text[]",
        "'[-1:0]={1.5,NaN}'::numeric[]",
      ]) {
        const [hex] = await postgres.lines(`SELECT encode(array_send(${value}), 'hex')`);
        const { rows } = await here.pool.query(`SELECT $1::${value.split('::')[1]} AS echo`, [Buffer.from(hex, 'hex')]);
        expect([rows[0].echo]).toEqual(await postgres.lines(`SELECT ${value}`));
      }
    });

    test('a foreign array whose NULLs spell a header is refused', async () => {
      await postgres.run(`CREATE TABLE spelled AS SELECT ARRAY[${SPELLED_HEADER.map(String)}] AS a`);
      await here.run('CREATE FOREIGN TABLE spelled (a int[]) SERVER pg');
      expect(await here.failure('TABLE spelled')).toMatch(/^0A000 .*spell/);
    });

    test('as a table of another Colonnade', async () => {
      await here.run(
        `CREATE REMOTE TABLE every_remote (${EVERY_COLUMN}) ON 'colonnade://127.0.0.1:${here.port}/main/public/every' WITH USER 'admin' PASSWORD '${PASSWORD}'`,
      );
      // Its rows come as Arrow, whose lists have one dimension.
      expect(await here.failure('TABLE every_remote')).toMatch(/^0A000 .*several dimensions/);
      await postgres.run("UPDATE every SET ints_value = '{9,2}' WHERE ints_value <> '{}'");
      await converge(here, postgres, 'SELECT * FROM every ORDER BY id');
      await expectEvery('every_remote');
    });
  });

  test('a NaN in a numeric(p, s) stops a subscription until the column has no precision', async () => {
    for (const server of [postgres, here])
      await server.run('CREATE TABLE prices (id int PRIMARY KEY, price numeric(5,2))');
    await postgres.run('INSERT INTO prices VALUES (1, 1.25)', 'CREATE PUBLICATION prices FOR TABLE prices');
    await subscribe(here, postgres, 'prices');
    await converge(here, postgres, 'TABLE prices');
    await postgres.run("INSERT INTO prices VALUES (2, 'NaN')");
    await eventually(async () => expect(await statusOf(here, 'prices')).toMatch(/0A000.*"prices".*TYPE numeric/));
    await here.run('ALTER TABLE prices ALTER COLUMN price TYPE numeric');
    await converge(here, postgres, 'SELECT * FROM prices ORDER BY price');
  });
});
