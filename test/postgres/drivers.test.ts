// Real clients. What each gets from Colonnade must be what it gets from PostgreSQL.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { succeed } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { connectPg, psql, run } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';
import { JAVA, noJdbc, noOdbc, noPsycopg, PYTHON } from './installed.ts';
import { COLUMNS, CREATE_SAMPLES, ROWS } from './samples.ts';

const PAGE = 'docs/reference/postgres-clients.md';

describe.skipIf(!postgresInstalled)('drivers', () => {
  let both: Both;
  beforeAll(async () => {
    both = await startBoth();
    for (const { stderr } of await both.onBoth((url) => psql(url, CREATE_SAMPLES))) expect(stderr).toBe('');
  });
  afterAll(() => both?.stop());

  async function expectSame(work: (url: string) => ReturnType<typeof run>) {
    const [ours, theirs] = await both.onBoth(work);
    expect(theirs.status, theirs.stderr).toBe(0);
    expect(ours.stderr).toBe(theirs.stderr);
    expect(ours.stdout).toBe(theirs.stdout);
    return ours;
  }

  const driver = (name: string) => join(import.meta.dirname, 'drivers', name);

  function saved(name: string, text: string) {
    writeFileSync(join(both.cluster.dir, name), text);
    return join(both.cluster.dir, name);
  }

  test('psql: every type, printed and through COPY', async () => {
    const options = ['', 'csv header', "(format csv, delimiter ';', null 'nil', quote '|', escape '\\')"];
    await expectSame((url) => {
      const file = join(both.cluster.dir, `rows-${new URL(url).port}`);
      const copies = options.map(
        (option) => `\\copy (SELECT * FROM samples ORDER BY id) to stdout ${option}
        \\copy samples to '${file}' ${option}
        \\copy psql_copy from '${file}' ${option}`,
      );
      return psql(
        url,
        `CREATE TABLE psql_copy (id integer, ${COLUMNS});
        ${copies.join('\n')}
        SET TIME ZONE 'America/St_Johns';
        SELECT * FROM psql_copy ORDER BY id;`,
      );
    });
  });

  test('psql: numbers and times of many sizes', async () => {
    const sql = `SELECT n / 8.0::float8, n / 1e6::float8, n * 99999.9::float8, n / 7::float8, (n * n)::numeric(12,0),
      (n * 0.001)::numeric(20,18), (n * 0.01)::numeric(9,2), date '2000-01-01' + n * 999,
      timestamp '2000-01-01' + n * interval '1 year 1:01:01.001'
      FROM generate_series(-2200, 9999, 11) n ORDER BY n`;
    expect((await expectSame((url) => psql(url, sql))).stderr).toBe('');
  });

  test('psql: a user of its own database makes a mirror table, describes it and copies into it', async () => {
    const admin = ['--url', both.cluster.url];
    await succeed(['create', 'postgres', ...admin]);
    await succeed(['release', 'postgres', ...admin]);
    const grant = "CREATE USER abc PASSWORD 'abc';\n\\c postgres\nGRANT CREATE ON SCHEMA public TO abc;";
    expect((await psql(both.ours, grant)).stderr).toBe('');
    const url = `postgres://abc:abc@127.0.0.1:${new URL(both.ours).port}/postgres`;
    const input = `create table depots(id int primary key, street char(8), bays int) with (shard = all);
      insert into depots(id,street,bays) values(1, 'Mill', 007);
      \\copy depots from stdin csv\n2,Quay,3\n\\.
      \\d
      \\d depots
      select * from depots order by id;
      create user another;`;
    const { stdout, stderr } = await run(url, ['psql', '-XAt', '-v', 'VERBOSITY=sqlstate', url], { input });
    expect(stderr).toBe('ERROR:  42501\n');
    expect(stdout.split('\n')).toEqual([
      ...['CREATE TABLE', 'INSERT 0 1', 'COPY 1', 'public|depots|table|abc'],
      ...['id|integer||not null|', 'street|character(8)|||', 'bays|integer|||', '1|Mill    |7', '2|Quay    |3', ''],
    ]);
  });

  test('psql: TLS and channel binding', async () => {
    const PGSSLROOTCERT = saved('ca.pem', await succeed(['ca', '--url', both.cluster.url]));
    for (const env of [
      { PGSSLMODE: 'disable' },
      { PGSSLMODE: 'require', PGCHANNELBINDING: 'disable' },
      { PGSSLMODE: 'verify-full', PGCHANNELBINDING: 'require', PGSSLROOTCERT },
    ]) {
      expect(await psql(both.ours, 'SELECT current_user', env)).toEqual({ status: 0, stdout: 'admin\n', stderr: '' });
      expect((await psql(both.ours, '', { ...env, PGPASSWORD: 'wrong' })).stderr).toContain(
        'password authentication failed',
      );
    }
  });

  test('node-postgres: every type as a parameter and as a result', async () => {
    const [ours, theirs] = await both.onBoth(async (url) => {
      const client = await connectPg(url, { ssl: url === both.ours && { rejectUnauthorized: false } });
      await client.query(`CREATE TABLE node_copy (id integer, ${COLUMNS})`);
      const text = `INSERT INTO node_copy VALUES (${ROWS[0]!.map((_, at) => `$${at + 1}`)})`;
      for (const values of ROWS) await client.query({ name: 'insert', text, values });
      const read = (table: string) => client.query(`SELECT * FROM ${table} WHERE id >= $1 ORDER BY id`, [0]);
      const [{ rows, fields }, original] = [await read('node_copy'), await read('samples')];
      await client.end();
      expect(rows).toEqual(original.rows);
      return {
        rows,
        fields: fields.map((field) => [field.name, field.dataTypeID, field.dataTypeSize, field.dataTypeModifier]),
      };
    });
    expect(ours).toEqual(theirs);
  });

  test.skipIf(noPsycopg)('psycopg', () => expectSame((url) => run(url, [PYTHON, driver('with_psycopg.py')])));
  test.skipIf(noOdbc)('ODBC', () => expectSame((url) => run(url, [PYTHON, driver('with_odbc.py')])));
  test.skipIf(noJdbc)('JDBC', () => expectSame((url) => run(url, [...JAVA, driver('WithJdbc.java')])));

  test.for(['simple', 'extended', 'prepared'])('pgbench -M %s', async (mode) => {
    const script = saved(
      'transfer.sql',
      `\\set amount random(1, 100)
      BEGIN;
      UPDATE ${mode}_tills SET total = total + :amount WHERE id = :client_id;
      INSERT INTO ${mode}_sales VALUES (:client_id, :amount);
      END;
      SELECT total, ${mode === 'simple' ? ':amount' : ':amount::integer'} AS last FROM ${mode}_tills WHERE id = :client_id \\gset
      SELECT 1 / (:total::integer >= :last::integer)::integer;`.replaceAll(/^ +/gm, ''),
    );
    await expectSame(async (url) => {
      await psql(
        url,
        `CREATE TABLE ${mode}_tills AS SELECT n AS id, 0 AS total FROM generate_series(0, 1) n;
        CREATE TABLE ${mode}_sales (till integer, amount integer);`,
      );
      const bench = await run(url, ['pgbench', '-n', '-M', mode, '-c', '2', '-t', '5', '-f', script]);
      expect(bench.stdout, bench.stderr).toContain('processed: 10/10');
      return psql(url, `SELECT count(*), sum(amount) = (SELECT sum(total) FROM ${mode}_tills) FROM ${mode}_sales`);
    });
  });

  test.for(['simple', 'extended', 'prepared'])('pgbench -M %s: every type', async (mode) => {
    const names = ROWS[0]!.slice(1).map((_, at) => `c${at}`);
    // In its simple mode pgbench pastes a variable into the text, so the server quotes it first.
    const fetched = names.map((name) => (mode === 'simple' ? `quote_literal(${name}::text) AS ${name}` : name));
    const script = saved(
      'types.sql',
      `SELECT ${fetched} FROM samples WHERE id = 0 \\gset\nINSERT INTO ${mode}_copy VALUES (0, ${names.map((name) => `:${name}`)});`,
    );
    await psql(both.ours, `CREATE TABLE ${mode}_copy (id integer, ${COLUMNS})`);
    expect((await run(both.ours, ['pgbench', '-n', '-M', mode, '-t', '1', '-f', script])).stderr).toBe('');
    const [copy, original] = await Promise.all([
      psql(both.ours, `TABLE ${mode}_copy`),
      psql(both.theirs, 'SELECT * FROM samples WHERE id = 0'),
    ]);
    expect(copy).toEqual(original);
  });

  describe('the examples of the manual', () => {
    const expectResult = async (command: string[], input = '') => {
      const { stdout, stderr } = await run(both.ours, command, { input, cwd: join(import.meta.dirname, '../..') });
      expect(stdout, stderr).toBe(example(PAGE, 'result'));
    };
    // The example for psql makes the table that the others read.
    beforeAll(() => expectResult(['bash', '-ec', example(PAGE, 'psql')]));
    test('node-postgres', () => expectResult([process.execPath, '--input-type=module'], example(PAGE, 'node')));
    test.skipIf(noPsycopg)('psycopg', () => expectResult([PYTHON], example(PAGE, 'psycopg')));
    test.skipIf(noOdbc)('ODBC', () => expectResult([PYTHON], example(PAGE, 'odbc')));
    test.skipIf(noJdbc)('JDBC', () => expectResult([...JAVA, saved('Rain.java', example(PAGE, 'jdbc'))]));
  });
});
