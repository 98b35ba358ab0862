// docs/how-to/deployment.md and docs/how-to/upgrading.md, followed as they are written.
import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { etcdInstalled } from '../support/etcd.ts';
import { example } from '../support/examples.ts';
import { canMakeHosts } from '../support/hosts.ts';
import { eventually } from '../support/nodes.ts';
import { makeMachines } from './machines.ts';
import { changeConstant } from './other-release.ts';

const ROOT = join(import.meta.dirname, '../..');
const NAMES = ['data1', 'data2', 'data3', 'coordinator1', 'coordinator2', 'balancer'] as const;
const NEXT = '99.0.0';
const MINUTES = 60_000;
const login = { COLONNADE_PASSWORD: 'a long one', PGPASSWORD: 'a long one' };
const exec = promisify(execFile);
const step = (label: string) => example('docs/how-to/deployment.md', label);

const installed = ['haproxy', 'psql'].every((program) => spawnSync('which', [program]).status === 0);
if (!installed && process.env.CI === 'true') throw new Error('HAProxy or psql is not installed, and CI needs both');

describe.skipIf(!canMakeHosts || !etcdInstalled || !installed)(
  'five machines behind HAProxy',
  { timeout: 10 * MINUTES },
  () => {
    let made: Awaited<ReturnType<typeof makeMachines<(typeof NAMES)[number]>>>;
    let tarball: string;
    const on = (...names: (typeof NAMES)[number][]) => names.map((name) => made.machines[name]);
    const nodes = () => on('data1', 'data2', 'data3', 'coordinator1', 'coordinator2');
    const sql = (SQL: string) =>
      made.machines.balancer.run('colonnade sql -h "$BALANCER" --format csv -c "$SQL"', { ...login, SQL });

    /** This release under another version. */
    async function nextRelease() {
      const next = tarball.replace(`-${manifest.version}-`, `-${NEXT}-`);
      const top = `colonnade-${NEXT}`;
      await exec('tar', ['-xzf', tarball], { cwd: made.root });
      renameSync(join(made.root, `colonnade-${manifest.version}`), join(made.root, top));
      changeConstant(join(made.root, top, 'dist'), /(name: "colonnade",\s+version: ")[^"]+/, `$1${NEXT}`);
      const pack = 'tar -c "$1" | gzip -1 > "$0" && sha256sum "$0" > "$0.sha256"';
      await exec('bash', ['-c', pack, basename(next), top], { cwd: made.root });
      return next;
    }

    beforeAll(async () => {
      made = await makeMachines([...NAMES]);
      tarball = join(
        ROOT,
        (await exec(process.execPath, ['scripts/release.js', made.root], { cwd: ROOT })).stdout.trim(),
      );
    });
    afterAll(() => made?.remove());

    test('the release installs, and serves both protocols at one address', async () => {
      const { data1, balancer } = made.machines;
      for (const machine of on(...NAMES)) machine.receive(tarball, `${tarball}.sha256`);
      await Promise.all(on(...NAMES).map((machine) => machine.run(step('install'), { RELEASE: basename(tarball) })));
      for (const machine of nodes()) await machine.asRoot(step('firewall'), { MONITORS: '10.213.1.0/24' });
      writeFileSync(join(data1.home, 'password'), login.COLONNADE_PASSWORD);
      const TOKEN = (await data1.run(step('first'))).trim();
      for (const machine of on('data2', 'data3')) await machine.run(step('data'), { TOKEN });
      for (const machine of on('coordinator1', 'coordinator2')) await machine.run(step('coordinator'), { TOKEN });
      await eventually(() => data1.run("colonnade failover status --dir node | grep 'Failover is on'"));
      balancer.receive(join(data1.home, 'ca.pem'));
      await balancer.run(step('balancer'));
      const printed = await balancer.run(step('client'), login);
      expect(printed.match(/^ \w+\d +\W+(data|both|coordinator) +\W+t/gm)).toHaveLength(5);
      expect(printed).toMatch(/one\s+-+\s+1/);
      expect(await sql('SELECT count(*) FROM sys.copies WHERE shard IS NOT NULL')).toBe('count\n6\n');
    });

    test('the firewall keeps etcd from the balancer', async () => {
      const probe = (address: string, port: number) => made.machines.balancer.run(`: < /dev/tcp/${address}/${port}`);
      await probe(made.machines.coordinator1.address, 50001);
      await expect(probe(made.machines.data1.address, 50002)).rejects.toThrow(/refused/);
    });

    test('clients are spread over the coordinators, and a cancel request finds its own', async () => {
      const endless = 'SELECT count(*) FROM generate_series(1, 100000000000) n WHERE n % 7 = 9';
      const psql = `psql "host=$BALANCER port=50000 user=admin dbname=main" -c '${endless}' 2> $client.err & echo $! > $client.pid`;
      const { balancer } = made.machines;
      const where =
        "SELECT count(*), count(DISTINCT coordinator) AS nodes FROM sys.queries WHERE query LIKE 'SELECT count(*) FROM gen%'";
      for (const [client, expected] of ['1,1', '2,2'].entries()) {
        await balancer.run(`{ ${psql}; } > /dev/null`, { ...login, client });
        await eventually(async () => expect(await sql(where)).toBe(`count,nodes\n${expected}\n`));
      }
      // The second request goes to the coordinator that has no connection left, which is the other one.
      for (const client of [0, 1])
        await balancer.run(
          'kill -INT $(< $client.pid); until grep "due to user request" $client.err; do sleep 0.1; done',
          { client },
        );
    });

    test('no read fails while every node is upgraded in turn', async () => {
      await sql(`CREATE TABLE sales (id int, store int, amount bigint) WITH (shard_key = 'id');
      INSERT INTO sales SELECT n, n % 10, n FROM generate_series(1, 100000) n;
      CREATE TABLE stores WITH (shard = all) AS SELECT generate_series(0, 9) AS id;
      CREATE TABLE notes (n int)`);
      const next = await nextRelease();
      const upgrade = (label: string) => example('docs/how-to/upgrading.md', label);
      const RELEASE = basename(next);
      for (const machine of nodes()) machine.receive(next, `${next}.sha256`);
      for (const versions of await Promise.all(nodes().map((machine) => machine.run(upgrade('unpack'), { RELEASE }))))
        expect(versions).toMatch(new RegExp(`${manifest.version}(, protocol \\d+)\n${NEXT}\\1\n`));

      const { namespace, address } = made.machines.balancer;
      const words = [
        'netns',
        'exec',
        namespace,
        process.execPath,
        join(import.meta.dirname, 'clients.js'),
        address,
        '5000050000',
      ];
      const clients = spawn('ip', words, { env: { ...process.env, ...login }, stdio: ['pipe', 'pipe', 'inherit'] });
      const report = Promise.all([text(clients.stdout), once(clients, 'close')]);
      await eventually(async () => expect(await sql('SELECT count(*) > 3 AS begun FROM notes')).toBe('begun\nt\n'));
      for (const machine of nodes()) await machine.run(upgrade('switch'), { RELEASE });
      clients.stdin.end();
      const seen = JSON.parse((await report)[0]);

      expect(seen.failedReads).toEqual([]);
      expect(Math.min(seen.sdkReads, seen.postgresReads)).toBeGreaterThan(20);
      expect(seen.reconnections).toBeGreaterThan(0);
      // A write may cross a node's last moment on the wire, and its outcome is then unknown.
      expect(seen.failedWrites.filter((failure: string) => !failure.startsWith('08007'))).toEqual([]);
      const kept = await sql(`SELECT n FROM notes WHERE n IN (${seen.written}) ORDER BY n`);
      expect(kept).toBe(`n\n${seen.written.join('\n')}\n`);
      for (const machine of nodes()) {
        await machine.run(`grep '"version":"${NEXT}"' node/daemon.log`);
        await expect(machine.run('grep -e drain_timeout -e \'"level":50\' node/daemon.log')).rejects.toMatchObject({
          code: 1,
        });
      }
    });
  },
);
