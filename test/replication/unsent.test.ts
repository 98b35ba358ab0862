// What PostgreSQL leaves out of a first copy or of its changes, without saying so.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { arrives, converge, postgresServer, type Server, statusOf, subscribe } from './servers.ts';
import { large, sharedSubscriber } from './subscriptions.ts';

describe.skipIf(!postgresInstalled)('from PostgreSQL', () => {
  const { subscriber, pair, stops, whileDisabled } = sharedSubscriber();
  let postgres: Server;
  beforeAll(async () => {
    postgres = await postgresServer();
  });
  afterAll(() => postgres?.stop());

  /** Gives what commits it, once something has come to wait for it. */
  async function transaction(sql: string) {
    const client = await postgres.pool.connect();
    const { pid } = (await client.query('SELECT pg_backend_pid() AS pid')).rows[0];
    await client.query(`BEGIN; ${sql}`);
    const blocks = `SELECT count(*) FROM pg_stat_activity WHERE ${pid} = ANY (pg_blocking_pids(pid))`;
    return {
      awaited: () => arrives(postgres, blocks, ['1']),
      commit: () => client.query('COMMIT').finally(() => client.release()),
    };
  }

  /** A new slot waits for two rounds of transactions. One that begins in the second is still running at its snapshot. */
  async function whileSlotIsMade(sql: string, start: () => Promise<void>) {
    const first = await transaction('SELECT txid_current()');
    const started = start();
    await first.awaited();
    const second = await transaction('SELECT txid_current()');
    await first.commit();
    await second.awaited();
    const last = await transaction(sql);
    await second.commit();
    await last.awaited();
    await last.commit();
    await started;
  }

  test.for(['created', 'copied'])(
    'a table that is rewritten while a slot is made is copied whole: %s',
    async (name) => {
      await postgres.run(`CREATE TABLE ${name} (id int, v int) PARTITION BY LIST (v);
      CREATE TABLE ${name}_all PARTITION OF ${name} DEFAULT`);
      await postgres.run(`INSERT INTO ${name} VALUES (1, 10), (2, 20);
      CREATE PUBLICATION ${name} FOR TABLE ${name} WITH (publish_via_partition_root)`);
      await subscriber.run(`CREATE TABLE ${name} (id int, v int)`);
      if (name !== 'created') await subscribe(subscriber, postgres, name, 'WITH (enabled = false)');
      await whileSlotIsMade(`ALTER TABLE ${name} ALTER COLUMN id TYPE bigint`, () =>
        name === 'created'
          ? subscribe(subscriber, postgres, name)
          : subscriber.run(`ALTER SUBSCRIPTION ${name} ENABLE`),
      );
      await converge(subscriber, postgres, `SELECT id, v FROM ${name} ORDER BY id`);
    },
  );

  test('a table that takes its name meanwhile is not copied in its place', async () => {
    await postgres.run(`CREATE TABLE swapped AS SELECT 'open' AS v; CREATE TABLE secret AS SELECT 'secret' AS v;
      CREATE PUBLICATION swapped FOR TABLE swapped`);
    await subscriber.run('CREATE TABLE swapped (v text)');
    await subscribe(subscriber, postgres, 'swapped', 'WITH (enabled = false)');
    await whileSlotIsMade('ALTER TABLE swapped RENAME TO former; ALTER TABLE secret RENAME TO swapped', () =>
      subscriber.run('ALTER SUBSCRIPTION swapped ENABLE'),
    );
    await stops('swapped', /^stopped\|42P01\|.*"public.former"/);
    await subscriber.run('ALTER TABLE swapped RENAME TO former');
    await arrives(subscriber, 'TABLE former', ['open']);
  });

  test('where removals are not published, no statement ends before its first copy is made', async () => {
    await postgres.run(`CREATE TABLE intake AS SELECT 1 AS id; CREATE TABLE more AS SELECT 2 AS id;
      CREATE PUBLICATION intake FOR TABLE intake WITH (publish = 'insert')`);
    await subscriber.run('CREATE TABLE intake (id int CHECK (id > 1)); CREATE TABLE more (id int)');
    await expect(subscribe(subscriber, postgres, 'intake', 'WITH (enabled = false)')).rejects.toThrow('cannot wait');
    await expect(subscribe(subscriber, postgres, 'intake')).rejects.toThrow(/first copy has failed.*check constraint/);
    expect(await postgres.lines("SELECT FROM pg_replication_slots WHERE slot_name = 'intake'")).toEqual([]);
    await subscriber.run('DROP TABLE intake; CREATE TABLE intake (id int)');
    await subscribe(subscriber, postgres, 'intake');
    expect(await subscriber.lines('TABLE intake')).toEqual(['1']);
    await postgres.run('ALTER PUBLICATION intake ADD TABLE more');
    await subscriber.run('ALTER SUBSCRIPTION intake REFRESH PUBLICATION');
    expect(await subscriber.lines('TABLE more')).toEqual(['2']);
  });

  test('a refresh does not pass over the rows that a table made anew had before it was published', async () => {
    await pair(postgres, 'remade', 'id int');
    await postgres.run(
      'DROP TABLE remade; CREATE TABLE remade AS SELECT 1 AS id',
      'ALTER PUBLICATION remade ADD TABLE remade',
    );
    const refresh = 'ALTER SUBSCRIPTION remade REFRESH PUBLICATION';
    expect(await subscriber.failure(refresh)).toMatch(/^55000 .*rows that were never sent/);
    await postgres.run('ALTER PUBLICATION remade DROP TABLE remade');
    await subscriber.run(refresh);
    await postgres.run('ALTER PUBLICATION remade ADD TABLE remade');
    await subscriber.run(refresh);
    await arrives(subscriber, 'TABLE remade', ['1']);
  });

  const DOUBLED = 'a int, b int, c int GENERATED ALWAYS AS (b * 2) STORED';

  test('a key with a generated column is refused, unless the rest of it finds the row', async () => {
    const local = 'a int, b int';
    await expect(pair(postgres, 'refused', `${DOUBLED}, PRIMARY KEY (a, c)`, { local })).rejects.toThrow(
      'has the generated column "c"',
    );
    await pair(postgres, 'implied', `${DOUBLED}, PRIMARY KEY (a, b, c)`, { local, rows: 'VALUES (1, 1), (1, 2)' });
    await arrives(subscriber, 'SELECT count(*) FROM implied', ['2']);
    await postgres.run('DELETE FROM implied WHERE b = 1');
    await arrives(subscriber, 'TABLE implied', ['1|2']);
  });

  test('such a key that comes later changes no row, even once the publisher has lost it again', async () => {
    await pair(postgres, 'rekeyed', DOUBLED, { local: 'a int, b int' });
    await postgres.run('ALTER TABLE rekeyed ADD PRIMARY KEY (a, c)', 'INSERT INTO rekeyed VALUES (1, 1), (1, 2)');
    await postgres.run('DELETE FROM rekeyed WHERE b = 1');
    await stops('rekeyed', /^stopped\|55000\|.*has the generated column "c"/);
    await postgres.run('ALTER TABLE rekeyed REPLICA IDENTITY FULL');
    await stops('rekeyed', /^stopped\|21000/);
    expect(await subscriber.lines('TABLE rekeyed ORDER BY b')).toEqual(['1|1', '1|2']);
  });

  test('a generated column does not arrive as NULL', async () => {
    await expect(pair(postgres, 'nulls', DOUBLED, { local: 'a int, b int, c int' })).rejects.toThrow(
      'column "c" of table "nulls" is generated',
    );
    await pair(postgres, 'widened', 'a int', { local: 'a int, c int' });
    await postgres.run(
      'ALTER TABLE widened ADD c int GENERATED ALWAYS AS (a * 2) STORED; INSERT INTO widened VALUES (1)',
    );
    await stops('widened', /^stopped\|55000\|.*column "c" of table "widened" is generated/);
    await subscriber.run('ALTER TABLE widened DROP COLUMN c');
    await arrives(subscriber, 'TABLE widened', ['1']);
  });

  const hidden = (count: number) => `SELECT -s, 0, ${large('s')} FROM generate_series(1, ${count}) s`;
  const FILTERED = 'id int PRIMARY KEY, n int, body text NOT NULL';

  test('a row that enters a row filter brings its large values, whatever has become of it since', async () => {
    await pair(postgres, 'entered', FILTERED, { options: 'WHERE (id > 0)', rows: hidden(250) });
    const all = 'SELECT id, n, md5(body) FROM entered WHERE id > 0 ORDER BY id';
    await postgres.run('INSERT INTO entered VALUES (999, 0, 0)');
    await converge(subscriber, postgres, all);
    await postgres.run('UPDATE entered SET id = -id WHERE id < -10');
    await converge(subscriber, postgres, all);
    await whileDisabled('entered', () =>
      postgres.run(
        'UPDATE entered SET id = -id WHERE id BETWEEN -6 AND -1',
        'UPDATE entered SET n = 1 WHERE id = 1',
        'DELETE FROM entered WHERE id = 2',
        'UPDATE entered SET id = 300 WHERE id = 3',
        'UPDATE entered SET id = 3 WHERE id = -7',
        `UPDATE entered SET body = ${large(0)} WHERE id = 4`,
        'UPDATE entered SET id = -5 WHERE id = 5',
        'BEGIN; SAVEPOINT s; UPDATE entered SET id = 8 WHERE id = -8; COMMIT',
      ),
    );
    await converge(subscriber, postgres, all);
    await whileDisabled('entered', () =>
      postgres.run(
        'UPDATE entered SET id = 9 WHERE id = -9',
        "TRUNCATE entered; INSERT INTO entered VALUES (9, 9, 'new')",
      ),
    );
    await converge(subscriber, postgres, all);
  });

  test('if those are gone, and so is all word of it, the transaction can be skipped', async () => {
    const options = "WHERE (id > 0) WITH (publish = 'insert, update')";
    await pair(postgres, 'vanished', FILTERED, { options, rows: hidden(1) });
    await whileDisabled('vanished', () =>
      postgres.run(
        'UPDATE vanished SET id = 1',
        'DELETE FROM vanished',
        "INSERT INTO vanished VALUES (1, 0, 'another')",
      ),
    );
    await stops('vanished', /^stopped\|P0002/);
    const position = await statusOf(subscriber, 'vanished', 'last_error_position');
    await subscriber.run(`ALTER SUBSCRIPTION vanished SKIP (lsn = '${position}')`);
    await arrives(subscriber, 'TABLE vanished', ['1|0|another']);
  });

  test('rows that are alike under REPLICA IDENTITY FULL each keep their own local values', async () => {
    await pair(postgres, 'alike', 'a int', { local: 'a int, note text' });
    await subscriber.run("INSERT INTO alike VALUES (1, 'x'), (1, 'y')");
    await postgres.run(`ALTER PUBLICATION alike SET (publish = 'update'); ALTER TABLE alike REPLICA IDENTITY FULL`);
    await postgres.run('INSERT INTO alike VALUES (1), (1)', 'UPDATE alike SET a = 2');
    await arrives(subscriber, 'TABLE alike ORDER BY note', ['2|x', '2|y']);
  });
});
