import { spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@colonnade/client';
import { describe, expect, test } from 'vitest';
import { BACKGROUND_FIGURES } from '../../packages/server/src/metrics/background-figures.ts';
import { CLUSTER_FIGURES } from '../../packages/server/src/metrics/cluster-figures.ts';
import { type Cluster, COMMAND, startCluster } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { code, expectRest, table } from '../support/generated.ts';
import { basic, httpOf } from '../support/http.ts';
import { eventually, flushed, kill } from '../support/nodes.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { failure, lines, script } from '../support/sql.ts';

const hasPromtool = spawnSync('promtool', ['--version']).status === 0 || process.env.CI === 'true';

let cluster: Cluster;
let db;
let folder: string;

shareCluster({ copies: 2 }, (shared) => {
  ({ cluster, db } = shared);
  folder = join(cluster.dir, 'prometheus');
  cpSync('deploy/prometheus', folder, { recursive: true });
  symlinkSync(COMMAND, join(folder, 'colonnade'));
  succeedIn('bash', ['-ec', example('docs/how-to/monitoring.md', 'setup')]);
});

function succeedIn(program: string, args: string[], input?: string) {
  const env = { PATH: `${folder}:${process.env.PATH}`, COLONNADE_URL: cluster.url };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, env, input, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
}

async function scrape(node = cluster) {
  const headers = basic('prometheus', readFileSync(join(folder, 'colonnade-password'), 'utf8').trim());
  return (await fetch(`${httpOf(node)}/metrics`, { headers })).text();
}

/** By name and labels, without the prefix. */
async function figures(node = cluster) {
  const samples = (await scrape(node)).matchAll(/^colonnade_(\S+) (\S+)$/gm);
  return Object.fromEntries([...samples].map(([, name, value]) => [name, Number(value)]));
}

describe.skipIf(!hasPromtool)('promtool', () => {
  test('accepts the configuration and the metrics, and passes the tests of the rules', async () => {
    succeedIn('promtool', ['check', 'config', 'prometheus.yml']);
    succeedIn('promtool', ['check', 'metrics'], await scrape());
    succeedIn('promtool', ['test', 'rules', 'alerts.test.yml']);
  });
});

test('every metric and label that a rule names exists', async () => {
  const [scraped, rules] = [await scrape(), readFileSync('deploy/prometheus/alerts.yml', 'utf8')];
  const named = [...rules.matchAll(/(colonnade_\w+)(?:\{(\w+)=~?"([^"]+)"\})?/g)];
  expect(named.length).toBeGreaterThan(15);
  for (const [, name, label, values = ''] of named) {
    for (const value of values.split('|'))
      expect(scraped).toMatch(new RegExp(label ? `^${name}\\{.*${label}="${value}"` : `^${name}[ {]`, 'm'));
  }
});

test('the manual lists the metrics, as a node describes them', async () => {
  const scraped = await scrape();
  const rows = [...scraped.matchAll(/^# HELP colonnade_(\w+) (.*)/gm)].map(([, name, help]) => {
    const samples = scraped.match(new RegExp(`^colonnade_${name}(_count)?\\{.*`, 'gm'))?.join() ?? '';
    const pairs = [...samples.matchAll(/(\w+)="([^"]*)"/g)];
    const labels = [...new Set(pairs.map(([, label]) => label!))].map((label) => {
      const values = new Set(pairs.filter(([, other]) => other === label).map(([, , value]) => value));
      return label === 'version' ? code(label) : `${code(label)}: ${[...values].join(', ')}`;
    });
    return [code(name!), labels.join('; '), help!];
  });
  const ofCluster = [...CLUSTER_FIGURES, ...BACKGROUND_FIGURES].map(({ name }) => code(name));
  const section = (subject: string, wanted: boolean) =>
    `### Of the ${subject}\n\n${table(['metric', 'labels', 'meaning'], rows.filter(([name]) => ofCluster.includes(name!) === wanted).sort())}`;
  await expectRest('docs/how-to/monitoring.md', `${section('node', false)}\n${section('cluster', true)}`);
});

test('statements, commits, exchanges and stored bytes are counted', async () => {
  await db.execute("CREATE TABLE t (n int) WITH (shard_key = 'n')");
  const before = await figures();
  await script(db, 'INSERT INTO t SELECT generate_series(1, 1000); TABLE t');
  await failure(db, 'SELECT 1 / (n - n) FROM t');
  await failure(db, 'nonsense');
  const after = await figures();
  const growth = Object.fromEntries(Object.keys(after).map((name) => [name, after[name] - before[name]]));
  expect(growth).toMatchObject({
    'statements_total{kind="write",outcome="ok"}': 1,
    'statements_total{kind="read",outcome="ok"}': 1,
    'statements_total{kind="read",outcome="refused"}': 1,
    'statements_total{kind="other",outcome="refused"}': 1,
    'statement_duration_seconds_count{kind="read"}': 2,
    'segments{state="safe"}': 2,
  });
  expect(growth['commits_total{outcome="ok"}']).toBeGreaterThan(0);
  const [first, second] = await Promise.all(cluster.nodes.slice(0, 2).map(figures));
  const [bytes] = await lines(db, 'SELECT sum(bytes) FROM sys.segments');
  expect([first.keeper, second.keeper, first.stored_bytes]).toEqual([1, 0, Number(bytes)]);
  expect(first.exchange_rows_total + second.exchange_rows_total).toBeGreaterThanOrEqual(1000);
  const ca = new X509Certificate(readFileSync(join(folder, 'colonnade-ca.pem')));
  expect(after['certificate_expiry_timestamp_seconds{certificate="ca"}']).toBe(Date.parse(ca.validTo) / 1000);
});

test('a subscriber that cannot apply a change is seen to lag, and to pin it on the publisher', async () => {
  const other = await startCluster({ nodes: 1 });
  const subscriber = await connect(other.url);
  try {
    await db.execute('CREATE PUBLICATION p FOR TABLE t');
    await subscriber.execute('CREATE TABLE t (n int)');
    await subscriber.execute(`CREATE SUBSCRIPTION s CONNECTION '${cluster.url}' PUBLICATION p`);
    await subscriber.execute(
      `CREATE USER prometheus PASSWORD '${readFileSync(join(folder, 'colonnade-password'), 'utf8').trim()}'`,
    );
    await eventually(async () => expect((await figures(other))['subscriptions{state="streaming"}']).toBe(1));
    await subscriber.execute('DROP TABLE t');
    await db.execute('INSERT INTO t VALUES (0)');
    await eventually(async () => expect((await figures(other)).subscription_lag_seconds).toBeGreaterThan(0));
    expect((await figures()).publication_pinned_ratio).toBeGreaterThan(0);
  } finally {
    await subscriber.close();
    await other.stop();
  }
});

test('a node that is down, and then the leader, show on the nodes that are left', async () => {
  await flushed(db);
  await kill(cluster.nodes[1]!.pid);
  await eventually(async () =>
    expect(await figures()).toMatchObject({
      'nodes{state="up"}': 2,
      'nodes{state="down"}': 1,
      'log_followers{state="down"}': 1,
      'segments{state="safe"}': 0,
      'segments{state="unavailable"}': 0,
    }),
  );
  expect((await figures())['segments{state="at_risk"}']).toBeGreaterThan(1);
  await kill(cluster.nodes[0]!.pid);
  await failure(db, 'TABLE t');
  const left = await figures();
  expect([left.keeper_reachable, left.log_version]).toEqual([0, undefined]);
  expect(left['statements_total{kind="read",outcome="failed"}']).toBeGreaterThan(0);
});
