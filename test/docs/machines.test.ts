// The commands of the manual, run as they are written.
import { describe, expect, onTestFinished, test } from 'vitest';
import { etcdInstalled } from '../support/etcd.ts';
import { example } from '../support/examples.ts';
import { canMakeHosts, makeHosts } from '../support/hosts.ts';
import { eventually } from '../support/nodes.ts';

function machines(count: number, ports?: number[]) {
  const { hosts, remove } = makeHosts(count, ports);
  onTestFinished(remove);
  return hosts;
}

describe.skipIf(!canMakeHosts)('on machines that let in only the ports that the manual names', () => {
  test("the README's cluster on one machine", async () => {
    const [host] = machines(1);
    expect(await host!.run(example('README.md', 'one-machine'))).toMatch(/Lyon\W+9\.75[\s\S]*Oslo\W+4\.00/);
  });

  test.skipIf(!etcdInstalled)(
    "the README's cluster on three machines, which outlives any one",
    { timeout: 240_000 },
    async () => {
      const [first, second, third] = machines(3, [50000, 50002, 50003]);
      const [password, TOKEN] = (await first!.run(example('README.md', 'first')))
        .split('\n')
        .map((line) => line.split(' ').at(-1));
      for (const host of [second, third]) await host!.run(example('README.md', 'others'), { TOKEN });
      const login = { HOST: second!.address, COLONNADE_PASSWORD: password };
      const listing = await third!.run(example('README.md', 'client'), login);
      for (const { address } of [first!, second!, third!]) expect(listing).toMatch(new RegExp(`${address}:50000\\W+t`));

      const sql = `
      CREATE TABLE t (id int, k int) WITH (shard_key = 'id');
      INSERT INTO t SELECT n, 100001 - n FROM generate_series(1, 100000) n;
      SELECT count(*), sum(a.id), (SELECT count(*) FROM sys.shards WHERE rows > 0) AS shards FROM t a JOIN t b ON a.k = b.id`;
      const answer = await first!.run('colonnade sql -h "$HOST" --format csv -c "$SQL"', { ...login, SQL: sql });
      expect(answer).toBe('count,sum,shards\n100000,5000050000,3\n');

      // A plain HTTP/2 greeting is answered on loopback, and not from another machine.
      const GREET = `require('net').connect(50000, process.env.HOST)
      .on('data', () => { console.log('answered'); process.exit(); })
      .on('error', () => {})
      .on('close', () => console.log('closed'))
      .write('PRI * HTTP/2.0\\r\\n\\r\\nSM\\r\\n\\r\\n')`;
      expect(await first!.run('node -e "$GREET"', { GREET, HOST: '127.0.0.1' })).toBe('answered\n');
      expect(await third!.run('node -e "$GREET"', { GREET, HOST: first!.address })).toBe('closed\n');
      await first!.run('colonnade ca --dir node > ca.pem');
      const verify = `require('tls').connect({ host: process.env.HOST, port: 50000, ca: require('fs').readFileSync('ca.pem') }, () => process.exit(0))`;
      await first!.run('node -e "$VERIFY"', { HOST: second!.address, VERIFY: verify });

      const hosts = [first!, second!, third!];
      await eventually(async () =>
        expect(await first!.run('colonnade failover status --dir node')).toContain('Failover is on'),
      );
      for (const [index, lost] of hosts.entries()) {
        const other = hosts[(index + 1) % hosts.length]!;
        await lost.run('ip link set eth0 down; kill -9 "$(cat node/daemon.pid)"');
        await other.run(`colonnade sql --dir node -c "INSERT INTO t VALUES (0, ${index})"`);
        await lost.run('ip link set eth0 up; colonnade start node');
        await eventually(async () =>
          expect(await lost.run('colonnade failover status --dir node')).not.toContain('down'),
        );
      }
      const counts = 'SELECT count(*), count(*) FILTER (WHERE id = 0) AS late FROM t';
      expect(await first!.run(`colonnade sql --dir node --format csv -c "${counts}"`)).toBe('count,late\n100003,3\n');
    },
  );

  test('growing and shrinking', async () => {
    const [host] = machines(1);
    const grown = await host!.run(example('docs/how-to/growing.md', 'grow'));
    expect(grown).toMatch(/spare1, data\d\W+(29|30)\d{3}\b[\s\S]*All is well/);
    expect(await host!.run(example('docs/how-to/growing.md', 'shrink'))).toContain('all sound and equal');
    const { password: PASSWORD } = new URL(grown.split('\n')[0]!);
    expect(JSON.parse(await host!.run(example('docs/how-to/growing.md', 'http'), { PASSWORD }))).toMatchObject({
      status: 'accept',
    });
  });

  test('two servers that query each other', async () => {
    const [east, west] = machines(2);
    const step = (label: string) => {
      const commands = example('docs/how-to/two-servers.md', label);
      const CLERK_PASSWORD = 'a-long-one';
      return Promise.all([
        east!.run(commands, { HERE: 'east', THERE: 'west', OTHER_HOST: west!.address, UNITS: 10, CLERK_PASSWORD }),
        west!.run(commands, { HERE: 'west', THERE: 'east', OTHER_HOST: east!.address, UNITS: 200, CLERK_PASSWORD }),
      ]);
    };
    for (const label of ['start', 'tables', 'link']) await step(label);
    expect(await step('query')).toEqual(Array(2).fill(example('docs/how-to/two-servers.md', 'result')));
  });
});
