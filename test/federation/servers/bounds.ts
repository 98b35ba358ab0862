// The other server does not know a member's bounds, so it takes rows that are outside them.
import { connect, type Database, parseUrl } from '@colonnade/client';
import { beforeAll, describe, expect, test } from 'vitest';
import { colonnade, succeed } from '../../support/cluster.ts';
import { failure, lines, script } from '../../support/sql.ts';
import type { Sources } from '../sources.ts';

/** Each meets the row (30, 99), which is outside the bounds of every member. */
const MEETING = [
  'SELECT * FROM T',
  'SELECT id FROM T WHERE id = 99',
  'SELECT count(*) FROM T',
  'SELECT id % 2, sum(id) FROM T WHERE day >= 5 GROUP BY 1',
  'SELECT id FROM T WHERE day IN (1, 30)',
  'SELECT id FROM T WHERE day = 1 OR id = 99',
  'SELECT DISTINCT day FROM T',
  'SELECT id FROM T ORDER BY id DESC LIMIT 1',
  'SELECT count(*) FROM T a JOIN T b USING (id)',
  'SELECT count(*) FROM T JOIN (VALUES (99), (1)) v (id) USING (id)',
  'SELECT (SELECT max(day) FROM T WHERE id > n) FROM generate_series(1, 2) n',
  'SELECT tableoid, id FROM T',
  'INSERT INTO copied SELECT id FROM T',
];

export function boundsTests(sources: Sources) {
  let other: Database;
  const check = () => colonnade(['check', '--url', sources.cluster.url]);
  const write = {
    pg: (sql: string) => sources.pg.query(sql),
    ch: (sql: string) => sources.clickHouse.query(sql),
    other: (sql: string) => other.execute(sql),
  };
  const everywhere = (sql: string) => Promise.all(Object.values(write).map((run) => run(sql)));
  const parents = ['of_pg', 'of_ch', 'of_colonnade', 'of_remote', 'of_replica', 'of_parent'];

  beforeAll(async () => {
    const { url } = sources.cluster.nodes[0]!;
    const { hosts, user, password } = parseUrl(url);
    for (const verb of ['create', 'release']) await succeed([verb, 'other', '--url', url]);
    other = await connect({ url, database: 'other' });
    await write.pg('CREATE TABLE days (day int, id int)');
    await write.ch('CREATE TABLE days (day Nullable(Int32), id Int32) ENGINE = Memory');
    await write.other('CREATE TABLE days (id int, day smallint)');
    await everywhere('INSERT INTO days (day, id) VALUES (1, 1), (9, 2)');
    const columns = '(day int, id int)';
    const days = "OPTIONS (table_name 'days')";
    const remote = `ON 'colonnade://127.0.0.1:${hosts[0]!.port}/other/public/days' WITH USER '${user}' PASSWORD '${password}'`;
    const partitioned = (name: string, server: string) => `CREATE TABLE of_${name} ${columns} PARTITION BY RANGE (day);
      CREATE TABLE late_${name} PARTITION OF of_${name} FOR VALUES FROM (10) TO (50);
      CREATE FOREIGN TABLE in_${name} PARTITION OF of_${name} FOR VALUES FROM (0) TO (10) SERVER ${server} ${days}`;
    await script(
      sources.db,
      `CREATE SERVER other FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${hosts[0]!.port}', dbname 'other');
      CREATE USER MAPPING FOR admin SERVER other OPTIONS (user '${user}', password '${password}');
      ${partitioned('pg', 'pg')}; ${partitioned('ch', 'ch')}; ${partitioned('colonnade', 'other')};
      CREATE REMOTE TABLE in_remote ${columns} ${remote}; CREATE REMOTE TABLE in_replica ${columns} ${remote};
      CREATE MERGE TABLE of_remote ${columns} PARTITION BY RANGE ON (day);
      ALTER TABLE of_remote ADD TABLE in_remote AS PARTITION FROM 0 TO 10;
      CREATE REPLICA TABLE between_them ${columns}; ALTER TABLE between_them ADD TABLE in_replica;
      CREATE MERGE TABLE of_replica ${columns} PARTITION BY VALUES ON (day);
      ALTER TABLE of_replica ADD TABLE between_them AS PARTITION IN (1, 9);
      CREATE TABLE of_parent ${columns};
      CREATE FOREIGN TABLE in_parent (CHECK (day * day < 100)) INHERITS (of_parent) SERVER ch ${days};
      CREATE TABLE copied (id int)`,
    );
    return () => other.close();
  });

  test('members that keep to their bounds are read, and pass the check', async () => {
    for (const parent of parents) expect(await lines(sources.db, `SELECT sum(id) FROM ${parent}`)).toEqual(['3']);
    for (const parent of parents) {
      for (const sql of [`SELECT 2 FROM ${parent} LIMIT 1`, `SELECT id FROM ${parent} ORDER BY day OFFSET 1 LIMIT 5`])
        expect(await lines(sources.db, sql), sql).toEqual(['2']);
    }
    expect((await check()).stdout).toMatch(/^[^\n]*all sound/);
  });

  test("the check compares a replica table's members, with its owner's user mapping", async () => {
    await write.pg('CREATE TABLE labels AS SELECT 1 AS n');
    await script(
      sources.db,
      `CREATE SERVER owned FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '${sources.postgres.port}', dbname 'far');
      CREATE ROLE labeller; CREATE USER MAPPING FOR labeller SERVER owned OPTIONS (user 'postgres');
      CREATE FOREIGN TABLE labels (n int) SERVER owned; CREATE TABLE own_labels AS SELECT 1 AS n;
      GRANT SELECT ON labels, own_labels TO labeller; GRANT labeller TO admin; CREATE SCHEMA shop AUTHORIZATION labeller`,
    );
    const session = await sources.db.session();
    await script(
      session,
      `SET ROLE labeller; CREATE REPLICA TABLE shop.any_labels (n int);
      ALTER TABLE shop.any_labels ADD TABLE labels; ALTER TABLE shop.any_labels ADD TABLE own_labels`,
    ).finally(() => session.close());
    expect((await check()).status).toBe(0);
    await write.pg('UPDATE labels SET n = 2');
    expect(await check()).toMatchObject({
      status: 1,
      stdout: 'The members of main.shop.any_labels hold different rows.\n',
    });
    await sources.db.execute('DROP TABLE shop.any_labels');
  });

  describe('once each has such a row', () => {
    beforeAll(async () => void (await everywhere('INSERT INTO days (day, id) VALUES (30, 99), (NULL, 50)')));

    test.for(parents)('a read of %s that meets it fails, and one that does not is answered', async (parent) => {
      const on = (sql: string) => sql.replaceAll(/\bT\b/g, parent);
      const named = `23514 member "${parent.replace('of_', 'in_')}" of "${parent}" has rows outside its bounds`;
      for (const sql of MEETING) expect(await failure(sources.db, on(sql)), sql).toBe(named);
      expect(await lines(sources.db, on('SELECT sum(id) FROM T WHERE id < 3'))).toEqual(['3']);
      // ClickHouse is not sent the child's check, so a limit does not narrow the search.
      const first = on('SELECT id + 2 FROM T ORDER BY id LIMIT 1');
      if (parent === 'of_parent') expect(await failure(sources.db, first)).toBe(named);
      else expect(await lines(sources.db, first)).toEqual(['3']);
      // NULL is in no partition, and passes a check.
      const ofNull = await failure(sources.db, on('SELECT id FROM T WHERE id = 50'));
      expect(ofNull).toBe(parent === 'of_parent' ? 'it did not fail' : named);
    });

    test('a limit that may take other rows each time never gives one of them', async () => {
      // A transaction's second read starts with the stray row.
      await write.pg(`CREATE VIEW turning AS SELECT * FROM (VALUES (1, 1), (30, 99)) v (day, id) ORDER BY id * (
        SELECT set_config('my.sign', CASE current_setting('my.sign', true) WHEN '1' THEN '-1' ELSE '1' END, true)::int)`);
      await script(
        sources.db,
        `CREATE TABLE of_turning (day int, id int) PARTITION BY RANGE (day);
        CREATE FOREIGN TABLE turning PARTITION OF of_turning FOR VALUES FROM (0) TO (10) SERVER pg`,
      );
      for (const rest of ['id FROM of_turning', 'day FROM of_turning', '1 FROM of_turning'])
        expect(await lines(sources.db, `SELECT ${rest} LIMIT 1`)).toEqual(['1']);
      await sources.db.execute('DROP TABLE of_turning');
    });

    test('the check counts them in each member, and says which it could not read', async () => {
      await write.pg('ALTER TABLE days RENAME TO gone');
      const { stdout, status } = await check();
      const found = [...stdout.matchAll(/Outside its bounds: (\d) rows? of main\.public\.in_(\w+)/g)];
      expect(Object.fromEntries(found.map(([, rows, name]) => [name, Number(rows)]))).toEqual({
        ch: 2,
        colonnade: 2,
        remote: 2,
        replica: 2,
        parent: 1,
      });
      expect(stdout).toMatch(/Not checked: main\.public\.in_pg: server "pg": /);
      expect(status).toBe(1);
    });
  });
}
