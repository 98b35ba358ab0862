// The statements of docs/how-to/reporting-server.md, through psql.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { succeed } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { eventually, nodeFolder } from '../support/nodes.ts';
import { postgresInstalled, startPostgres } from '../support/postgres.ts';
import { arrives, colonnadeServer, PASSWORD } from './servers.ts';

const YEARS = [2023, 2024, 2025];
const block = (label: string) => example('docs/how-to/reporting-server.md', label);

async function psql({ connection }: { connection: string }, script: string, variables = {}) {
  const settings = Object.entries({ ...variables, ON_ERROR_STOP: 1 }).map(([name, value]) => `--set=${name}=${value}`);
  const running = promisify(execFile)('psql', ['--no-psqlrc', '--no-align', '--tuples-only', ...settings, connection]);
  running.child.stdin!.end(script);
  return (await running).stdout.trim();
}

describe.skipIf(!postgresInstalled)('a reporting server', () => {
  const folder = nodeFolder();
  let servers: Awaited<ReturnType<typeof colonnadeServer>>[] = [];
  beforeAll(async () => {
    servers = await Promise.all(['front', 'intake', ...YEARS].map((name) => colonnadeServer(folder, `server-${name}`)));
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())).then(folder.remove));

  async function buildFront(archives: { port: number }[], dbname: string, user: string) {
    await psql(servers[0]!, block('front'));
    for (const [at, { port }] of archives.entries())
      await psql(servers[0]!, block('child'), {
        year: YEARS[at],
        host: '127.0.0.1',
        port,
        dbname,
        user,
        password: PASSWORD,
      });
  }

  async function expectOneVisit() {
    const plan = await psql(servers[0]!, block('moment'));
    expect(plan).not.toContain('Scan all_views');
    expect(YEARS.filter((year) => plan.includes(`views_${year}`))).toEqual([2023]);
    expect(await psql(servers[0]!, block('moment').replace('EXPLAIN ANALYZE', ''))).toBe(
      '1|c4ca4238a0b923820dcc509a6f75849b|2023-01-01 00:01:34',
    );
  }

  test('a million rows reach the front, though the intake is emptied while an archive is down', async () => {
    const [front, intake, ...archives] = servers;
    await psql(intake!, block('intake'));
    for (const [at, archive] of archives.entries())
      await psql(archive, block('archive'), { year: YEARS[at], intake: intake!.connection });
    await buildFront(archives, 'main', 'admin');

    await succeed(['stop', archives[1]!.dir]);
    await psql(intake!, block('load'));
    await expect(psql(front!, block('totals'))).rejects.toThrow('archive_2024');
    await arrives(archives[0]!, 'SELECT count(*) > 0 FROM views_2023', ['t']);
    await expectOneVisit();
    await succeed(['start', archives[1]!.dir]);
    await eventually(async () =>
      expect(await psql(front!, block('totals'))).toBe('1000000|2023-01-01 00:01:34|2025-12-23 23:06:40'),
    );
    expect(await psql(intake!, 'SELECT count(*) FROM views')).toBe('0');

    await psql(intake!, "INSERT INTO views VALUES (0, 'late', '2023-12-31'); UPDATE views SET seen_at = '2025-01-01'");
    await arrives(front!, 'SELECT seen_at FROM all_views WHERE id = 0', ['2025-01-01 00:00:00']);

    // The plan that is kept for the totals leaves the parent out only while that is empty.
    await psql(front!, "INSERT INTO all_views VALUES (-1, 'local', '2000-01-01')");
    expect(await psql(front!, block('totals'))).toBe('1000002|2000-01-01 00:00:00|2025-12-23 23:06:40');
  });

  test('the archives may be PostgreSQL servers', async () => {
    const archives = await Promise.all(YEARS.map(() => startPostgres()));
    onTestFinished(async () => void (await Promise.all(archives.map(({ stop }) => stop()))));
    for (const [at, { client }] of archives.entries()) {
      await client.query(`CREATE TABLE views_${YEARS[at]} AS SELECT n AS id, md5(n::text) AS page,
        TIMESTAMP '${YEARS[at]}-01-01' + n * INTERVAL '94 seconds' AS seen_at FROM generate_series(1, 1000) n`);
    }
    const drops = YEARS.map((year) => `DROP SERVER IF EXISTS archive_${year} CASCADE;`);
    await psql(servers[0]!, `${drops.join('')} DROP TABLE IF EXISTS all_views`);
    await buildFront(archives, 'postgres', 'postgres');
    expect(await psql(servers[0]!, block('totals'))).toBe('3000|2023-01-01 00:01:34|2025-01-02 02:06:40');
    await expectOneVisit();
  });
});
