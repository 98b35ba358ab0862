import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { eventually } from '../support/nodes.ts';
import { initPostgres, postgresInstalled } from '../support/postgres.ts';
import { type PostgresFiles, postgresIn } from './postgres-files.ts';
import { arrives, converge, type Reached, statusOf, subscribe } from './servers.ts';
import { sharedSubscriber } from './subscriptions.ts';

describe.skipIf(!postgresInstalled)('a PostgreSQL publisher', () => {
  const { subscriber, pair, stops, streams, whileDisabled } = sharedSubscriber();
  const GONE_BACK = /^stopped\|55000\|.*not in the history.*gone back/;
  const each = (names: string[], sql: (name: string) => string) => subscriber.run(...names.map(sql));
  const disable = (...names: string[]) => each(names, (name) => `ALTER SUBSCRIPTION ${name} DISABLE`);
  const enable = (...names: string[]) => each(names, (name) => `ALTER SUBSCRIPTION ${name} ENABLE`);

  /** Each table has the row 1, on both sides. */
  async function publishing(...names: string[]) {
    const publisher = await postgresIn(initPostgres());
    await publisher.start();
    await publisher.run('CREATE USER reader REPLICATION; ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO reader');
    const asReader = { ...publisher, connection: `${publisher.connection} user=reader` };
    for (const name of names) await pair(asReader, name, 'id int PRIMARY KEY', { rows: 'VALUES (1)' });
    for (const name of names) await arrives(subscriber, `TABLE ${name}`, ['1']);
    onTestFinished(() => disable(...names));
    return publisher;
  }

  async function coldCopy(publisher: PostgresFiles, port?: number) {
    await publisher.halt();
    const copy = await publisher.copy(port);
    await publisher.start();
    return copy;
  }

  /** Writes to no published table, and gives the end of the log. */
  async function lengthenLog(publisher: Reached, rows: number) {
    await publisher.run(`DROP TABLE IF EXISTS filler; CREATE TABLE filler AS SELECT generate_series(1, ${rows})`);
    return (await publisher.lines('SELECT pg_current_wal_flush_lsn()'))[0];
  }

  const confirms = (publisher: Reached, name: string, lsn: unknown) =>
    arrives(publisher, `SELECT confirmed_flush_lsn >= '${lsn}' FROM pg_replication_slots WHERE slot_name = '${name}'`, [
      't',
    ]);

  test('that is restored from a plain copy stops the subscription for good, seen or unseen', async () => {
    const names = ['seen', 'unseen', 'missed'];
    const publisher = await publishing(...names);
    const restored = await coldCopy(publisher);
    await publisher.run('INSERT INTO seen VALUES (2); INSERT INTO unseen VALUES (2)');
    const end = await lengthenLog(publisher, 1000);
    for (const name of names) await confirms(publisher, name, end);
    await disable('unseen', 'missed');
    await publisher.halt();
    await restored.start();
    await stops('seen', /^stopped\|55000\|.*not in the history/);

    await disable('seen');
    await restored.run('INSERT INTO missed VALUES (3)');
    await lengthenLog(restored, 10_000);
    await restored.run(...names.map((name) => `INSERT INTO ${name} VALUES (4)`));
    await enable(...names);
    for (const name of names) await stops(name, GONE_BACK);
    const all = 'SELECT sum(id) FROM seen UNION ALL SELECT sum(id) FROM unseen UNION ALL SELECT sum(id) FROM missed';
    expect((await subscriber.lines(all)).sort()).toEqual(['1', '3', '3']);
    await subscriber.run('DROP SUBSCRIPTION missed');
    expect(await restored.lines('SELECT slot_name FROM pg_replication_slots ORDER BY 1')).toEqual(['seen', 'unseen']);
    await subscriber.run('TRUNCATE missed');
    await subscribe(subscriber, restored, 'missed');
    await converge(subscriber, restored, 'TABLE missed ORDER BY id');
  });

  test('that has lost rows of a first copy stops it, though no change had been read', async () => {
    const publisher = await publishing('stuck');
    await subscriber.run('INSERT INTO stuck VALUES (2)', 'CREATE TABLE ahead (id int)');
    await publisher.run('CREATE TABLE ahead (id int)', 'ALTER PUBLICATION stuck ADD TABLE ahead');
    await publisher.run('INSERT INTO stuck VALUES (2)');
    await stops('stuck', /^stopped\|23505/);
    await disable('stuck');
    await publisher.halt();
    const restored = await publisher.copy();
    await publisher.start();
    await publisher.run('INSERT INTO ahead VALUES (1)');
    await enable('stuck');
    await subscriber.run('ALTER SUBSCRIPTION stuck REFRESH PUBLICATION');
    await arrives(subscriber, 'TABLE ahead', ['1']);
    await whileDisabled('stuck', async () => {
      await publisher.halt();
      await restored.start();
      await lengthenLog(restored, 10_000);
      await subscriber.run('DELETE FROM stuck WHERE id = 2');
    });
    await stops('stuck', GONE_BACK);
  });

  test('that is recovered to an earlier point stops it, even with a slot that has been moved up', async () => {
    const publisher = await publishing('recovered');
    const restored = await coldCopy(publisher);
    await publisher.run("SELECT pg_create_restore_point('before')", 'INSERT INTO recovered VALUES (2)');
    await arrives(subscriber, 'SELECT count(*) FROM recovered', ['2']);
    await whileDisabled('recovered', async () => {
      await publisher.halt();
      writeFileSync(join(restored.directory, 'recovery.signal'), '');
      await restored.start({
        restore_command: `cp ${publisher.directory}/pg_wal/%f %p`,
        recovery_target_name: 'before',
        recovery_target_action: 'promote',
        hot_standby: 'off',
      });
      await lengthenLog(restored, 10_000);
      const position = await statusOf(subscriber, 'recovered', 'position');
      await restored.run(`SELECT pg_replication_slot_advance('recovered', '${position}')`);
    });
    await stops('recovered', GONE_BACK);
  });

  test('is followed to a promoted standby that has every commit, though not all of the log', async () => {
    const publisher = await publishing('promoted');
    const standby = await coldCopy(publisher, 0);
    writeFileSync(join(standby.directory, 'standby.signal'), '');
    await standby.start({ primary_conninfo: publisher.connection });
    await publisher.run('INSERT INTO promoted VALUES (2)');
    await arrives(standby, 'SELECT count(*) FROM promoted', ['2']);
    await standby.run('SELECT pg_promote()', 'INSERT INTO promoted VALUES (3)');
    await confirms(publisher, 'promoted', await lengthenLog(publisher, 1000));
    await lengthenLog(standby, 10_000);
    await subscriber.run(`ALTER SUBSCRIPTION promoted CONNECTION '${standby.connection}'`);
    await arrives(subscriber, 'TABLE promoted ORDER BY id', ['1', '2', '3']);
    await whileDisabled('promoted', () => standby.run('INSERT INTO promoted VALUES (4)'));
    await converge(subscriber, standby, 'TABLE promoted ORDER BY id');
  });

  test('that crashes, and forgets what was confirmed, is followed on through a change of publications', async () => {
    const publisher = await publishing('crashed');
    await publisher.run('INSERT INTO crashed VALUES (2)', 'CREATE PUBLICATION successor FOR TABLE crashed');
    await confirms(publisher, 'crashed', await lengthenLog(publisher, 10));
    await subscriber.run('ALTER SUBSCRIPTION crashed SET PUBLICATION successor');
    await publisher.run('DROP PUBLICATION crashed');
    await confirms(publisher, 'crashed', await lengthenLog(publisher, 10));
    await publisher.halt('SIGQUIT');
    await publisher.start();
    await publisher.run('INSERT INTO crashed VALUES (3)');
    await arrives(subscriber, 'TABLE crashed ORDER BY id', ['1', '2', '3']);
  });

  test('that hangs shows as a lag, and one that is shutting down as a wait', async () => {
    const publisher = await publishing('hung');
    await eventually(async () => expect(await statusOf(subscriber, 'hung', 'state, lag')).toBe('streaming|00:00:00'));
    const sender = Number(await publisher.lines('SELECT active_pid FROM pg_replication_slots'));
    process.kill(sender, 'SIGSTOP');
    try {
      await stops('hung', /^waiting\|08006\|.*does not answer/);
      expect(await statusOf(subscriber, 'hung', "lag >= '5 seconds'")).toBe('t');
    } finally {
      process.kill(sender, 'SIGCONT');
    }
    await streams('hung');

    const last = await publisher.pool.connect();
    const halted = publisher.halt('SIGTERM');
    await whileDisabled('hung', async () => {});
    await stops('hung', /^waiting\|08001\|.*shutting down/).finally(() => last.release(true));
    await publisher.halt();
    await halted;
  });

  test('that is another server is not followed, and its slot of the same name is neither dropped nor called gone', async () => {
    await publishing('twin');
    const other = await postgresIn(initPostgres());
    await other.start();
    await other.run('CREATE TABLE twin (id int PRIMARY KEY)', 'CREATE PUBLICATION twin FOR TABLE twin');
    await other.run("SELECT pg_create_logical_replication_slot('twin', 'pgoutput')");
    await subscriber.run(`ALTER SUBSCRIPTION twin CONNECTION '${other.connection}'`);
    await stops('twin', /^stopped\|55000\|.*not the server/);
    expect(await subscriber.failure('DROP SUBSCRIPTION twin')).toMatch(/^55000 .*not the server.*slot_name = NONE/);
    expect(await other.lines('SELECT slot_name FROM pg_replication_slots')).toEqual(['twin']);
  });
});
