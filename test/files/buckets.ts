import { execFileSync, spawn } from 'node:child_process';
import { once as ended } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { COMMAND, colonnade } from '../support/cluster.ts';
import { pyicebergInstalled } from '../support/iceberg.ts';
import { KEYS, type S3, s3Environment, serverSql, startS3 } from '../support/s3.ts';
import { type Fault, type S3Proxy, type Seen, startS3Proxy } from '../support/s3-proxy.ts';
import { failure } from '../support/sql.ts';
import { icebergCases, lake, onDisk, rows, run, write, writeParquet } from './lake.ts';

export function buckets() {
  let s3: S3;
  let proxy: S3Proxy;
  let file: Buffer;
  let made = 0;
  const fails = (sql: string) => failure(lake.db, sql);
  const isRead = ({ method, isListing }: Seen) => method === 'GET' && !isListing;
  /** Of files that no node has seen. Each has the numbers below 50,000. */
  async function freshTable(files = 1, server = 'bucket') {
    const name = `fresh${made++}`;
    for (let day = 1; day <= files; day++) await s3.put(`tables/${name}/day=${day}/a.parquet`, file);
    await run(`CREATE FOREIGN TABLE ${name} (n bigint, pad text, day int) SERVER ${server} OPTIONS (path '${name}/')`);
    proxy.reset();
    return name;
  }
  function once(fault: Fault, applies: (seen: Seen) => boolean) {
    const failed = new Set<string>();
    proxy.fault = (seen) => {
      const key = seen.path + seen.range;
      return applies(seen) && !failed.has(key) && failed.add(key) ? fault : undefined;
    };
  }

  beforeAll(async () => {
    s3 = await startS3();
    proxy = await startS3Proxy(s3.endpoint);
    file = await writeParquet(
      'big.parquet',
      'SELECT i AS n, md5(i::text) AS pad FROM range(50000) t(i)',
      ', ROW_GROUP_SIZE 10240',
    );
    await run(serverSql('bucket', proxy.endpoint, 'tables'));
    await run(serverSql('impatient', proxy.endpoint, 'tables', ", read_timeout '1'"));
  });
  beforeEach(() => proxy.reset());
  afterAll(() => Promise.all([proxy?.stop(), s3?.stop()]));

  test.skipIf(!pyicebergInstalled)('has Iceberg tables too', async () => {
    await icebergCases();
    for (const path of readdirSync(onDisk('iceberg/bucket'), { recursive: true, encoding: 'utf8' }))
      if (/\.\w+$/.test(path)) await s3.put(`iceberg/${path}`, readFileSync(onDisk(`iceberg/bucket/${path}`)));
    await run(serverSql('ice_bucket', s3.endpoint, 'iceberg').replace('files_fdw', 'iceberg_fdw'));
    await run("CREATE FOREIGN TABLE ice_sent () SERVER ice_bucket OPTIONS (metadata 'sent/current.json')");
    expect(await rows('SELECT id FROM ice_sent ORDER BY id')).toEqual(['1', '2']);
  });

  test('fetches only the folders, columns and row groups that are needed, and only once', async () => {
    const name = await freshTable(3);
    const query = `SELECT sum(n) FROM ${name} WHERE day = 2 AND n < 100`;
    expect(await rows(query)).toEqual(['4950']);
    expect(new Set(proxy.requests.filter(isRead).map(({ path }) => path))).toEqual(
      new Set([`/lake/tables/${name}/day=2/a.parquet`]),
    );
    expect(proxy.bytes).toBeLessThan(file.length / 20);
    proxy.reset();
    expect(await rows(query)).toEqual(['4950']);
    expect(proxy.requests.filter(isRead)).toEqual([]);
  });

  test('fetches little more than a LIMIT needs', async () => {
    const name = await freshTable(30);
    expect(await rows(`SELECT pad FROM ${name} WHERE pad LIKE '_%' LIMIT 3`)).toHaveLength(3);
    expect(proxy.bytes).toBeLessThan(15 * file.length);
  });

  test('follows a listing through its pages', async () => {
    const name = await freshTable(5);
    proxy.fault = ({ isListing }) => (isListing ? 'page' : undefined);
    expect(await rows(`SELECT count(*), sum(DISTINCT day) FROM ${name}`)).toEqual(['250000|15']);
    expect(proxy.requests.filter(({ isListing }) => isListing)).toHaveLength(3);
  });

  test.for(['throttle', 'cut'] as const)('asks again after a %s', async (fault) => {
    const name = await freshTable();
    once(fault, () => true);
    expect(await rows(`SELECT sum(n) FROM ${name}`)).toEqual(['1249975000']);
  });

  test('asks again when a reply stalls, and names a server that hangs or always cuts', async () => {
    const name = await freshTable(1, 'impatient');
    once('stall', isRead);
    expect(await rows(`SELECT sum(n) FROM ${name} WHERE n < 100`)).toEqual(['4950']);
    proxy.fault = (seen) => (isRead(seen) ? 'cut' : undefined);
    expect(await fails(`SELECT max(pad) FROM ${name}`)).toMatch(/^08006 server "impatient": .*a.parquet: /);
    proxy.fault = () => 'hang';
    expect(await fails(`TABLE ${name}`)).toMatch(/^08006 server "impatient": .*sent nothing for 1 s/);
  });

  test.for(['changed', 'vanished'])('fails if a file has %s during the query', async (how) => {
    const name = await freshTable();
    expect(await rows(`SELECT max(n) FROM ${name}`)).toEqual(['49999']);
    const [key, other] = [`tables/${name}/day=1/a.parquet`, await writeParquet('other.parquet', 'SELECT 1 AS n')];
    let change: Promise<unknown> | undefined;
    proxy.fault = async (seen) => {
      if (isRead(seen)) change ??= how === 'changed' ? s3.put(key, other) : s3.remove(key);
      await change;
      return undefined;
    };
    expect(await fails(`SELECT max(pad), max(n) FROM ${name}`)).toMatch(/^40001 .*a.parquet has changed or vanished/);
  });

  test('exports, and removes what it had put in place if the rest fails', async () => {
    const query = '(SELECT i, i % 3 AS day FROM generate_series(1, 300) AS i)';
    await run(
      `COPY ${query} TO SERVER bucket 'out/' (PARTITION_BY (day)); CREATE FOREIGN TABLE exported () SERVER bucket OPTIONS (path 'out/')`,
    );
    expect(await rows('SELECT count(*), sum(i), sum(day) FROM exported')).toEqual(['300|45150|300']);
    proxy.fault = ({ method, path }) => (method === 'PUT' && /day=2.*parquet$/.test(path) ? 'refuse' : undefined);
    expect(await fails(`COPY ${query} TO SERVER bucket 'half/' (PARTITION_BY (day))`)).toMatch(/^08004/);
    expect(await s3.keys('tables/half/')).toEqual([]);
  });

  const command = (...words: string[]) =>
    colonnade(words, { env: { COLONNADE_URL: lake.cluster.url, ...s3Environment(proxy.endpoint) } });

  test('loads a prefix, with the columns of its folders', async () => {
    expect(await command('load', 'from_bucket', `s3://lake/tables/${await freshTable(2)}`, '--create')).toMatchObject({
      status: 0,
    });
    expect(await rows('SELECT count(*), sum(DISTINCT day) FROM from_bucket')).toEqual(['100000|3']);
  });

  test('takes backups, of which one that is killed leaves the others whole', async () => {
    const backup = ['backup', 's3://lake/backups', '--key-file', onDisk('backup.key'), '--keep', '1'];
    write('backup.key', 'a passphrase');
    await run('CREATE TABLE kept AS SELECT i FROM generate_series(1, 30000) AS i');
    expect(await command(...backup)).toMatchObject({ status: 0 });
    await run('INSERT INTO kept TABLE kept');
    const env = { ...process.env, COLONNADE_URL: lake.cluster.url, ...s3Environment(proxy.endpoint) };
    const killed = spawn(process.execPath, [COMMAND, ...backup], { env, stdio: 'ignore' });
    proxy.fault = ({ method, path }) =>
      method === 'PUT' && path.includes('/segments/') && killed.kill('SIGKILL') ? 'hang' : undefined;
    expect(await ended(killed, 'exit')).toEqual([null, 'SIGKILL']);
    proxy.reset();
    await run('DROP TABLE kept');
    expect(await command('restore', 's3://lake/backups', '--table', 'kept', '--without-logins')).toMatchObject({
      status: 0,
    });
    expect(await rows('SELECT count(*) FROM kept')).toEqual(['30000']);
    expect(await command(...backup)).toMatchObject({ status: 0 });
    const { stdout } = await command('backups', 's3://lake/backups', '--verify', '--json');
    expect(JSON.parse(stdout)).toMatchObject([{ backup: 2, state: 'whole' }]);
  });

  test("keeps its secret sealed, and does not fall back on the machine's credentials", async () => {
    const name = await freshTable(1, 'impatient');
    expect(await rows("SELECT umoptions FROM pg_user_mappings WHERE srvname = 'bucket'")).toEqual([
      '{access_key_id=tester}',
    ]);
    expect(() => execFileSync('grep', ['-rq', KEYS.secretAccessKey, lake.cluster.dir])).toThrow(
      expect.objectContaining({ status: 1 }),
    );
    await run("ALTER USER MAPPING FOR PUBLIC SERVER impatient OPTIONS (SET secret_access_key 'wrong')");
    expect(await fails(`TABLE ${name}`)).toMatch(/^08004 .*access is denied/);
    await run('ALTER USER MAPPING FOR PUBLIC SERVER impatient OPTIONS (DROP access_key_id, DROP secret_access_key)');
    expect(await fails(`TABLE ${name}`)).toMatch(/^08004 .*needs both/);
  });
}
