// pg_dump's output goes from PostgreSQL to Colonnade and back, and loses nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { run } from '../support/postgres-clients.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';

const SCHEMA = readFileSync(join(import.meta.dirname, 'dump/schema.sql'), 'utf8');
const ROLES = 'CREATE USER clerk; CREATE ROLE auditors';

async function output(url: string, command: string[], input = ''): Promise<string> {
  const { status, stdout, stderr } = await run(url, command, { input });
  expect({ status, problems: stderr.match(/^.*(ERROR|error|warning):.*$/gm) }, stderr).toEqual({
    status: 0,
    problems: null,
  });
  return stdout;
}

const psql = (url: string, input: string) => output(url, ['psql', '-XAtq', '-v', 'ON_ERROR_STOP=1'], input);
/** The key of `\restrict` is random. */
const dump = async (url: string, ...options: string[]) =>
  (await output(url, ['pg_dump', ...options])).replace(/^\\(un)?restrict .*$/gm, '');

/** A count and a checksum of each table's rows, and where each sequence stands. */
const contents = (url: string) =>
  psql(
    url,
    String.raw`SELECT format('SELECT %L, count(*), md5(string_agg(r, chr(10) ORDER BY r)) FROM (SELECT t::text COLLATE "C" AS r FROM ONLY %I.%I t) s', relname, nspname, relname)
      FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
      WHERE nspname IN ('public', 'shop', 'Odd schema') AND relkind IN ('r', 'm') AND relispopulated AND relname <> 'far' ORDER BY relname \gexec
    SELECT sequencename, last_value FROM pg_sequences ORDER BY 1`,
  );

describe.skipIf(!postgresInstalled)('pg_dump', () => {
  let both: Both;
  let databases = 0;

  async function emptyDatabases() {
    const name = `copy${++databases}`;
    await psql(both.theirs, `CREATE DATABASE ${name}`);
    const db = await connect(both.cluster.url);
    await db.admin.createDatabase(name);
    await db.admin.releaseDatabase(name);
    await db.close();
    return { ours: both.ours.replace(/\w+$/, name), theirs: both.theirs.replace(/\w+$/, name) };
  }

  beforeAll(async () => {
    both = await startBoth();
    await psql(both.ours, `${ROLES}; CREATE USER postgres SUPERUSER`);
    await psql(both.theirs, `${ROLES}; CREATE USER admin SUPERUSER; ${SCHEMA}`);
  });
  afterAll(() => both?.stop());

  const byPsql = async (from: string, to: string) => psql(to, await dump(from));
  const byArchive = (from: string, to: string) =>
    output(from, ['bash', '-o', 'pipefail', '-c', 'pg_dump -Fc | pg_restore --exit-on-error -d "$0"', to]);

  test.for([
    ['psql', byPsql],
    ['pg_restore', byArchive],
  ] as const)('a database goes there and back by %s', async ([, copy]) => {
    const { ours, theirs: back } = await emptyDatabases();
    await copy(both.theirs, ours);
    await copy(ours, back);
    expect(await dump(back, '--schema-only')).toBe(await dump(both.theirs, '--schema-only'));
    const expected = await contents(both.theirs);
    expect([await contents(ours), await contents(back)]).toEqual([expected, expected]);
  });

  test('placements pass through PostgreSQL, and what it lacks is told of', async () => {
    const [first, second] = [await emptyDatabases(), await emptyDatabases()];
    await psql(
      first.ours,
      `CREATE TABLE keyed (id int PRIMARY KEY, "A b" text) WITH (sort_key = '"A b"', compression = zstd, fillfactor = 50);
      COMMENT ON TABLE keyed IS 'mine';
      CREATE TABLE mirrored (id int, "A b" text) WITH (shard = all);
      CREATE TABLE daily (day date) PARTITION BY RANGE (day) WITH (partition_interval = '1 day', shard_key = 'day');
      INSERT INTO keyed VALUES (1, 'a'); INSERT INTO mirrored VALUES (2, 'b'); INSERT INTO daily VALUES ('2020-01-01');
      CREATE MERGE TABLE merged (id int, "A b" text); ALTER TABLE merged ADD TABLE keyed; ALTER TABLE merged ADD TABLE mirrored`,
    );
    await byPsql(first.ours, first.theirs);
    expect(await psql(first.theirs, "SELECT sum(id), obj_description('merged'::regclass) FROM merged")).toBe(
      '3|In Colonnade this was a merge table of public.keyed, public.mirrored.\n',
    );
    await byPsql(first.theirs, second.ours);
    const placements = `SELECT relname, reloptions, obj_description(oid) FROM pg_class
      WHERE relname IN ('keyed', 'mirrored', 'daily') ORDER BY 1; TABLE daily`;
    expect(await psql(second.ours, placements)).toBe(
      [
        'daily|{shard_key=day,"partition_interval=1 day"}|',
        String.raw`keyed|{shard_key=id,"sort_key=\"A b\"",compression=zstd,fillfactor=50}|mine`,
        'mirrored|{shard=all}|',
        '2020-01-01\n',
      ].join('\n'),
    );
  });

  test('a key that is not enforced passes through PostgreSQL', async () => {
    const [first, second] = [await emptyDatabases(), await emptyDatabases()];
    await psql(
      first.ours,
      `CREATE TABLE "Z z" ("I d" int PRIMARY KEY);
      CREATE TABLE a (id int CONSTRAINT "K k" REFERENCES "Z z" NOT ENFORCED); CREATE TABLE heir () INHERITS (a);
      CREATE TABLE b (id int CONSTRAINT k REFERENCES "Z z" NOT ENFORCED) PARTITION BY LIST (id);
      CREATE TABLE b1 PARTITION OF b DEFAULT;
      COMMENT ON CONSTRAINT "K k" ON a IS 'mine'; INSERT INTO a VALUES (1); INSERT INTO b VALUES (2)`,
    );
    await byPsql(first.ours, first.theirs);
    await byPsql(first.theirs, second.ours);
    const keys = `SELECT conrelid::regclass::text, conname, pg_get_constraintdef(oid), obj_description(oid)
      FROM pg_constraint WHERE contype IN ('c', 'f') ORDER BY 1, 2; TABLE a; TABLE b`;
    expect(await psql(second.ours, keys)).toBe(await psql(first.ours, keys));
  });

  test('--inserts dumps a remote table, and a merge table with no members', async () => {
    const [from, to] = [await emptyDatabases(), await emptyDatabases()];
    const { host, pathname, username, password } = new URL(from.ours);
    await psql(from.ours, 'CREATE TABLE t AS SELECT 7 AS a');
    await psql(
      to.ours,
      `CREATE MERGE TABLE bare (a int);
      CREATE REMOTE TABLE far (a int) ON 'colonnade://${host}${pathname}/public/t' WITH USER '${username}' PASSWORD '${password}'`,
    );
    await psql(to.theirs, await dump(to.ours, '--inserts'));
    expect(await psql(to.theirs, 'TABLE bare UNION ALL TABLE far')).toBe('7\n');
  });

  test('a subscription restores into PostgreSQL', async () => {
    const [from, to] = [await emptyDatabases(), await emptyDatabases()];
    await psql(from.ours, 'CREATE PUBLICATION p');
    await psql(to.ours, `CREATE SUBSCRIPTION s CONNECTION '${from.ours}' PUBLICATION p`);
    await byPsql(to.ours, to.theirs);
    const withoutPassword = from.ours.replace(/^\w+:\/\/(\w+):[^@]*/, 'postgresql://$1');
    expect(await psql(to.theirs, 'SELECT subconninfo FROM pg_subscription')).toBe(`${withoutPassword}\n`);
    await psql(to.ours, 'DROP SUBSCRIPTION s');
  });

  test('a user who is no admin is told that the dump may lack things', async () => {
    const { ours } = await emptyDatabases();
    const { stderr } = await run(ours, ['psql', '-X'], { input: 'SET ROLE clerk; SET synchronize_seqscans TO off' });
    expect(stderr).toContain('a dump by "clerk" leaves out');
  });

  test('the schedule makes no partition in the way of one that a restore has yet to attach', async () => {
    const { ours } = await emptyDatabases();
    const restoring = (name: string) => `
      CREATE TABLE ${name} (day date) PARTITION BY RANGE (day);
      COMMENT ON TABLE ${name} IS 'Colonnade keeps this table WITH (partition_interval = ''1 day'')';
      CREATE TABLE ${name}_old PARTITION OF ${name} FOR VALUES FROM ('2020-01-01') TO ('2020-01-02');`;
    await psql(ours, `CREATE TABLE daily_rest (day date); ${restoring('daily')} ${restoring('tended')}`);
    const tended = "SELECT count(*) > 1 FROM pg_inherits WHERE inhparent = 'tended'::regclass";
    await eventually(async () => expect(await psql(ours, tended)).toBe('t\n'));
    await psql(ours, "ALTER TABLE daily ATTACH PARTITION daily_rest FOR VALUES FROM ('2020-01-02') TO (MAXVALUE)");
  });

  test('cursors and time zones are listed as PostgreSQL lists them', async () => {
    const script = `BEGIN;
      DECLARE a NO SCROLL CURSOR FOR SELECT 1;
      DECLARE b BINARY SCROLL CURSOR WITH HOLD FOR SELECT 2;
      SELECT name, statement, is_holdable, is_binary, is_scrollable, creation_time IS NULL FROM pg_cursors ORDER BY 1;
      COMMIT; SELECT name FROM pg_cursors;
      DISCARD ALL;
      DECLARE c CURSOR WITH HOLD FOR SELECT 3;
      SELECT name FROM pg_cursors;
      SELECT * FROM pg_timezone_names WHERE name ~ '^(Africa|America|Asia|Australia|Etc|Europe|UTC)' ORDER BY name COLLATE "C"`;
    expect(await psql(both.ours, script)).toBe(await psql(both.theirs, script));
  });

  test('pgbench makes its tables', async () => {
    await output(both.ours, ['pgbench', '--initialize', '--quiet', '--foreign-keys']);
    expect(await psql(both.ours, 'SELECT count(*) FROM pgbench_accounts')).toBe('100000\n');
  });
});
