// pg_dump's output goes from PostgreSQL to Colonnade and back, and loses nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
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

  test('pgbench makes its tables', async () => {
    await output(both.ours, ['pgbench', '--initialize', '--quiet', '--foreign-keys']);
    expect(await psql(both.ours, 'SELECT count(*) FROM pgbench_accounts')).toBe('100000\n');
  });
});
