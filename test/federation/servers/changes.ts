import pg from 'pg';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../../support/nodes.ts';
import { failure, lines, script } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

export function changeTests(sources: Sources) {
  beforeAll(async () => {
    await sources.pg.query(`CREATE TABLE stock AS SELECT generate_series(1, 1000) AS n;
      CREATE VIEW stock_view AS TABLE stock; CREATE MATERIALIZED VIEW stock_copy AS SELECT 1 AS n;
      CREATE TABLE shelf (n int) PARTITION BY RANGE (n); CREATE TABLE shelf_1 PARTITION OF shelf DEFAULT;
      INSERT INTO shelf TABLE stock; CREATE VIEW shelf_view AS TABLE shelf;
      CREATE FUNCTION stocked() RETURNS SETOF int LANGUAGE plpgsql AS 'BEGIN RETURN QUERY SELECT n FROM public.stock; END';
      CREATE VIEW stock_call AS SELECT stocked() AS n;
      CREATE USER stocker; GRANT SELECT (n) ON stock, stock_view, shelf, shelf_view TO stocker;
      GRANT SELECT ON stock_call TO stocker`);
    await sources.import('pg', 'stock', 'stock_view', 'stock_copy');
  });

  async function otherClient() {
    const client = new pg.Client({ host: '127.0.0.1', port: sources.postgres.port, user: 'postgres', database: 'far' });
    await client.connect();
    onTestFinished(() => client.end());
    return client;
  }
  const waiting = (kind: string, count = 1) =>
    eventually(async () =>
      expect((await sources.pg.query(`SELECT FROM pg_locks WHERE locktype = '${kind}' AND NOT granted`)).rowCount).toBe(
        count,
      ),
    );
  async function during<T>(change: string, read: () => Promise<T>) {
    const other = await otherClient();
    await other.query(`BEGIN; ${change}`);
    const outcome = read();
    await waiting('relation');
    await other.query('COMMIT');
    return outcome;
  }
  const RELOAD = 'TRUNCATE stock; INSERT INTO stock SELECT generate_series(1, 1000)';

  test.for([
    ['pg.stock', 'ALTER TABLE stock ADD filler float8 DEFAULT random()'],
    ['pg.stock_view', RELOAD],
    ['pg.stock_view, pg.stock_copy', RELOAD],
  ] as const)('a query of %s that waits for %s finds the rows', async ([from, change]) => {
    expect(await during(change, () => lines(sources.db, `SELECT count(*) FROM ${from}`))).toEqual(['1000']);
  });

  test('a user who may not lock the table gets an error, and not an empty table', async () => {
    const server = await sources.pets('pg', sources.postgres.port, '', "user 'stocker'");
    await sources.db.execute(`CREATE FOREIGN TABLE stock (n int) SERVER ${server}`);
    expect(await lines(sources.db, 'SELECT count(*) FROM stock')).toEqual(['1000']);
    expect(await during(RELOAD, () => failure(sources.db, 'TABLE stock'))).toMatch(/^40001 server .*"stock"/);
  });

  test.for([
    ['under a view', 'stock_view', RELOAD],
    ['that is a partition under a view', 'shelf_view', 'ALTER TABLE shelf_1 SET UNLOGGED'],
    ['that is a partition', 'shelf', 'TRUNCATE shelf_1; INSERT INTO shelf SELECT generate_series(1, 1000)'],
    ['under a function', 'stock_call', RELOAD],
  ] as const)('a table %s is not read as empty either', async ([, name, change]) => {
    const server = await sources.pets('pg', sources.postgres.port, '', "user 'stocker'");
    await sources.db.execute(`CREATE FOREIGN TABLE ${name} (n int) SERVER ${server}`);
    const count = `SELECT count(*) FROM ${name}`;
    expect(await during(change, () => failure(sources.db, count))).toMatch(/^40001 server .*"(stock|shelf_1)"/);
    expect(await lines(sources.db, count)).toEqual(['1000']);
  });

  test.for([
    ['postgres', /"stock".* NOWAIT/],
    ['stocker', /lock_timeout = 1;.*"stock"/],
  ] as const)(
    'an ALTER TABLE that comes in the middle of a query of %s waits for it, and does not block it',
    async ([user, attempt]) => {
      const other = await otherClient();
      await sources.pg.query(`SELECT pg_advisory_lock(2), pg_advisory_lock(3); ANALYZE stock;
      CREATE OR REPLACE VIEW slow AS SELECT 1 AS n FROM pg_advisory_xact_lock_shared(2); GRANT SELECT ON slow TO stocker;
      CREATE OR REPLACE VIEW late AS SELECT 2 AS n FROM pg_advisory_xact_lock_shared(3)`);
      const server = await sources.pets('pg', sources.postgres.port, '', `user '${user}'`);
      const elsewhere = await sources.pets('pg', sources.postgres.port);
      const table = (name: string, of: string) =>
        `CREATE FOREIGN TABLE ${name}_${user} (n int) SERVER ${of} OPTIONS (table_name '${name}')`;
      await script(sources.db, [table('slow', server), table('stock', server), table('late', elsewhere)].join(';'));
      // `slow` keeps the first connection busy, and the scan of `stock` wants another once `late` has given its key.
      const both = `TABLE slow_${user} UNION ALL SELECT n FROM (TABLE late_${user} LIMIT 1) k JOIN stock_${user} USING (n)`;
      const answer = lines(sources.db, `SELECT sum(n) FROM (${both})`);
      await waiting('advisory', 2);
      const altered = other.query(`ALTER TABLE stock ADD note_${user} text`);
      await waiting('relation');
      const triedAnother = () => attempt.test(sources.postgres.log());
      expect(triedAnother()).toBe(false);
      await sources.pg.query('SELECT pg_advisory_unlock(3)');
      await eventually(() => expect(triedAnother()).toBe(true));
      await sources.pg.query('SELECT pg_advisory_unlock(2)');
      expect(await answer).toEqual(['3']);
      await altered;
    },
  );

  test("a repeated query follows a change of a column's type", async () => {
    await sources.pg.query('CREATE TABLE sizes AS VALUES (1), (2)');
    await sources.clickHouse.query('CREATE TABLE sizes ENGINE = Memory AS SELECT toInt32(3) AS column1');
    await script(
      sources.db,
      `CREATE FOREIGN TABLE pg.sizes (column1 int) SERVER pg OPTIONS (schema_name 'public');
      CREATE FOREIGN TABLE ch.sizes (column1 int) SERVER ch`,
    );
    const sum = (server: string) => `SELECT sum(column1) FROM ${server}.sizes`;
    for (const server of ['pg', 'ch', 'pg', 'ch']) expect(await lines(sources.db, sum(server))).toEqual(['3']);
    await sources.pg.query('ALTER TABLE sizes ALTER column1 TYPE float8 USING column1 / 2.0');
    await sources.clickHouse.query('DROP TABLE sizes');
    await sources.clickHouse.query('CREATE TABLE sizes ENGINE = Memory AS SELECT 1.5 AS column1');
    expect(await failure(sources.db, sum('pg'))).toMatch(/^22P02 server "pg"/);
    expect(await failure(sources.db, sum('ch'))).toMatch(/^42804 server "ch"/);
  });
}
