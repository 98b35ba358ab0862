// What PostgreSQL has and we lack is 0A000, by its name. What neither has fails as it does there.
import { join } from 'node:path';
import { connect, type Database } from '@colonnade/client';
import { loadParser, parseTypeName } from '@colonnade/sql';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bind } from '../functions/oracle.ts';
import { nodeFolder } from '../support/nodes.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { codeOf, failure } from '../support/sql.ts';
import { builtinLists, callables } from './builtin-lists.ts';
import { catalogLists } from './catalog-lists.ts';

const CATALOGS = join(import.meta.dirname, '../../packages/sql/src/postgres/catalogs.ts');
const LISTS = join(import.meta.dirname, '../../packages/sql/src/postgres/builtins.ts');

function codeOfCalling(work: () => unknown) {
  try {
    work();
    return 'ok';
  } catch (error) {
    return error.code;
  }
}

describe.skipIf(!postgresInstalled)('refusals', () => {
  const folder = nodeFolder();
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  let db: Database;
  let session: Awaited<ReturnType<Database['session']>>;
  const inPostgres = (sql: string) =>
    codeOf(postgres.client.query(`BEGIN; ${sql}`).finally(() => postgres.client.query('ROLLBACK')));

  beforeAll(async () => {
    const [server, started] = await Promise.all([folder.server('only', 'secret'), startPostgres(), loadParser()]);
    postgres = started;
    db = await connect(server.url());
    session = await db.session();
    const table = 'CREATE TABLE t (a int NOT NULL CONSTRAINT c CHECK (a > 0))';
    await Promise.all([db.execute(table), postgres.client.query(table)]);
  });
  afterAll(async () => {
    await db?.close();
    await Promise.all([folder.remove(), postgres?.stop()]);
  });

  test('our lists of built-ins are those of PostgreSQL 15', async ({ skip }) => {
    skip(!(await postgres.client.query('SHOW server_version')).rows[0].server_version.startsWith('15.'));
    await expect(await builtinLists(postgres.client)).toMatchFileSnapshot(LISTS);
    await expect(await catalogLists(postgres.client)).toMatchFileSnapshot(CATALOGS);
  });

  test('no function, operator or cast of PostgreSQL is said not to exist', async () => {
    const samples = {
      any: 'int',
      anyrange: 'int4range',
      anyarray: 'int[]',
      anyelement: 'int',
      anynonarray: 'int',
      anycompatible: 'int',
    };
    const typeFor = (name: string) =>
      samples[name.replace('compatiblea', 'a')] ?? (name.startsWith('_') ? `"${name.slice(1)}"[]` : `"${name}"`);
    const calls = (await callables(postgres.client))
      .filter(({ types }) => types.every((type) => codeOfCalling(() => parseTypeName(typeFor(type))) === 'ok'))
      .map(({ name, kind, types }) => {
        const args = types.map((type) => `NULL::${typeFor(type)}`);
        if (kind === 'o') return `${args.slice(0, -1)} ${name} ${args.at(-1)}`;
        return `"${name.replace('.', '"."')}"(${args})${kind === 'w' ? ' OVER ()' : ''}`;
      });
    const { rows: casts } = await postgres.client.query(
      "SELECT format('NULL::%s::%s', castsource::regtype, casttarget::regtype) AS sql FROM pg_cast",
    );
    const denied = [...calls, ...casts.map(({ sql }) => sql)].filter((call) =>
      ['42883', '42704', '42846'].includes(codeOfCalling(() => bind(`SELECT ${call}`))),
    );
    expect(calls.length).toBeGreaterThan(1000);
    expect(denied).toEqual([]);
  });

  test.for([
    ["SELECT bit_length('a'::bytea)", 'function bit_length(bytea)'],
    ["SELECT 'a'::text @@ 'b'::text", 'operator text @@ text'],
    ['SELECT NULL::int4multirange', 'type "int4multirange"'],
    ['SELECT NULL::regoper', 'type "regoper"'],
    ["SELECT tsquery('a')", 'type "tsquery"'],
    ["SELECT 'tid'::regtype", 'type "tid"'],
    ["SELECT current_setting('wal_level', true)", 'parameter "wal_level"'],
    ['SET array_nulls = off', 'the value "off" of parameter "array_nulls"'],
    ['SHOW max_wal_size', 'parameter "max_wal_size"'],
    ['SELECT ctid FROM t', 'column "ctid" of "t"'],
    ['ALTER TABLE t DISABLE TRIGGER ALL', 'ALTER TABLE … DISABLE TRIGGER'],
    ['CREATE OR REPLACE RULE r AS ON INSERT TO t DO NOTHING', 'CREATE RULE'],
    ["CREATE OR REPLACE PROCEDURE p() LANGUAGE sql AS ''", 'CREATE PROCEDURE'],
    ['DROP TEXT SEARCH PARSER IF EXISTS p', 'DROP TEXT SEARCH PARSER'],
    ['GRANT USAGE ON LANGUAGE sql TO PUBLIC', 'a privilege ON LANGUAGE'],
    ['DISCARD TEMP', 'DISCARD TEMP'],
    ['SELECT xmlelement(name a)', 'XMLELEMENT'],
  ])('%s', async ([sql, name]) => {
    expect(await inPostgres(sql!)).toBe('ok');
    expect(await failure(session, sql!)).toBe(`0A000 ${name} is not supported`);
  });

  test.for([
    'SELECT sha513(1)',
    'SELECT _missing(1)',
    'SELECT lower(1)',
    'SELECT sum(true)',
    "SELECT 1 = 'a'::text",
    'SELECT 1 @@@@ 2',
    'SELECT NULL::nothing',
    'SET nothing = 1',
    'SHOW shop.nothing',
    'TABLE pg_nothing',
    'TABLE public.pg_largeobject',
    'SELECT relfrozenxid FROM t',
    'CREATE VIEW v WITH (nothing) AS TABLE t',
  ])('%s is a mistake', async (sql) => {
    expect(await codeOf(session.execute(sql))).toBe(await inPostgres(sql));
  });
});
