import { execFile, execFileSync } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { temporaryDirectory } from '../support/cluster.ts';
import { unprivilegedUser } from '../support/postgres.ts';
import { postgresIn } from './postgres-files.ts';
import { arrives, converge, subscribe } from './servers.ts';
import { sharedSubscriber } from './subscriptions.ts';

/** Where .ci/install-postgresql has put them. They are emulated on some machines, so this file runs alone. */
const INSTALLED = process.env.POSTGRESQL_VERSIONS;
const [OLD, NEW] = [17, 18].map((version) => `${INSTALLED}/postgresql-${version}/bin`) as [string, string];

function emptyServer(bin: string, port = 0) {
  const directory = temporaryDirectory();
  execFileSync('cp', ['-a', `${bin}/../data/.`, directory]);
  return postgresIn(directory, { bin, port });
}

describe.skipIf(!INSTALLED)('PostgreSQL 17', () => {
  const { subscriber, pair, stops } = sharedSubscriber();

  test('is followed through pg_upgrade to 18, which can send generated columns', { timeout: 600_000 }, async () => {
    const old = await emptyServer(OLD);
    const next = await emptyServer(NEW, old.port);
    await old.start();
    const names = ['kept', 'dropped', 'taken'];
    for (const name of names) await pair(old, name, 'id int PRIMARY KEY');
    await old.run(...names.map((name) => `INSERT INTO ${name} VALUES (1)`));
    for (const name of names) await arrives(subscriber, `TABLE ${name}`, ['1']);
    await old.halt();
    await subscriber.run('ALTER SUBSCRIPTION dropped DISABLE', 'ALTER SUBSCRIPTION taken DISABLE');

    const as = { ...unprivilegedUser(), cwd: next.directory };
    const settings = '-c wal_level=logical -c fsync=off';
    const places = ['-b', OLD, '-B', NEW, '-d', old.directory, '-D', next.directory];
    await promisify(execFile)(
      `${NEW}/pg_upgrade`,
      [...places, '-U', 'postgres', '-N', '-o', settings, '-O', settings],
      as,
    );
    await next.start();

    await next.run('INSERT INTO kept VALUES (2)', 'INSERT INTO taken VALUES (2)');
    await arrives(subscriber, 'TABLE kept ORDER BY id', ['1', '2']);
    await subscriber.run('ALTER SUBSCRIPTION kept REFRESH PUBLICATION');
    await next.run('DELETE FROM kept WHERE id = 1');
    await arrives(subscriber, 'TABLE kept', ['2']);

    await next.run("SELECT pg_replication_slot_advance('taken', pg_current_wal_lsn())");
    await subscriber.run('ALTER SUBSCRIPTION taken ENABLE');
    await stops('taken', /^stopped\|55000\|.*another client has read it/);
    await subscriber.run(...names.map((name) => `DROP SUBSCRIPTION ${name}`));
    expect(await next.lines('SELECT slot_name FROM pg_replication_slots')).toEqual([]);

    await next.run(`CREATE TABLE computed (a int, b int, c int GENERATED ALWAYS AS (b * 2) STORED,
        d int GENERATED ALWAYS AS (b * 3) VIRTUAL, PRIMARY KEY (a, c));
      INSERT INTO computed VALUES (1, 1), (1, 2);
      CREATE PUBLICATION computed FOR TABLE computed WITH (publish_generated_columns = stored)`);
    await subscriber.run('CREATE TABLE computed (a int, b int, c int, d int)');
    await expect(subscribe(subscriber, next, 'computed')).rejects.toThrow(
      'column "d" of table "computed" is generated',
    );
    await subscriber.run('ALTER TABLE computed DROP COLUMN d');
    await subscribe(subscriber, next, 'computed');
    await converge(subscriber, next, 'SELECT a, b, c FROM computed ORDER BY b');
    await next.run('UPDATE computed SET b = 5 WHERE b = 1');
    await converge(subscriber, next, 'SELECT a, b, c FROM computed ORDER BY b');
  });
});
