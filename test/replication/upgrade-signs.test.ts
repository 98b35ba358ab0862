// What pg_upgrade leaves from version 17 on, made by hand on the installed PostgreSQL. upgrade.test.ts runs the real one.
import type { Progress, Subscription } from '@colonnade/catalog';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { newHistory } from '../../packages/replication/src/postgres/history.ts';
import { formatLsn } from '../../packages/replication/src/postgres/lsn.ts';
import { resume } from '../../packages/replication/src/postgres/resume.ts';
import { identify } from '../../packages/replication/src/postgres/server.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';

test.runIf(postgresInstalled)('a subscription goes on at a new server only if that looks upgraded', async () => {
  const { port, stop } = await startPostgres({ wal_level: 'logical', autovacuum: 'off' });
  const address = { host: '127.0.0.1', port, user: 'postgres', database: 'postgres', replication: 'database' };
  const client = new pg.Client({ ...address, types: { getTypeParser: () => String } });
  await client.connect();
  onTestFinished(() => client.end().finally(stop));
  const value = async (sql: string) => (await client.query(`SELECT ${sql} AS value`)).rows[0].value;

  await client.query('CREATE TABLE t (id int PRIMARY KEY); CREATE PUBLICATION p FOR TABLE t');
  const id = Number(await value("'t'::regclass::oid"));
  const old = { ...(await identify(client)), system: '1' };
  const position = formatLsn(old.head);
  const resumeFrom = async (version: number, table = id) => {
    const tables = [{ id: table, schema: 'public', name: 't' }];
    const subscription = { origin: old.system, slot: 's', publications: ['p'], tables } as unknown as Subscription;
    const progress = { position, history: newHistory({ ...old, version }, position, ['p']) } as Progress;
    return resume(client, { ...(await identify(client)), version: 18 }, subscription, progress);
  };
  await expect(resumeFrom(17), 'the catalog is not new').rejects.toThrow('it is not the server');

  await value('txid_current()');
  await client.query('DROP PUBLICATION p; CREATE PUBLICATION p FOR TABLE t');
  await expect(resumeFrom(17)).rejects.toThrow('replication slot "s" does not exist');
  const start = await value("(pg_create_logical_replication_slot('s', 'pgoutput')).lsn");
  const system = await value('(pg_control_system()).system_identifier');
  expect(await resumeFrom(17)).toMatchObject({ position: start, history: { system, version: 18 } });
  await expect(resumeFrom(16), 'that version keeps no slot').rejects.toThrow('it is not the server');
  await expect(resumeFrom(17, id + 1), 'the table is another').rejects.toThrow('it is not the server');

  await client.query('INSERT INTO t SELECT generate_series(1, 10)');
  await value("pg_replication_slot_advance('s', pg_current_wal_flush_lsn())");
  await expect(resumeFrom(17)).rejects.toThrow('another client has read it since the upgrade');
});
