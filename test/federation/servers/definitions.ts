import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { expect, test } from 'vitest';
import { READER } from '../../support/clickhouse.ts';
import { failure, lines, script } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

export function definitionTests(sources: Sources) {
  test.for([
    ['CREATE EXTENSION pg_trgm', '0A000'],
    ['CREATE SERVER pg FOREIGN DATA WRAPPER postgres_fdw', '42710'],
    ['CREATE SERVER s FOREIGN DATA WRAPPER file_fdw', '42704'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (password 'x')", 'HV00D'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (constructor 'x')", 'HV00D'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (port '70000')", '22023'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER clickhouse_fdw OPTIONS (host 'localhost/?x=')", '22023'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER clickhouse_fdw OPTIONS (host '::1:')", '22023'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (sslrootcert 'root.crt')", '22023'],
    ["CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw OPTIONS (port '1', port '2')", '42710'],
    ['ALTER SERVER pg OPTIONS (DROP sslmode)', '42704'],
    ['ALTER SERVER pg RENAME TO ch', '42710'],
    ['DROP SERVER pg', '2BP01'],
    ['CREATE USER MAPPING FOR admin SERVER pg', '42710'],
    ['CREATE USER MAPPING FOR nobody SERVER pg', '42704'],
    ['DROP USER MAPPING FOR PUBLIC SERVER pg', '42704'],
    ['CREATE FOREIGN TABLE t (a int) SERVER nowhere', '42704'],
    ['CREATE FOREIGN TABLE t (a int PRIMARY KEY) SERVER pg', '0A000'],
    ["CREATE FOREIGN TABLE t (a int) SERVER ch OPTIONS (schema_name 'x')", 'HV00D'],
    ['IMPORT FOREIGN SCHEMA nowhere FROM SERVER pg INTO pg', 'HV00Q'],
    ['IMPORT FOREIGN SCHEMA nowhere FROM SERVER ch INTO ch', 'HV00Q'],
  ])('%s is refused', async ([sql, code]) => {
    expect((await failure(sources.db, sql!)).slice(0, 5)).toBe(code);
  });

  test('a server and its tables can be altered and dropped', async () => {
    const { db, postgres } = sources;
    await script(
      db,
      `CREATE EXTENSION postgres_fdw; CREATE EXTENSION unaccent; CREATE EXTENSION IF NOT EXISTS clickhouse_fdw;
      CREATE SERVER moving FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${postgres.port}', dbname 'wrong');
      CREATE USER MAPPING FOR CURRENT_USER SERVER moving OPTIONS (user 'wrong');
      CREATE FOREIGN TABLE animals (number int OPTIONS (column_name 'id')) SERVER moving;
      ALTER SERVER moving OPTIONS (SET dbname 'far'); ALTER SERVER moving RENAME TO moved;
      ALTER USER MAPPING FOR admin SERVER moved OPTIONS (SET user 'postgres')`,
    );
    expect(await failure(db, 'TABLE animals')).toBe('42P01 server "moved": relation "public.animals" does not exist');
    await script(
      db,
      `ALTER FOREIGN TABLE animals OPTIONS (ADD table_name 'pets'), ADD COLUMN label text OPTIONS (column_name 'name');
      CREATE VIEW first_animal AS SELECT * FROM animals WHERE number = 1;
      ALTER FOREIGN TABLE animals RENAME COLUMN label TO title; ALTER FOREIGN TABLE animals RENAME TO beasts`,
    );
    expect(await lines(db, 'SELECT title, label FROM beasts JOIN first_animal USING (number)')).toEqual([
      'pet 1|pet 1',
    ]);
    expect(await failure(db, 'ALTER FOREIGN TABLE beasts ALTER number TYPE text')).toMatch(/^2BP01/);
    expect(await failure(db, "INSERT INTO beasts VALUES (1, 'x')")).toMatch(/foreign table "beasts"/);
    expect(await failure(db, 'DROP FOREIGN TABLE first_animal')).toMatch(/^42809/);
    expect(await lines(db, "SELECT name, wrapper, options ->> 'dbname' FROM sys.servers WHERE name = 'moved'")).toEqual(
      ['moved|postgres_fdw|far'],
    );
    await db.execute('DROP SERVER moved CASCADE');
    expect(await lines(db, "SELECT name FROM sys.tables WHERE name IN ('beasts', 'first_animal')")).toEqual([]);
  });

  test('an import takes views and partitioned tables, leaves out partitions, and is all or nothing', async () => {
    const { db, pg } = sources;
    await pg.query(`CREATE SCHEMA zoo; CREATE TABLE zoo.all (n int) PARTITION BY LIST (n); CREATE TABLE zoo.one PARTITION OF zoo.all FOR VALUES IN (1);
      CREATE VIEW zoo.seen AS SELECT 1 AS n; CREATE TABLE zoo.skipped (n int)`);
    await script(db, 'CREATE SCHEMA zoo; CREATE TABLE zoo.skipped (n int)');
    const tables = () =>
      lines(db, "SELECT table_name FROM information_schema.tables WHERE table_schema = 'zoo' ORDER BY 1");
    expect(await failure(db, 'IMPORT FOREIGN SCHEMA zoo FROM SERVER pg INTO zoo')).toMatch(/^42P07/);
    expect(await tables()).toEqual(['skipped']);
    await db.execute('IMPORT FOREIGN SCHEMA zoo EXCEPT (skipped) FROM SERVER pg INTO zoo');
    expect(await tables()).toEqual(['all', 'seen', 'skipped']);
  });

  test("only an admin defines, and a user reads with a mapping of their own or through another's view", async () => {
    const { db, cluster, pg } = sources;
    await pg.query(
      'CREATE VIEW me AS SELECT current_user::text AS name; CREATE USER clerk; GRANT SELECT ON me TO clerk',
    );
    await script(
      db,
      `CREATE USER clerk PASSWORD 'secret'; CREATE FOREIGN TABLE me (name text) SERVER pg; CREATE VIEW admin_there AS TABLE me;
      GRANT SELECT ON me, admin_there TO clerk; GRANT CREATE ON SCHEMA public TO clerk`,
    );
    const clerk = await connect({ url: cluster.url, user: 'clerk', password: 'secret' });
    for (const sql of [
      'CREATE SERVER s FOREIGN DATA WRAPPER postgres_fdw',
      "ALTER SERVER pg OPTIONS (SET port '1')",
      'DROP SERVER pg CASCADE',
      "CREATE USER MAPPING FOR clerk SERVER pg OPTIONS (user 'postgres')",
      'CREATE FOREIGN TABLE mine (id int) SERVER pg',
      "ALTER FOREIGN TABLE me OPTIONS (table_name 'pets')",
      'IMPORT FOREIGN SCHEMA public FROM SERVER pg INTO public',
    ])
      expect(await failure(clerk, sql), sql).toMatch(/^42501/);
    expect(await failure(clerk, 'TABLE me')).toBe('42704 server "pg": user mapping not found for user "clerk"');
    await db.execute('CREATE USER MAPPING FOR clerk SERVER pg');
    expect(await lines(clerk, 'SELECT * FROM me, admin_there')).toEqual(['clerk|postgres']);
    expect(await lines(clerk, 'SELECT server, username FROM sys.user_mappings')).toEqual(['pg|clerk']);
    expect(await failure(db, 'DROP USER clerk')).toMatch(/^2BP01/);
    await clerk.close();
  });

  test("a mapping's password is in no system table, plan or file", async () => {
    const { db, cluster } = sources;
    await sources.import('ch', 'pets');
    const shown = [
      'TABLE sys.user_mappings',
      'TABLE sys.servers',
      'TABLE sys.queries',
      'EXPLAIN (ANALYZE, VERBOSE) SELECT max(id) FROM ch.pets',
    ];
    for (const sql of shown) expect((await lines(db, sql)).join()).not.toContain(READER.password);
    const files = readdirSync(cluster.dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(
      files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(READER.password)),
    ).toEqual([]);
  });
}
