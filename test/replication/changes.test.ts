import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Choices } from '../fuzz/choices.ts';
import { startCluster } from '../support/cluster.ts';
import { nodeFolder } from '../support/nodes.ts';
import { postgresInstalled } from '../support/postgres.ts';
import {
  arrives,
  colonnadeServer,
  converge,
  postgresServer,
  type Reached,
  reach,
  type Server,
  statusOf,
  subscribe,
} from './servers.ts';
import { large, subscriptionsAt } from './subscriptions.ts';

const SEED = Number(process.env.SEED ?? 1);
const folder = nodeFolder();
let subscriber: Reached;
let colonnade: Server;
let postgres: Server;

beforeAll(async () => {
  const cluster = await startCluster();
  const { port, password } = new URL(cluster.url);
  subscriber = reach(Number(port), 'admin', 'main', decodeURIComponent(password));
  return () => subscriber.pool.end().then(cluster.stop);
});
beforeAll(async () => {
  colonnade = await colonnadeServer(folder, 'publisher');
  if (postgresInstalled) postgres = await postgresServer();
});
afterAll(async () => {
  await Promise.all([colonnade?.stop(), postgres?.stop()]);
  await folder.remove();
});

const { pair, stops, streams, whileDisabled } = subscriptionsAt(() => subscriber);

for (const kind of ['colonnade', 'postgres'] as const) {
  describe.skipIf(kind === 'postgres' && !postgresInstalled)(`from a publisher that is ${kind}`, () => {
    const source = () => (kind === 'postgres' ? postgres : colonnade);

    test('every type arrives unchanged, in the first copy and in changes', async () => {
      const name = `${kind}_types`;
      const values = `true, -32768, 9007199254740993, 0.1, 'NaN', 12345.678, 0.000000000000000000123, E'a\\tb\\\\N "é"\\n', 'ab',
        '\\x00ff', '0044-03-15 BC', '23:59:59.999999', 'infinity', '2020-02-29 12:00:00.5+03', '1 year -2 days 00:00:00.25',
        'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"a":  [1]}', '{1,NULL}', '{"a b",""}', '10.0.0.1', '{::1/64}',
        'NaN', '{-Infinity}', '10/8', '08002b010203', -1234.5, '04:05-03:30', '[1,5]', '[2020-02-29 12:00+03,)'`;
      await pair(
        source(),
        name,
        `id int PRIMARY KEY, a bool, b smallint, c bigint, d real, e float8, f numeric(9,3), g numeric, h text, i char(4),
          j bytea, k date, l time, m timestamp, n timestamptz, o interval, p uuid, q json, r int[], s text[],
          t inet, u inet[], nan numeric, inf numeric[], net cidr, mac macaddr, cash money, tz timetz, ir int4range, tr tstzrange`,
        { rows: `VALUES (1, ${values})` },
      );
      await arrives(subscriber, `SELECT id FROM ${name}`, ['1']);
      await source().run(`INSERT INTO ${name} VALUES (2, ${values})`, `INSERT INTO ${name} (id, h) VALUES (3, '')`);
      await converge(subscriber, source(), `SELECT * FROM ${name} ORDER BY id`);
    });

    test('updates find their rows where the subscriber has no index, and keep its own columns', async () => {
      const name = `${kind}_edits`;
      await pair(source(), name, 'shop text, id int, n int, PRIMARY KEY (shop, id)', {
        local: "note text DEFAULT 'new', n bigint, id bigint, shop text",
        rows: "SELECT 's' || n % 3, n, n FROM generate_series(1, 3000) n",
      });
      const all = `SELECT shop, id, n FROM ${name} ORDER BY id`;
      await converge(subscriber, source(), all);
      await subscriber.run(`UPDATE ${name} SET note = 'mine' WHERE id = 7`);
      await whileDisabled(name, () =>
        source().run(
          `UPDATE ${name} SET n = n + 1`,
          `UPDATE ${name} SET id = -id WHERE id % 100 = 0`,
          `DELETE FROM ${name} WHERE id % 9 = 0`,
          `INSERT INTO ${name} VALUES ('s0', 9, 0), ('s9', 5000, 0); UPDATE ${name} SET n = -1 WHERE id IN (7, 9);
            DELETE FROM ${name} WHERE id = 5000`,
        ),
      );
      await converge(subscriber, source(), all);
      expect(await subscriber.lines(`SELECT id, note FROM ${name} WHERE note IS DISTINCT FROM 'new'`)).toEqual([
        '7|mine',
      ]);
      await source().run(`TRUNCATE ${name}; INSERT INTO ${name} VALUES ('last', 1, 1)`);
      await converge(subscriber, source(), all);
    });

    test("with publish = 'insert, update', deletes and truncates stay at the source", async () => {
      const name = `${kind}_archive`;
      await pair(source(), name, 'id int PRIMARY KEY, v text', {
        local: 'id int, v text',
        options: "WITH (publish = 'insert, update')",
      });
      await whileDisabled(name, () =>
        source().run(
          `INSERT INTO ${name} VALUES (1, 'a'), (2, 'b'), (3, 'c')`,
          `UPDATE ${name} SET v = 'B' WHERE id = 2`,
          `DELETE FROM ${name} WHERE id = 1`,
          `TRUNCATE ${name}`,
          `INSERT INTO ${name} VALUES (3, 'again')`,
        ),
      );
      const all = `SELECT * FROM ${name} ORDER BY id, v`;
      await arrives(subscriber, all, ['1|a', '2|B', '3|again', '3|c']);
      await source().run(`UPDATE ${name} SET v = 'z'`);
      await arrives(subscriber, all, ['1|a', '2|B', '3|c', '3|z']);
    });

    test('of rows that have had one key, an update takes the latest, however they came and are stored', async () => {
      const name = `${kind}_reused`;
      await source().run(`CREATE TABLE ${name} (id int PRIMARY KEY, v text);
        CREATE PUBLICATION ${name} FOR TABLE ${name} WITH (publish = 'insert, update')`);
      await subscriber.run(`CREATE TABLE ${name} (id int, v text) PARTITION BY LIST (v) WITH (shard = 1, sort_key = 'v');
        CREATE TABLE ${name}_a PARTITION OF ${name} DEFAULT; CREATE TABLE ${name}_b PARTITION OF ${name} FOR VALUES IN ('b')`);
      await subscribe(subscriber, source(), name);
      await source().run(`INSERT INTO ${name} VALUES (1, 'old'), (2, 'old'); INSERT INTO ${name} VALUES (3, 'b');
        TRUNCATE ${name}; INSERT INTO ${name} VALUES (1, 'new'), (2, 'new'), (3, 'new'), (4, 'new');
        UPDATE ${name} SET v = 'newer' WHERE id = 2`);
      await arrives(subscriber, `SELECT count(*) FROM ${name}`, ['7']);
      // The coordinator numbers its rows from a later block than the leader, which applies the changes.
      await subscriber.run(`INSERT INTO ${name} VALUES (5, 'loaded')`);
      await source().run(`INSERT INTO ${name} VALUES (5, 'new')`);
      await arrives(subscriber, `SELECT count(*) FROM ${name}`, ['9']);
      await subscriber.run(`ALTER TABLE ${name} SET (shard_key = 'id')`);
      await source().run(`UPDATE ${name} SET v = 'z'`);
      const rows = ['1|old', '1|z', '2|old', '2|z', '3|b', '3|z', '4|z', '5|loaded', '5|z'];
      await arrives(subscriber, `SELECT * FROM ${name} ORDER BY id, v`, rows);
    });

    test("the subscriber's own column stays with a row through merged changes, and does not pass to its successor", async () => {
      const name = `${kind}_notes`;
      await source().run(`CREATE TABLE ${name} (id int PRIMARY KEY, v int) PARTITION BY RANGE (id);
        CREATE TABLE ${name}_a PARTITION OF ${name} FOR VALUES FROM (0) TO (3); CREATE TABLE ${name}_b PARTITION OF ${name} DEFAULT;
        INSERT INTO ${name} SELECT n, 0 FROM generate_series(1, 5) n;
        CREATE PUBLICATION ${name} FOR TABLE ${name} WITH (publish_via_partition_root)`);
      await subscriber.run(`CREATE TABLE ${name} (id int, v int, note text DEFAULT 'new')`);
      await subscribe(subscriber, source(), name);
      await arrives(subscriber, `SELECT count(*) FROM ${name}`, ['5']);
      await subscriber.run(`UPDATE ${name} SET note = id`);
      const bump = (ids: string) => `UPDATE ${name} SET v = v + 1 WHERE id IN (${ids})`;
      const again = (id: number) => `DELETE FROM ${name} WHERE id = ${id}; INSERT INTO ${name} VALUES (${id}, 0)`;
      await source().run([bump('1'), bump('2, 3'), again(4), bump('4'), again(5), bump('3, 5')].join(';'));
      await arrives(subscriber, `SELECT * FROM ${name} ORDER BY id`, ['1|1|1', '2|1|2', '3|2|3', '4|1|new', '5|1|new']);
    });

    test('a value of another type is read from its text, as in PostgreSQL, and is never rounded or cut', async () => {
      const name = `${kind}_casts`;
      await pair(source(), name, 'a bool, b int, c real, d numeric(3,1), e text', {
        local: 'a text, b bool, c float8, d int, e varchar(2)[]',
        rows: "VALUES (true, 1, 0.1, NULL, '{ab}')",
      });
      await arrives(subscriber, `SELECT * FROM ${name}`, ['t|t|0.1|∅|{ab}']);
      await source().run(`INSERT INTO ${name} (d) VALUES (1.6)`, `INSERT INTO ${name} (e) VALUES ('{abc}')`);
      await stops(name, /^stopped\|22P02\|.*"1.6"/);
      await subscriber.run(`ALTER TABLE ${name} DROP COLUMN d, ADD COLUMN d text`);
      await stops(name, /^stopped\|22001/);
      await subscriber.run(`DROP SUBSCRIPTION ${name}`);
    });

    test('random writes that come all at once leave equal tables, merged or not', async () => {
      const name = `${kind}_random`;
      const random = new Choices(SEED);
      const some = () => `id % ${random.between(2, 5)} = ${random.between(0, 1)}`;
      const statement = () =>
        random.of([
          `INSERT INTO ${name} SELECT n, 0 FROM generate_series(${random.between(0, 20)}, ${random.between(10, 30)}) n
            ON CONFLICT (id) DO ${random.of(['NOTHING', `UPDATE SET v = ${name}.v + 7`])}`,
          `UPDATE ${name} SET v = v + 1 WHERE ${some()}`,
          `UPDATE ${name} SET id = -id WHERE ${some()} AND -id NOT IN (SELECT id FROM ${name})`,
          random.chance(0.1) ? `TRUNCATE ${name}` : `DELETE FROM ${name} WHERE ${some()}`,
        ]);
      const transaction = () => Array.from({ length: random.between(1, 3) }, statement).join(';');
      await pair(source(), name, 'id int PRIMARY KEY, v int');
      // A subscriber that publishes only some operations merges nothing.
      for (const round of [`CREATE PUBLICATION ${name} WITH (publish = 'insert')`, `DROP PUBLICATION ${name}`]) {
        await subscriber.run(round);
        const last = `INSERT INTO ${name} VALUES (${100 + round.length}, 0)`;
        await whileDisabled(name, () => source().run(...Array.from({ length: 12 }, transaction), last));
        await converge(subscriber, source(), `SELECT * FROM ${name} ORDER BY id`);
      }
    });

    test('a conflict stops it just before that transaction, and it goes on once that is mended', async () => {
      const name = `${kind}_clash`;
      await pair(source(), name, 'id int PRIMARY KEY, v text');
      await subscriber.run(`INSERT INTO ${name} VALUES (6, 'local')`);
      const inserts = [1, 2, 3, 4, 5, 6, 7].map((id) => `INSERT INTO ${name} VALUES (${id}, 'sent'), (${-id}, 'sent')`);
      await whileDisabled(name, () => source().run(...inserts));
      await stops(name, /^stopped\|23505\|.*Key \(id\)=\(6\) already exists/);
      expect(await subscriber.lines(`SELECT count(*), min(id) FROM ${name} WHERE v = 'sent'`)).toEqual(['10|-5']);
      expect(await statusOf(subscriber, name, "lag > '0', pinned_bytes > 0")).toBe('t|t');
      await subscriber.run(`DELETE FROM ${name} WHERE id = 6`);
      await converge(subscriber, source(), `SELECT * FROM ${name} ORDER BY id`);
      await streams(name);
    });

    test('SKIP passes over the transaction that it has stopped at, and no other', async () => {
      const name = `${kind}_skips`;
      await pair(source(), name, 'id int PRIMARY KEY');
      await subscriber.run(`INSERT INTO ${name} VALUES (3)`);
      const skip = (lsn: unknown) => `ALTER SUBSCRIPTION ${name} SKIP (lsn = '${lsn}')`;
      await whileDisabled(name, () =>
        source().run(...[1, 2, 3, 4].map((id) => `INSERT INTO ${name} VALUES (${id}), (${-id})`)),
      );
      await stops(name, /^stopped\|23505/);
      expect(await subscriber.failure(skip(await statusOf(subscriber, name, 'position')))).toMatch(/^22023/);
      await subscriber.run(skip(await statusOf(subscriber, name, 'last_error_position')));
      await arrives(subscriber, `SELECT * FROM ${name} ORDER BY id`, ['-4', '-2', '-1', '1', '2', '3', '4']);
      await streams(name);
      await subscriber.run(`ALTER SUBSCRIPTION ${name} SKIP (lsn = NONE)`);
    });

    test('a row that is found by all its values is not taken for one that is merely equal', async () => {
      const name = `${kind}_equal`;
      const pairs = { a: ['1 day', '24 hours'], b: ['0', '-0'], d: ['{1 mon}', '{30 days}'] };
      await pair(source(), name, 'id int UNIQUE, a interval, b float8, d interval[]');
      if (kind === 'postgres') await source().run(`ALTER TABLE ${name} REPLICA IDENTITY FULL`);
      for (const [column, [first, second]] of Object.entries(pairs))
        await source().run(...[first, second].map((value) => `INSERT INTO ${name} (${column}) VALUES ('${value}')`));
      await arrives(subscriber, `SELECT count(*) FROM ${name}`, ['6']);
      await source().run(`DELETE FROM ${name} WHERE a::text = '1 day' OR b::text = '0';
        UPDATE ${name} SET id = 1 WHERE d::text = '{"1 mon"}'`);
      const left = ['∅|24:00:00|∅|∅', '∅|∅|-0|∅', '1|∅|∅|{"1 mon"}', '∅|∅|∅|{"30 days"}'];
      await arrives(subscriber, `SELECT * FROM ${name} ORDER BY a, b, id`, left);
    });

    test('a refresh lets go of a dropped table only once its changes have been read', async () => {
      const name = `${kind}_drained`;
      await pair(source(), name, 'id int');
      const refresh = `ALTER SUBSCRIPTION ${name} REFRESH PUBLICATION`;
      await whileDisabled(name, async () => {
        await source().run(`INSERT INTO ${name} VALUES (1)`, `DROP TABLE ${name}`);
        expect(await subscriber.failure(refresh)).toMatch(/^55006 .*have not been read/);
      });
      await subscriber.run(refresh);
      expect(await subscriber.lines(`SELECT * FROM ${name}`)).toEqual(['1']);
    });

    test('a refresh takes another table here only if it is told that the earlier rows are not wanted', async () => {
      const name = `${kind}_replaced`;
      await pair(source(), name, 'id int', { rows: 'VALUES (1)' });
      await arrives(subscriber, `SELECT * FROM ${name}`, ['1']);
      await subscriber.run(`DROP TABLE ${name}; CREATE TABLE ${name} (id int)`);
      const refresh = `ALTER SUBSCRIPTION ${name} REFRESH PUBLICATION`;
      expect(await subscriber.failure(refresh)).toMatch(/^55000 .*earlier rows/);
      await subscriber.run(`${refresh} WITH (copy_data = false)`);
      await source().run(`INSERT INTO ${name} VALUES (2)`);
      await arrives(subscriber, `SELECT * FROM ${name}`, ['2']);
    });

    test('a column that the subscriber lacks stops it too', async () => {
      const name = `${kind}_wider`;
      await pair(source(), name, 'id int PRIMARY KEY');
      await source().run(
        `INSERT INTO ${name} VALUES (1)`,
        `ALTER TABLE ${name} ADD COLUMN colour text`,
        `INSERT INTO ${name} VALUES (2, 'red')`,
      );
      await stops(name, /^stopped\|42703\|.*"colour"/);
      await subscriber.run(`ALTER TABLE ${name} ADD COLUMN colour text`);
      await arrives(subscriber, `SELECT * FROM ${name} ORDER BY id`, ['1|∅', '2|red']);
    });

    test('a rename at the publisher stops it short of a table that it has not taken', async () => {
      const [name, other] = [`${kind}_taken`, `${kind}_private`];
      await pair(source(), name, 'id int');
      await subscriber.run(`CREATE TABLE ${other} (id int)`);
      await source().run(`ALTER TABLE ${name} RENAME TO ${other}`, `INSERT INTO ${other} VALUES (1)`);
      await stops(name, /^stopped\|55000\|.*_private" is not one that the subscription has taken/);
      expect(await subscriber.lines(`SELECT * FROM ${other}`)).toEqual([]);
      await subscriber.run(`DROP TABLE ${other}; ALTER TABLE ${name} RENAME TO ${other}`);
      await arrives(subscriber, `SELECT * FROM ${other}`, ['1']);
    });

    test('a refresh copies a table that was added, once, and a drop takes the slot with it', async () => {
      const [name, more] = [`${kind}_first`, `${kind}_second`];
      await pair(source(), name, 'id int', { rows: 'VALUES (1)' });
      await source().run(
        `CREATE TABLE ${more} (id int)`,
        `INSERT INTO ${more} VALUES (1)`,
        `ALTER PUBLICATION ${name} ADD TABLE ${more}`,
      );
      const refresh = `ALTER SUBSCRIPTION ${name} REFRESH PUBLICATION`;
      expect(await subscriber.failure(refresh)).toMatch(`42P01 relation "public.${more}" does not exist`);
      await subscriber.run(`CREATE TABLE ${more} (id int)`);
      await whileDisabled(name, async () => {
        await source().run(`INSERT INTO ${more} VALUES (2)`);
        await subscriber.run(refresh);
        await source().run(`INSERT INTO ${more} VALUES (3)`);
      });
      const both = `SELECT id FROM ${name} UNION ALL SELECT id * 10 FROM ${more} ORDER BY 1`;
      await arrives(subscriber, both, ['1', '10', '20', '30']);
      await subscriber.run(refresh);
      await source().run(`INSERT INTO ${name} VALUES (2)`);
      await arrives(subscriber, both, ['1', '2', '10', '20', '30']);

      const slots =
        kind === 'postgres' ? 'SELECT slot_name FROM pg_replication_slots' : 'SELECT slot FROM sys.subscriptions';
      expect(await source().lines(slots)).toContain(name);
      await subscriber.run(`DROP SUBSCRIPTION ${name}`);
      expect(await source().lines(slots)).not.toContain(name);
    });

    test('a row that moves to another partition leaves no twin, and may land in partitions here', async () => {
      const name = `${kind}_moves`;
      const [low, high] = [`${name}_low`, `${name}_high`];
      await source().run(`CREATE TABLE ${name} (id int, n int) PARTITION BY RANGE (n);
        CREATE TABLE ${low} PARTITION OF ${name} (PRIMARY KEY (id)) FOR VALUES FROM (0) TO (10);
        CREATE TABLE ${high} PARTITION OF ${name} (PRIMARY KEY (id)) FOR VALUES FROM (10) TO (20);
        CREATE PUBLICATION ${name} FOR TABLE ${name} ${kind === 'colonnade' ? "WITH (publish = 'insert, update')" : ''}`);
      await subscriber.run(`CREATE TABLE ${low} (id int, n int);
        CREATE TABLE ${high} (id int, n int) PARTITION BY LIST (n);
        CREATE TABLE ${high}_a PARTITION OF ${high} FOR VALUES IN (11);
        CREATE TABLE ${high}_b PARTITION OF ${high} DEFAULT`);
      await subscribe(subscriber, source(), name);
      const placed = `SELECT 'low', * FROM ${low} UNION ALL SELECT 'high', * FROM ${high} ORDER BY 2`;
      await source().run(`INSERT INTO ${name} VALUES (1, 1), (2, 2), (3, 11)`);
      await converge(subscriber, source(), placed);
      await source().run(`UPDATE ${name} SET n = 15 WHERE id <> 2`);
      await arrives(subscriber, placed, ['high|1|15', 'low|2|2', 'high|3|15']);
    });

    test('partitions may come under the name of their root, new ones too', async () => {
      const name = `${kind}_root`;
      const partition = (n: number) => `CREATE TABLE ${name}_${n} PARTITION OF ${name} FOR VALUES IN (${n})`;
      await source().run(
        `CREATE TABLE ${name} (id int, n int, PRIMARY KEY (id, n)) PARTITION BY LIST (n); ${partition(1)}; ${partition(2)}`,
        `INSERT INTO ${name} VALUES (1, 1), (1, 2), (2, 2)`,
        `CREATE PUBLICATION ${name} FOR TABLE ${name} WITH (publish_via_partition_root)`,
      );
      await subscriber.run(`CREATE TABLE ${name} (id int, n int)`);
      await subscribe(subscriber, source(), name);
      const all = `SELECT * FROM ${name} ORDER BY id, n`;
      await converge(subscriber, source(), all);
      await source().run(
        partition(3),
        `UPDATE ${name} SET n = 3 WHERE n = 1`,
        `TRUNCATE ${name}_2`,
        `INSERT INTO ${name} VALUES (4, 1)`,
      );
      await arrives(subscriber, all, ['1|2', '1|3', '2|2', '4|1']);
      await source().run(`TRUNCATE ${name}; INSERT INTO ${name} VALUES (5, 1), (5, 3)`);
      await converge(subscriber, source(), all);
      await source().run(`DROP TABLE ${name}_1, ${name}_2, ${name}_3; TRUNCATE ${name}`);
      await arrives(subscriber, all, []);
    });
  });
}

describe('from a publisher that is colonnade, only', () => {
  test('a key may have NULLs', async () => {
    await pair(colonnade, 'nullable', 'id int UNIQUE, v text, j json', {
      rows: "VALUES (NULL, 'a', '1'), (NULL, 'b', '2'), (1, 'c', '3')",
    });
    await colonnade.run("UPDATE nullable SET v = upper(v) WHERE v <> 'b'");
    await arrives(subscriber, 'SELECT * FROM nullable ORDER BY v', ['∅|A|1', '1|C|3', '∅|b|2']);
  });

  test('compaction and a change of placement publish nothing, and lose nothing', async () => {
    await pair(colonnade, 'moved', 'id int PRIMARY KEY, v int', { local: 'id int, v int' });
    await whileDisabled('moved', async () => {
      await colonnade.run(...Array.from({ length: 40 }, (_, id) => `INSERT INTO moved VALUES (${id}, 0)`));
      await arrives(colonnade, "SELECT count(*) < 20 FROM sys.segments WHERE table_name = 'moved'", ['t']);
      await colonnade.run(
        'UPDATE moved SET v = 1 WHERE id < 5',
        'ALTER TABLE moved SET (shard = all)',
        'DELETE FROM moved WHERE id IN (2, 39)',
        'UPDATE moved SET v = 2 WHERE id IN (3, 38)',
      );
    });
    await converge(subscriber, colonnade, 'SELECT * FROM moved ORDER BY id');
  });
});

describe.skipIf(!postgresInstalled)('from a publisher that is postgres, only', () => {
  test('large values that an update leaves alone are kept', async () => {
    await pair(postgres, 'toasted', 'id int PRIMARY KEY, n int, a text, b text NOT NULL', {
      rows: `VALUES (1, 0, ${large(1)}, ${large(2)}), (2, 0, ${large(3)}, ${large(4)})`,
    });
    const all = 'SELECT id, n, md5(a), md5(b) FROM toasted ORDER BY id';
    await converge(subscriber, postgres, all);
    await postgres.run(`UPDATE toasted SET n = 1; UPDATE toasted SET id = 5, a = NULL WHERE id = 2;
      INSERT INTO toasted VALUES (3, 0, ${large(5)}, 'short'); UPDATE toasted SET n = n + 1`);
    await converge(subscriber, postgres, all);

    await subscriber.run(
      'CREATE TABLE saved AS SELECT * FROM toasted WHERE id = 1',
      'DELETE FROM toasted WHERE id = 1',
    );
    await postgres.run('UPDATE toasted SET n = 9');
    await stops('toasted', /^stopped\|P0002\|.*missing from table "toasted"/);
    await subscriber.run('INSERT INTO toasted SELECT * FROM saved');
    await converge(subscriber, postgres, all);
  });

  test('with REPLICA IDENTITY FULL, one of several equal rows changes', async () => {
    await pair(postgres, 'twins', 'a int, b jsonb', {
      local: 'a int, b json',
      rows: "VALUES (1, NULL), (1, NULL), (1, NULL), (2, '[]')",
    });
    await converge(subscriber, postgres, 'SELECT * FROM twins ORDER BY a');
    const one = 'ctid = (SELECT min(ctid) FROM twins WHERE a = 1)';
    await postgres.run('ALTER TABLE twins REPLICA IDENTITY FULL', `UPDATE twins SET a = 3 WHERE ${one}`);
    await postgres.run(`DELETE FROM twins WHERE ${one} OR a = 2`);
    await arrives(subscriber, 'SELECT * FROM twins ORDER BY a', ['1|∅', '3|∅']);
  });

  test('a root whose identity is FULL is followed by the key that its partitions send, or not at all', async () => {
    await postgres.run(`CREATE TABLE halves (id int, v int) PARTITION BY RANGE (id);
      CREATE TABLE half PARTITION OF halves (PRIMARY KEY (id)) DEFAULT; ALTER TABLE halves REPLICA IDENTITY FULL;
      CREATE PUBLICATION halves FOR TABLE halves WITH (publish_via_partition_root)`);
    await subscriber.run('CREATE TABLE halves (id int, v int)');
    await subscribe(subscriber, postgres, 'halves');
    await postgres.run('INSERT INTO halves VALUES (1, 1), (2, 2)');
    await converge(subscriber, postgres, 'SELECT * FROM halves ORDER BY id');
    await postgres.run('DELETE FROM halves WHERE id = 2; UPDATE halves SET v = 5');
    await stops('halves', /^stopped\|55000\|.*no replica identity.*primary key/);
    await postgres.run('ALTER TABLE halves ADD PRIMARY KEY (id)');
    await arrives(subscriber, 'SELECT * FROM halves', ['1|5']);
  });

  test('a table that was made anew is followed by its name, and a refresh does not copy it again', async () => {
    await postgres.run(`CREATE SCHEMA anew; CREATE TABLE anew.t AS SELECT 1 AS id;
      CREATE PUBLICATION anew FOR TABLES IN SCHEMA anew`);
    await subscriber.run('CREATE SCHEMA anew; CREATE TABLE anew.t (id int)');
    await subscribe(subscriber, postgres, 'anew');
    await arrives(subscriber, 'SELECT * FROM anew.t', ['1']);
    await postgres.run('DROP TABLE anew.t; CREATE TABLE anew.t (id int); INSERT INTO anew.t VALUES (2)');
    await arrives(subscriber, 'SELECT * FROM anew.t ORDER BY id', ['1', '2']);
    await subscriber.run('ALTER SUBSCRIPTION anew REFRESH PUBLICATION');
    await postgres.run('INSERT INTO anew.t VALUES (3)');
    await arrives(subscriber, 'SELECT * FROM anew.t ORDER BY id', ['1', '2', '3']);
  });

  test("row filters and column lists hold, and the server's own styles of text do not matter", async () => {
    await postgres.run(
      "CREATE USER styled SUPERUSER; ALTER USER styled SET DateStyle = 'SQL, DMY'; ALTER USER styled SET extra_float_digits = -10",
      'CREATE TABLE chosen (id int PRIMARY KEY, day date, x float8, secret text, twice int GENERATED ALWAYS AS (id * 2) STORED)',
      'CREATE PUBLICATION chosen FOR TABLE chosen (id, day, x) WHERE (id > 1)',
      "INSERT INTO chosen VALUES (1, '2020-01-02', pi(), 's'), (2, '2020-01-02', pi(), 's')",
    );
    await subscriber.run('CREATE TABLE chosen (id int, day date, x float8)');
    await subscribe(subscriber, { ...postgres, connection: `${postgres.connection} user=styled` }, 'chosen');
    await converge(subscriber, postgres, 'SELECT id FROM chosen WHERE id = 2');
    await postgres.run("INSERT INTO chosen VALUES (0, '2020-01-02', pi(), 's'), (3, '2020-01-02', pi(), 's')");
    await arrives(
      subscriber,
      'SELECT * FROM chosen ORDER BY id',
      [2, 3].map((id) => `${id}|2020-01-02|${Math.PI}`),
    );
  });

  test('the slot moves on while other tables are written, and one that was moved past the position stops it', async () => {
    await pair(postgres, 'quiet', 'id int');
    await postgres.run('CREATE TABLE unpublished AS SELECT generate_series(1, 1000)');
    const [end] = await postgres.lines('SELECT pg_current_wal_lsn()');
    const slot = (column: string) => `SELECT ${column} FROM pg_replication_slots WHERE slot_name = 'quiet'`;
    await arrives(postgres, slot(`confirmed_flush_lsn >= '${end}'`), ['t']);
    await whileDisabled('quiet', async () => {
      await arrives(postgres, slot('active'), ['f']);
      await postgres.run(
        'INSERT INTO quiet VALUES (1)',
        "SELECT pg_replication_slot_advance('quiet', pg_current_wal_lsn())",
      );
    });
    await stops('quiet', /^stopped\|55000\|.*not in the history/);
  });
});
