import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { example, runExample } from '../support/examples.ts';
import { postgresInstalled } from '../support/postgres.ts';
import { equalled } from './mirrors.ts';
import { arrives, converge, postgresServer, reach, type Server, subscribe } from './servers.ts';
import { large, sharedSubscriber } from './subscriptions.ts';

describe.skipIf(!postgresInstalled)('create_tables', () => {
  const { subscriber, stops, whileDisabled } = sharedSubscriber();
  let publisher: Server;
  beforeAll(async () => {
    publisher = await postgresServer();
  });
  afterAll(() => publisher.stop());

  /** A schema, a publication and a subscription of one name. */
  async function mirrored(name: string, definitions: string, published = `TABLES IN SCHEMA ${name}`) {
    const run = (...all: string[]) => publisher.run(...all.map((sql) => `SET LOCAL search_path = ${name}; ${sql}`));
    await run(`CREATE SCHEMA ${name}; ${definitions}; CREATE PUBLICATION ${name} FOR ${published}`);
    await subscribe(subscriber, publisher, name, 'WITH (create_tables = true)');
    onTestFinished(() => subscriber.run(`DROP SUBSCRIPTION ${name}`));
    const equal = () => equalled(subscriber, publisher, name);
    /** The mirror sees all of the changes at once. */
    const meanwhile = (...all: string[]) => whileDisabled(name, () => run(...all)).then(equal);
    return { run, equal, meanwhile };
  }

  const notes = (name: string) =>
    `SELECT table_name, followed, note FROM sys.subscription_tables WHERE subscription = '${name}' AND note IS NOT NULL ORDER BY 1`;

  test('makes types, collations, keys and generated columns, and follows the types', async () => {
    const { run, equal, meanwhile } = await mirrored(
      'typed',
      `CREATE TYPE mood AS ENUM ('sad', 'ok'); CREATE DOMAIN code AS varchar(5) CHECK (VALUE <> '');
      CREATE TYPE pair AS (n numeric(4,1), moods mood[]);
      CREATE TABLE t (id int PRIMARY KEY, twice int GENERATED ALWAYS AS (id * 2) STORED, m mood NOT NULL, c code UNIQUE,
        p pair, word text COLLATE "sv-x-icu", at timestamptz(3), tags varchar(3)[], j jsonb, spot point);
      INSERT INTO t VALUES (1, DEFAULT, 'ok', 'a', '(1.5,{sad})', 'ä', now(), '{x}', '[1]', '(1,2)'),
        (2, DEFAULT, 'sad', 'b', NULL, 'å', NULL, NULL, NULL, NULL)`,
    );
    await equal();
    await subscriber.run('CREATE VIEW moods AS SELECT id, m, p FROM typed.t');
    await run("ALTER TYPE mood ADD VALUE 'meh' BEFORE 'ok'", "INSERT INTO t (id, m) VALUES (3, 'meh')");
    await equal();
    for (const order of ['m', 'word'])
      await converge(subscriber, publisher, `SELECT id FROM typed.t ORDER BY ${order}`);
    await meanwhile(
      "ALTER TYPE mood RENAME VALUE 'ok' TO 'x'; ALTER TYPE mood RENAME VALUE 'sad' TO 'ok'",
      "INSERT INTO t (id, m) VALUES (4, 'x'); ALTER TYPE mood RENAME VALUE 'x' TO 'sad'",
      'ALTER TYPE pair ADD ATTRIBUTE extra int; ALTER TYPE pair RENAME TO triple',
    );
    await meanwhile(
      `ALTER TABLE t DROP p; DROP TYPE triple; ALTER TYPE mood RENAME TO old; CREATE TYPE mood AS ENUM ('meh', 'ok', 'sad');
      ALTER TABLE t ALTER m TYPE mood USING m::text::mood, ADD p int DEFAULT 7; DROP TYPE old`,
    );
    await converge(
      { ...subscriber, lines: () => subscriber.lines('TABLE moods ORDER BY m, id') },
      publisher,
      'SELECT id, m, p FROM typed.t ORDER BY m, id',
    );
  });

  test('keeps the rows through changes that leave their values, and copies them after others', async () => {
    const { run, equal, meanwhile } = await mirrored(
      'cols',
      `CREATE TABLE t (id int PRIMARY KEY, a int, b int, v varchar(3), big text);
      INSERT INTO t VALUES (1, 10, 20, 'x', ${large(1)}), (2, 11, 21, 'y', NULL)`,
    );
    await equal();
    // A copy would empty this column.
    const mark = 'SELECT count(*) FROM cols.t WHERE mark';
    await subscriber.run('ALTER TABLE cols.t ADD mark boolean; UPDATE cols.t SET mark = true');
    await whileDisabled('cols', () =>
      run(
        'INSERT INTO t VALUES (3, 12, 22); UPDATE t SET a = 0 WHERE id = 1',
        `ALTER TABLE t ADD c text[] NOT NULL DEFAULT '{"it''s"}', ALTER v TYPE text`,
        'ALTER TABLE t RENAME a TO x; ALTER TABLE t RENAME b TO a; UPDATE t SET a = 5 WHERE id = 2',
        "ALTER TABLE t RENAME x TO b; ALTER TABLE t ALTER c SET DEFAULT '{}'; INSERT INTO t VALUES (4, 1, 2, 'longer')",
      ),
    );
    await converge(subscriber, publisher, 'SELECT id, a, b, c, v, md5(big) FROM cols.t ORDER BY id');
    await whileDisabled('cols', () => run('UPDATE t SET b = 9', 'ALTER TABLE t DROP a', 'UPDATE t SET b = b + id'));
    await converge(subscriber, publisher, 'SELECT id, b, c, v, md5(big) FROM cols.t ORDER BY id');
    expect(await subscriber.lines(mark)).toEqual(['2']);
    await subscriber.run('ALTER TABLE cols.t DROP mark');

    await run('ALTER TABLE t ALTER b TYPE int USING b * 2');
    await equal();
    await meanwhile('ALTER TABLE t ADD r float8 DEFAULT random()');
    await meanwhile('UPDATE t SET r = 1', 'ALTER TABLE t DROP r, ADD r float8', 'UPDATE t SET r = 2 WHERE id = 1');
    await meanwhile('ALTER TABLE t DROP id; ALTER TABLE t ADD PRIMARY KEY (b); ALTER TABLE t ALTER c DROP NOT NULL');
  });

  test('follows tables, keeps those that are dropped, and keeps views and grants', async () => {
    const { run, equal, meanwhile } = await mirrored(
      'names',
      `CREATE TABLE a (id int PRIMARY KEY, n int); CREATE TABLE b (id int PRIMARY KEY); CREATE TABLE c (id int);
      INSERT INTO a VALUES (1, 1); INSERT INTO b VALUES (2); INSERT INTO c VALUES (3)`,
    );
    await equal();
    await subscriber.run(`CREATE USER analyst; CREATE VIEW inner_view AS SELECT * FROM names.a;
      CREATE VIEW outer_view AS SELECT n + 1 AS n FROM inner_view; GRANT SELECT ON names.a, outer_view TO analyst`);
    await run('CREATE TABLE d AS SELECT 4 AS id; DROP TABLE c');
    await equal();
    await arrives(subscriber, notes('names'), ['c|f|it was dropped at the publisher, or is no longer published']);
    await meanwhile('DROP TABLE a; CREATE TABLE a (n float8, id text PRIMARY KEY)', "INSERT INTO a VALUES (1.5, 'x')");
    expect(await subscriber.lines('TABLE outer_view')).toEqual(['2.5']);
    await meanwhile('ALTER TABLE a RENAME TO c; ALTER TABLE b RENAME TO a; INSERT INTO a VALUES (5)');
    expect(await subscriber.lines('TABLE names.c_dropped')).toEqual(['3']);
    const granted =
      "SELECT has_table_privilege('analyst', 'names.c', 'SELECT'), has_table_privilege('analyst', 'outer_view', 'SELECT')";
    expect(await subscriber.lines(granted)).toEqual(['t|t']);
    await run('ALTER TABLE c DROP n');
    await stops('names', /^stopped\|2BP01\|view "inner_view" does not fit/);
    await subscriber.run('DROP VIEW inner_view CASCADE', 'DROP TABLE names.d');
    await equal();
  });

  test('follows column lists, row filters and partitions', async () => {
    const { run, meanwhile } = await mirrored(
      'parts',
      `CREATE TABLE p (id int PRIMARY KEY, n int) PARTITION BY RANGE (id); CREATE TABLE p1 PARTITION OF p FOR VALUES FROM (0) TO (10);
      INSERT INTO p VALUES (1, 1); CREATE TABLE f (id int PRIMARY KEY, secret text); INSERT INTO f VALUES (1, 'a'), (-1, 'b')`,
      'TABLE p WITH (publish_via_partition_root)',
    );
    await meanwhile(
      'CREATE TABLE p2 PARTITION OF p FOR VALUES FROM (10) TO (20); INSERT INTO p VALUES (11, 1)',
      'DROP TABLE p2; UPDATE p SET n = 2',
    );
    await meanwhile(
      'CREATE TABLE p3 (LIKE p); INSERT INTO p3 VALUES (21, 1); ALTER TABLE p ATTACH PARTITION p3 DEFAULT',
    );
    await meanwhile('TRUNCATE p1; ALTER TABLE p ADD c int DEFAULT 3');
    await run('ALTER PUBLICATION parts ADD TABLE f (id) WHERE (id > 0)', "INSERT INTO f VALUES (2, 'c'), (-2, 'd')");
    await arrives(subscriber, 'TABLE parts.f ORDER BY 1', ['1', '2']);
    await run('ALTER PUBLICATION parts SET TABLE p, f WHERE (id < 0)');
    await arrives(subscriber, 'TABLE parts.f ORDER BY 1', ['-2|d', '-1|b']);
  });

  test('makes room for NaN, enforces no foreign key, and shards a table that has grown', async () => {
    const { run } = await mirrored(
      'odd',
      `CREATE TABLE t (id int PRIMARY KEY, early numeric(5,2), late numeric(5,2), kept numeric(5,2), lsn pg_lsn,
        lost boolean GENERATED ALWAYS AS (lsn > '0/0'::pg_lsn) STORED, more numeric(6,2) GENERATED ALWAYS AS (late + 1) STORED);
      INSERT INTO t VALUES (1, 'NaN', 1.25, 1.50, '0/1'); CREATE TABLE grown (id int PRIMARY KEY); INSERT INTO grown VALUES (0)`,
    );
    const rows = 'SELECT id, early, late, kept, lsn, more FROM odd.t ORDER BY id';
    await converge(subscriber, publisher, rows);
    await subscriber.run(`CREATE TABLE parents (id int PRIMARY KEY); INSERT INTO parents VALUES (1);
      ALTER TABLE odd.t ADD FOREIGN KEY (id) REFERENCES parents; CREATE VIEW lates AS SELECT late FROM odd.t`);
    await run("INSERT INTO t VALUES (2, 1.25, 'NaN', 2)");
    await converge(subscriber, publisher, rows);
    expect(await subscriber.lines('TABLE lates ORDER BY 1')).toEqual(['1.25', 'NaN']);
    expect(await subscriber.lines(notes('odd'))).toEqual([
      expect.stringMatching(/"early" has no.*"late" has no.*"lsn" is text.*"lost" is left out/),
    ]);
    const placement = "SELECT DISTINCT shard IS NULL FROM sys.segments WHERE table_name = 'grown'";
    expect(await subscriber.lines(placement)).toEqual(['t']);
    await run('INSERT INTO grown SELECT generate_series(1, 101000); ANALYZE grown');
    await arrives(subscriber, placement, ['f']);
    await run('ALTER TABLE grown ADD n int DEFAULT 1; ALTER TABLE grown DROP id');
    await converge(subscriber, publisher, 'SELECT sum(n) FROM odd.grown');
    expect(await subscriber.lines(placement)).toEqual(['f']);
  });

  test('refuses what it cannot keep equal, and leaves nothing behind', async () => {
    await publisher.run(`CREATE TABLE taken (id int); CREATE PUBLICATION taken FOR TABLE taken;
      CREATE PUBLICATION inserts FOR TABLE taken WITH (publish = 'insert')`);
    await subscriber.run('CREATE TABLE taken AS SELECT 1 AS id');
    const failure = (name: string, more = '', { connection }: { connection: string } = publisher) =>
      subscriber.failure(
        `CREATE SUBSCRIPTION no CONNECTION '${connection}' PUBLICATION ${name} WITH (create_tables${more})`,
      );
    expect(await failure('taken')).toMatch(/^42P07/);
    expect(await failure('inserts')).toMatch(/^0A000.*leaves out some operations/);
    expect(await failure('taken', ', copy_data = false')).toMatch(/^0A000/);
    await subscriber.run('CREATE PUBLICATION own FOR TABLE taken');
    expect(await failure('own', '', subscriber)).toMatch(/^0A000.*Colonnade publisher/);
    expect(await publisher.lines("SELECT FROM pg_replication_slots WHERE slot_name = 'no'")).toEqual([]);
    await subscriber.run('DROP PUBLICATION own; TRUNCATE taken');
    await publisher.run('INSERT INTO taken VALUES (2)');
    await subscribe(subscriber, publisher, 'taken', 'WITH (create_tables)');
    await arrives(subscriber, 'TABLE taken', ['2']);
    await subscriber.run('DROP SUBSCRIPTION taken');
  });

  test('docs/how-to/move-in.md does what it says', async () => {
    await publisher.run('CREATE DATABASE shop');
    const shop = reach(publisher.port, 'postgres', 'shop');
    onTestFinished(() => shop.pool.end());
    await shop.run(`CREATE TABLE customers (id serial PRIMARY KEY, country text NOT NULL);
      CREATE TABLE orders (id serial PRIMARY KEY, customer int REFERENCES customers, placed_at timestamptz, total numeric(10,2));
      INSERT INTO customers (country) VALUES ('FR'), ('NO');
      INSERT INTO orders (customer, placed_at, total)
        SELECT 1 + n % 2, TIMESTAMPTZ '2025-01-01' + n * INTERVAL '1 day', n * 1.5 FROM generate_series(1, 90) n`);
    const step = (label: string) =>
      runExample('docs/how-to/move-in.md', label, '.', { POSTGRES: shop.connection, COLONNADE: subscriber.connection });
    const query = example('docs/how-to/move-in.md', 'query');
    await step('dump');
    await converge(subscriber, shop, query);
    await subscriber.run('DROP TABLE orders, customers');
    await step('publish');
    await step('subscribe');
    await converge(subscriber, shop, query);
    await step('watch');
    await step('reader');
    await subscriber.run('DROP SUBSCRIPTION everything');
  });
});
