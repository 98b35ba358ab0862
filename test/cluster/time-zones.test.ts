import { spawnSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster, succeed, temporaryDirectory } from '../support/cluster.ts';
import { eventually } from '../support/nodes.ts';
import { failure, lines, script } from '../support/sql.ts';

const ZONES = '/usr/share/zoneinfo';
const canMount = spawnSync('unshare', ['--mount', 'mount', '--bind', ZONES, ZONES]).status === 0;

test.skipIf(!canMount)('a node with other rules for a zone fails the queries that use it, and no others', async () => {
  const [cluster, other] = [await startCluster(), temporaryDirectory()];
  const db = await connect(cluster.url);
  onTestFinished(async () => {
    await db.close();
    await cluster.stop();
    rmSync(other, { recursive: true });
  });
  await script(
    db,
    `CREATE TABLE t (id int PRIMARY KEY, at timestamptz, zone text);
     INSERT INTO t SELECT n, '2024-01-01 12:00+00', 'Europe/Oslo' FROM generate_series(1, 50) n`,
  );
  cpSync(join(ZONES, 'Asia/Tokyo'), join(other, 'Asia/Tokyo'), { dereference: true });
  cpSync(join(ZONES, 'Asia/Tokyo'), join(other, 'Europe/Oslo'), { dereference: true });
  writeFileSync(join(other, 'tzdata.zi'), '# version 1999a\n');
  const { dir, name } = cluster.nodes.find((node) => node.name === 'data2')!;
  await succeed(['stop', dir]);
  const prefix = ['unshare', '--mount', 'sh', '-c', `mount --bind "$0" ${ZONES} && exec "$@"`, other];
  await succeed(['start', dir], { prefix });

  const local = (zone: string) => `SELECT DISTINCT at AT TIME ZONE ${zone} FROM t`;
  await eventually(async () => expect(await lines(db, local("'Asia/Tokyo'"))).toEqual(['2024-01-01 21:00:00']));
  const refusal = `F0000 node "${name}" has other rules for time zone`;
  expect(await failure(db, local("'europe/oslo'"))).toContain(`${refusal} "Europe/Oslo"`);
  expect(await failure(db, local('zone'))).toContain(refusal);
  const session = await db.session();
  await session.execute("SET TIME ZONE 'Europe/Oslo'");
  expect(await failure(session, 'SELECT DISTINCT at::date FROM t')).toContain(refusal);
  expect(await lines(session, 'SELECT count(*) FROM t')).toEqual(['50']);
});
