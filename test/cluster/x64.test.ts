// Part of `npm run test:x64`. One data node is this machine's, and each of the others is x64 under a version of Node.js.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { COMMAND, startCluster } from '../support/cluster.ts';
import { kill } from '../support/nodes.ts';
import { startPostgres } from '../support/postgres.ts';
import { lines, script } from '../support/sql.ts';

const X64_NODE = join(import.meta.dirname, '../../scripts/x64/node');
const MAJORS = process.env.X64 ? process.env.NODE_MAJORS!.split(' ') : [];
const PATIENCE = { timeout: 300_000, interval: 1000 };

const table = (name: string, options: string) => `
  CREATE TABLE ${name} (id int, word text, exact numeric(30, 4), inexact float8, moment timestamp, doc jsonb) ${options};
  INSERT INTO ${name} SELECT n, 'é' || n, (n - 700) * 1234567890123.0625, (n - 700) * 1e-312::float8,
    timestamp '1999-12-31' + n * interval '7 hours', jsonb_build_object('ß', n * 0.125) FROM generate_series(1, 1500) n`;

const QUERIES = [
  'SELECT count(*), sum(a.exact), sum(b.id) FROM early a JOIN late b USING (word)',
  'SELECT count(*) FROM early a JOIN late b USING (exact, inexact, moment)',
  "SELECT id FROM late WHERE word IN ('é1', 'é2', 'é3', 'é4', 'é5', 'é6', 'é7', 'é8') ORDER BY id",
  `SELECT md5(word), ascii(word), word > 'z', round(exact / 7, 3), exact::float8, inexact / 3, (id * 0.5::float8)::int,
     (id * 0.1::float8 + 0.3)::real, to_char(moment, 'IYYY-IW Dy HH24'), doc ->> 'ß', substring(word FROM '[é1]+')
   FROM late WHERE id % 25 = 0 ORDER BY id`,
];

test.skipIf(MAJORS.length === 0)('a cluster of both architectures answers as PostgreSQL does', async () => {
  const [cluster, postgres] = await Promise.all([startCluster({ nodes: MAJORS.length + 1 }), startPostgres()]);
  const db = await connect(cluster.url);
  onTestFinished(async () => {
    await db.close();
    await Promise.all([cluster.stop(), postgres.stop()]);
  });
  await script(db, table('early', "WITH (shard_key = 'word')"));
  for (const [at, major] of MAJORS.entries()) {
    const { pid, dir } = cluster.nodes.find(({ name }) => name === `data${at + 2}`)!;
    await kill(pid);
    const env = { ...process.env, NODE_MAJOR: major };
    const daemon = spawn(X64_NODE, [COMMAND, 'start', dir, '--foreground'], { env, stdio: 'inherit' });
    onTestFinished(() => void daemon.kill('SIGKILL'));
  }
  await vi.waitFor(async () => expect(await lines(db, 'SELECT sum(id) FROM early')).toEqual(['1125750']), PATIENCE);
  await script(db, "CREATE TABLE late (LIKE early) WITH (shard_key = 'word'); INSERT INTO late SELECT * FROM early");

  await postgres.client.query(`${table('early', '')}; ${table('late', '')}`);
  for (const text of QUERIES) {
    const types = { getTypeParser: () => (value: string) => value };
    const { rows } = await postgres.client.query({ text, types, rowMode: 'array' });
    expect.soft(await lines(db, text), text).toEqual(rows.map((row) => row.join('|')));
  }
});
