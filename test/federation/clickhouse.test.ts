// What a ClickHouse server's own set-up can do to an answer. PostgreSQL, with the same rows, gives the right ones.
import { connect, type Database } from '@colonnade/client';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { type ClickHouse, isChdb, type Profile, startClickHouse } from '../support/clickhouse.ts';
import { startCluster } from '../support/cluster.ts';
import { freePort } from '../support/ports.ts';
import { startPostgres } from '../support/postgres.ts';
import { failure, lines, script } from '../support/sql.ts';
import { sourcesInstalled } from './sources.ts';

const ROWS = "SELECT sum(n), count(*) FROM (SELECT to_char(n, 'FM999999')::int AS n FROM many) t";
const GROUPS = 'SELECT count(*), sum(c) FROM (SELECT n % 100000 AS k, count(*) AS c FROM many GROUP BY 1) t';
const JOINS = [
  'SELECT id FROM orders WHERE who IN (SELECT who FROM people) ORDER BY 1',
  'SELECT id FROM orders o WHERE NOT EXISTS (SELECT FROM people p WHERE p.who = o.who) ORDER BY 1',
  'SELECT count(*), sum(id) FROM orders WHERE who IN (SELECT who FROM own_people)',
  'SELECT count(*) FROM own_people WHERE who IN (SELECT who FROM orders WHERE id IN (SELECT who + 1 FROM people))',
  'SELECT count(*), sum(id) FROM order_view WHERE who IN (SELECT who FROM people)',
  'SELECT id, p.who FROM orders o JOIN people p USING (who) ORDER BY 1, 2',
  'SELECT id, p.who FROM orders o LEFT JOIN own_people p USING (who) ORDER BY 1, 2',
  'SELECT count(*) FROM orders a JOIN orders b ON a.id = b.who WHERE a.id IN (SELECT who FROM people)',
];
const SUMMARIES = [
  'SELECT DISTINCT who FROM orders ORDER BY 1',
  'SELECT count(*), count(DISTINCT who), sum(id), min(who), max(who) FROM orders',
  'SELECT who, count(*), sum(id) FROM orders GROUP BY who HAVING count(*) > 1 ORDER BY 1',
  'SELECT count(*), sum(id) FROM orders WHERE id < 0',
  'SELECT id FROM orders ORDER BY who DESC, id LIMIT 3 OFFSET 2',
];
const TEXT = 'SELECT * FROM shown';

/** Each profile, and queries whose answers it would change. */
type Cases = Record<string, readonly [Profile, ...string[]]>;
const BOTH_ENGINES: Cases = {
  result: [{ max_result_rows: 1000, result_overflow_mode: 'break' }, ROWS],
  reading: [{ max_rows_to_read: 100_000, read_overflow_mode: 'break' }, ROWS],
  groups: [{ max_rows_to_group_by: 1000, group_by_overflow_mode: 'any' }, GROUPS],
  sets: [
    { max_rows_in_set: 1000, set_overflow_mode: 'break' },
    'SELECT count(*) FROM many WHERE n IN (SELECT n FROM many)',
  ],
  joins: [{ max_rows_in_join: 1000, join_overflow_mode: 'break' }, 'SELECT count(*) FROM many a JOIN many b USING (n)'],
};
const OVERRIDDEN: Cases = {
  unmerged: [{ distributed_group_by_no_merge: 1, empty_result_for_aggregation_by_empty_set: 1 }, ...SUMMARIES],
  ...(isChdb && {
    limited: [{ limit: 2 }, ROWS, SUMMARIES[0]!, SUMMARIES[4]!],
    deleted: [{ apply_deleted_mask: 0 }, 'SELECT count(*), sum(n) FROM thinned'],
    spelled: [{ bool_true_representation: 'yes', output_format_decimal_trailing_zeros: 1 }, TEXT],
  }),
};
const HARMLESS: Profile = {
  ...{ distributed_product_mode: 'local', join_use_nulls: 1, join_default_strictness: 'ANY', extremes: 1 },
  ...{ count_distinct_implementation: 'uniq', output_format_json_quote_64bit_integers: 1 },
  ...(isChdb && {
    ...{ transform_null_in: 1, aggregate_functions_null_for_empty: 1, cast_keep_nullable: 1, group_by_use_nulls: 1 },
    ...{ prefer_column_name_to_alias: 1, union_default_mode: 'DISTINCT', short_circuit_function_evaluation: 'disable' },
  }),
};
const PROFILES: Record<string, Profile> = {
  ...Object.fromEntries(Object.entries({ ...BOTH_ENGINES, ...OVERRIDDEN }).map(([name, [profile]]) => [name, profile])),
  harmless: HARMLESS,
  skipping: { skip_unavailable_shards: 1 },
  locked: { ...HARMLESS, readonly: 1 },
};

describe.skipIf(!sourcesInstalled)('over ClickHouse with shards and profiles', () => {
  let db: Database;
  let clickHouse: ClickHouse;
  let expected: (sql: string) => Promise<string[]>;

  beforeAll(async () => {
    const [near, far, down] = [await freePort(), await freePort(), await freePort()];
    const shards = (...ports: number[]) =>
      ports.map((port) => `<shard><replica><host>127.0.0.1</host><port>${port}</port></replica></shard>`).join('');
    const extra = `<remote_servers><both>${shards(near, far)}</both><half>${shards(near, down)}</half></remote_servers>`;
    const [cluster, postgres, first, second] = await Promise.all([
      startCluster(),
      startPostgres(),
      startClickHouse({ tcpPort: near, extra, profiles: PROFILES }),
      isChdb ? undefined : startClickHouse({ tcpPort: far, profiles: { default: BOTH_ENGINES.groups![0] } }),
    ]);
    clickHouse = first;
    expected = async (text) =>
      (await postgres.client.query({ text, rowMode: 'array' })).rows.map((row) => row.join('|'));
    await postgres.client.query(`CREATE TABLE orders (id int, who int); CREATE TABLE people (who int);
      CREATE TABLE own_people (who int); CREATE VIEW order_view AS TABLE orders;
      CREATE TABLE many AS SELECT generate_series(0, 299999) AS n; CREATE TABLE thinned AS SELECT generate_series(5, 9) AS n;
      CREATE TABLE shown AS SELECT 'true' AS flag, '1.5' AS price`);
    // The library has no port, so there both shards are itself.
    const parts = [
      [first, '(1, 1), (2, 2), (3, 3), (4, NULL), (5, 2)', '(3), (4), (NULL)'],
      [second, '(6, 1), (7, 4), (8, 5), (9, 3)', '(1), (4), (7)'],
    ] as const;
    for (const [server, orders, people] of parts) {
      await server?.query('CREATE TABLE own_orders (id Int32, who Nullable(Int32)) ENGINE = MergeTree ORDER BY id');
      await server?.query('CREATE TABLE own_people (who Nullable(Int32)) ENGINE = Memory');
      await server?.query(`INSERT INTO own_orders VALUES ${orders}`);
      await server?.query(`INSERT INTO own_people VALUES ${people}`);
      await server?.query(
        'CREATE TABLE many ENGINE = MergeTree ORDER BY n AS SELECT toInt32(number) AS n FROM numbers(300000)',
      );
      const [, ...held] = server ? [server, orders, people] : parts[0];
      await postgres.client.query(`INSERT INTO orders VALUES ${held[0]}; INSERT INTO people VALUES ${held[1]}`);
    }
    await postgres.client.query(`INSERT INTO own_people VALUES ${parts[0][2]}`);
    const spread = (name: string, own: string, over = 'both') =>
      isChdb
        ? `CREATE TABLE ${name} AS remote('localhost,localhost', default.${own})`
        : `CREATE TABLE ${name} AS ${own} ENGINE = Distributed(${over}, default, ${own})`;
    const statements = [spread('orders', 'own_orders'), spread('people', 'own_people')];
    statements.push('CREATE VIEW order_view AS SELECT id, who FROM default.orders');
    if (isChdb) {
      statements.push(
        'CREATE TABLE thinned ENGINE = MergeTree ORDER BY n AS SELECT toInt32(number) AS n FROM numbers(10)',
        'DELETE FROM thinned WHERE n < 5',
        'CREATE TABLE shown ENGINE = Memory AS SELECT true AS flag, toDecimal64(1.5, 2) AS price',
      );
    } else {
      statements.push(
        spread('halved', 'own_orders', 'half'),
        'CREATE TABLE twice (n Int32) ENGINE = Distributed(both, default, many)',
      );
    }
    for (const sql of statements) await first.query(sql);
    db = await connect(cluster.url);
    await script(
      db,
      `CREATE SERVER ch FOREIGN DATA WRAPPER clickhouse_fdw OPTIONS (host '127.0.0.1', port '${first.port}');
      CREATE USER MAPPING FOR admin SERVER ch OPTIONS (user 'default');
      IMPORT FOREIGN SCHEMA "default" EXCEPT (shown) FROM SERVER ch INTO public;
      CREATE FOREIGN TABLE shown (flag text, price text) SERVER ch`,
    );
    return async () => {
      await db.close();
      await Promise.all([cluster.stop(), postgres.stop(), first.stop(), second?.stop()]);
    };
  });

  /** The library has no users, and one session, whose settings stand for a profile. */
  async function under(name: string, work: () => Promise<unknown>, profile = PROFILES[name] ?? {}) {
    const set = (value: (given: unknown) => string) =>
      clickHouse.query(`SET ${Object.entries(profile).map(([setting, given]) => `${setting} = ${value(given)}`)}`);
    const sets = isChdb && name !== 'default';
    if (sets) await set((given) => (typeof given === 'number' ? `${given}` : `'${given}'`));
    await db.execute(`ALTER USER MAPPING FOR admin SERVER ch OPTIONS (SET user '${name}')`);
    await work().finally(() => sets && !profile.readonly && set(() => 'DEFAULT'));
  }
  async function agree(queries: readonly string[]) {
    for (const sql of queries) expect(await lines(db, sql), sql).toEqual(await expected(sql));
  }

  test.for(isChdb ? ['harmless'] : ['default', 'harmless'])(
    'joins and aggregates see all the shards, under the profile %s',
    (name) => under(name, () => agree([...JOINS, ...SUMMARIES])),
  );

  test.for(Object.entries(BOTH_ENGINES))('a limit on %s is an error, and does not cut the answer', ([name, [, sql]]) =>
    under(name, async () => expect(await failure(db, sql!)).toMatch(/^HV000 server "ch": .*(limit|exceeded)/i)),
  );

  test.for(Object.entries(OVERRIDDEN))('the profile %s is overridden', ([name, [, ...queries]]) =>
    under(name, () => agree(queries)),
  );

  test.skipIf(isChdb)("a shard that is down, or that reaches its own profile's limit, fails the query", async () => {
    await under('skipping', async () => expect(await failure(db, 'TABLE halved')).toMatch(/^HV000 server "ch"/));
    await under('default', async () =>
      expect(await failure(db, 'SELECT count(DISTINCT n) FROM twice')).toMatch(/^HV000 .*Limit/),
    );
  });

  test.runIf(isChdb).for([{ offset: 1 }, { additional_result_filter: '1 = 1' }] as Profile[])(
    '%o is refused',
    (profile) =>
      under('other', async () => expect(await failure(db, ROWS)).toMatch(/^55000 .*(offset|result_filter)/), profile),
  );

  // After the others, since the library's session stays read-only.
  test('a read-only user whose profile changes no answer is served', () =>
    under('locked', () => agree([JOINS[0]!, ...SUMMARIES])));

  test('a read-only user who cannot override the profile is refused', async () => {
    const profile = { ...BOTH_ENGINES.result![0], readonly: 1 };
    clickHouse = await startClickHouse({ profiles: { cutting: profile } });
    onTestFinished(clickHouse.stop);
    await db.execute(`ALTER SERVER ch OPTIONS (SET port '${clickHouse.port}')`);
    const refused = async () =>
      expect(await failure(db, ROWS)).toMatch(/^55000 server "ch": .*result_overflow_mode = 'break'/);
    await under('cutting', refused, profile);
  });
});
