import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { failure } from '../support/sql.ts';
import { columnsOf, icebergCases, lake, onDisk, rows, run, write } from './lake.ts';

const fails = (sql: string) => failure(lake.db, sql);
const metadataOf = (table: string) => readFileSync(onDisk(`iceberg/${table}/current.json`), 'utf8');
const filesOf = (table: string, pattern: RegExp) =>
  readdirSync(onDisk(`iceberg/${table}`), { recursive: true, encoding: 'utf8' })
    .filter((path) => pattern.test(path))
    .map((path) => `iceberg/${table}/${path}`);

let made = 0;
async function define(table: string, { columns = '', more = '', file = 'current.json' } = {}) {
  const name = `ice${made++}`;
  await run(`CREATE FOREIGN TABLE ${name} (${columns}) SERVER ice OPTIONS (metadata '${table}/${file}'${more})`);
  return name;
}

/** A table whose metadata is another's, edited. */
function edited(table: string, from: string | RegExp, to: string, columns = 'id bigint') {
  const file = `edited${made}.json`;
  write(`iceberg/${table}/${file}`, metadataOf(table).replace(from, to));
  return define(table, { file, columns });
}

/** As the REST specification has it. It lists one table to a page, and throttles each path's first request. */
async function startCatalog() {
  const catalog = { token: 'first', seen: new Set<string>() };
  const names = ['empty', 'evolved', 'thinned'];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url!, 'http://127.0.0.1');
    const reply = (status: number, body: unknown = {}) =>
      response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body));
    if (pathname === '/v1/oauth/tokens') {
      const form = new URLSearchParams(await text(request));
      const isKnown = form.get('client_id') === 'me' && form.get('client_secret') === 'a:b';
      return isKnown ? reply(200, { access_token: catalog.token }) : reply(400, { error: 'invalid_client' });
    }
    if (request.headers.authorization !== `Bearer ${catalog.token}`) return reply(401);
    if (!catalog.seen.has(pathname) && catalog.seen.add(pathname)) return reply(429);
    if (pathname === '/v1/config') return reply(200, { overrides: { prefix: searchParams.get('warehouse') } });
    const [found, name] = /^\/v1\/main\/namespaces\/shop%1Fsales\/tables(?:\/(\w+))?$/.exec(pathname) ?? [];
    if (!found || (name && !names.includes(name))) return reply(404);
    if (name) return reply(200, `{"metadata": ${metadataOf(name)}}`);
    const at = Number(searchParams.get('pageToken'));
    return reply(200, { identifiers: [{ name: names[at] }], 'next-page-token': names[at + 1] ? `${at + 1}` : null });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const stop = () => void server.close().closeAllConnections();
  return Object.assign(catalog, { url: `http://127.0.0.1:${server.address().port}`, stop });
}

export function iceberg() {
  let catalog: Awaited<ReturnType<typeof startCatalog>>;
  beforeAll(async () => {
    await icebergCases();
    catalog = await startCatalog();
    await run(`CREATE SERVER ice FOREIGN DATA WRAPPER iceberg_fdw OPTIONS (url 'file://${onDisk('iceberg')}')`);
  });
  afterAll(() => catalog?.stop());

  test('has each type', async () => {
    const name = await define('typed', { more: ", ref 'first'" });
    expect((await columnsOf(name)).join(', ')).toBe(
      'flag boolean, big bigint, small real, price numeric(38,2), day date, clock time without time zone, ' +
        'plain timestamp without time zone, zoned timestamp with time zone, key uuid, raw bytea, tags text[], place json',
    );
    expect(await rows(`SELECT * FROM ${name} ORDER BY big`)).toEqual([
      't|9223372036854775807|1.5|-123456789012345678901234.56|1969-12-31|01:02:03.000004|2024-02-29 01:02:03.456789|' +
        '2024-02-29 01:02:03.456789+00|00000000-0000-0000-0000-0000000000ff|\\x00ff|{a,NULL}|{"x":1}',
      '|||||||||||',
    ]);
    const tests = `flag AND price < 0 AND day < '1970-01-01' AND clock > '01:00' AND raw = '\\x00ff' AND small > 1`;
    expect(await rows(`SELECT count(*) FROM ${name} WHERE ${tests}`)).toEqual(['1']);
    expect(await rows(`SELECT count(*) FROM ${await define('empty')}`)).toEqual(['0']);
  });

  test('follows columns by their ids through renames, drops, promotions and a new partitioning', async () => {
    const name = await define('evolved');
    expect(await rows(`SELECT id, c, a, gone, f FROM ${name} ORDER BY id`)).toEqual([
      '1|a1|b1||0.10000000149011612',
      '2|a2|b2||2',
      '1099511627776|c3|a3|new|0.1',
    ]);
    expect(await rows(`SELECT id FROM ${name} WHERE a = 'b2' AND id = 2 AND gone IS NULL`)).toEqual(['2']);
    expect(await rows(`SELECT * FROM ${await define('adopted')}`)).toEqual(['1|one']);
    const filled = await edited('evolved', /"id":6,/g, '"id":6,"initial-default":"before",', 'gone text');
    expect(await rows(`SELECT gone FROM ${filled} ORDER BY 1`)).toEqual(['before', 'before', 'new']);
  });

  test('reads an earlier snapshot with the schema of its time, by an id that no double holds', async () => {
    const [first] = /(?<="snapshots":\[\{"snapshot-id":)\d+/.exec(metadataOf('evolved'))!;
    const near = metadataOf('evolved').replace(/"snapshot-id":(\d+)/g, (_, id) =>
      id === first ? '"snapshot-id":9007199254740993' : '"snapshot-id":9007199254740992',
    );
    write('iceberg/evolved/near.gz.json', gzipSync(near));
    const name = await define('evolved', { file: 'near.gz.json', more: ", snapshot_id '9007199254740993'" });
    expect(await rows(`SELECT * FROM ${name} ORDER BY id`)).toEqual(['1|a1|b1|old|0.1', '2|a2|b2|old|2']);
    await run(`ALTER FOREIGN TABLE ${name} OPTIONS (SET snapshot_id '7')`);
    expect(await fails(`TABLE ${name}`)).toMatch(/^42704 .*no snapshot 7/);
  });

  test('applies deletes by position, partition and sequence number, also by a dropped column', async () => {
    const name = await define('thinned');
    expect(await rows(`SELECT * FROM ${name} ORDER BY kind, id`)).toEqual(['2|a', '3|a', '5|a', '1|b', '2|b', '9|c']);
    expect(await rows(`SELECT count(*) FROM ${name}`)).toEqual(['6']);
    expect(await rows(`SELECT id FROM ${name} WHERE id > 3 AND kind = 'a'`)).toEqual(['5']);
    expect(await rows(`SELECT kind FROM ${name} LIMIT 6`)).toHaveLength(6);
  });

  test.for([
    ['by_bucket', 'id = -3', '-3'],
    ['by_text_bucket', "word = 'é😀x'", '-4,0,4'],
    ['by_width', 'id BETWEEN -1 AND 0', '-1,0'],
    ['by_start', "word > 'apq' AND word < 'b'", '-5,-1,3'],
    ['by_month', "at < '1969-12-01'", '-6,-5,-4'],
    ['by_day', "at = '1970-01-21 12:00'", '3,4,5'],
    ['by_day', 'id IS NULL AND at IS NULL', ''],
  ])('prunes %s for %s', async ([table, condition, ids]) => {
    const query = `SELECT string_agg(id::text, ',' ORDER BY id) FROM ${await define(table)} WHERE ${condition}`;
    expect(await rows(query)).toEqual([ids]);
    const unread: string[] = [];
    for (const path of filesOf(table, /\.parquet$/)) {
      renameSync(onDisk(path), onDisk('aside'));
      if (!/^58P01/.test(await fails(query))) unread.push(path);
      renameSync(onDisk('aside'), onDisk(path));
    }
    expect(unread.length).toBeGreaterThan(1);
  });

  test('refuses what it cannot read exactly', async () => {
    const typed = await define('typed');
    expect(await fails(`SELECT place FROM ${typed}`)).toMatch(/^0A000 .*fields have changed/);
    expect(await rows(`SELECT count(big) FROM ${typed}`)).toEqual(['1']);
    const reads = async (table: Promise<string>) => fails(`SELECT * FROM ${await table}`);
    expect(await reads(edited('evolved', '"format-version":2', '"format-version":4'))).toMatch(/^0A000 .*version 4/);
    expect(await reads(edited('evolved', /"long"/g, '"variant"'))).toMatch(/^0A000 .*variant/);
    expect(await reads(edited('adopted', 'name-mapping', 'other'))).toMatch(/^0A000 .*no field ids/);
    expect(await reads(define('evolved', { columns: 'f integer' }))).toMatch(/^42804/);
    expect(await reads(define('evolved', { columns: 'b text' }))).toMatch(/^42703/);
  });

  test('gives an error for a manifest list that is cut short or lies outside the url', async () => {
    const [path] = filesOf('adopted', /snap-.*avro$/);
    const [location, bytes] = [`file://${onDisk(path)}`, readFileSync(onDisk(path))];
    for (const cut of [1, 20, bytes.length - 100]) {
      write(`${path}${cut}`, bytes.subarray(0, -cut));
      expect(await fails(`TABLE ${await edited('adopted', location, location + cut)}`)).toMatch(/^22P04/);
    }
    write('iceberg-beside/list.avro', bytes);
    for (const outside of [onDisk('iceberg-beside/list.avro'), `${onDisk('iceberg')}/../iceberg-beside/list.avro`]) {
      expect(existsSync(outside)).toBe(true);
      expect(await fails(`TABLE ${await edited('adopted', location, `file://${outside}`)}`)).toMatch(/^42501/);
    }
  });

  test('imports from a REST catalog that pages, throttles and changes its token', async () => {
    await run(`CREATE SERVER rest FOREIGN DATA WRAPPER iceberg_fdw
        OPTIONS (catalog '${catalog.url}', warehouse 'main', url 'file://${onDisk('iceberg')}');
      CREATE USER MAPPING FOR admin SERVER rest OPTIONS (token 'first');
      CREATE SCHEMA sales;
      IMPORT FOREIGN SCHEMA "shop.sales" FROM SERVER rest INTO sales`);
    const query = 'SELECT count(*) FROM (SELECT id FROM sales.empty UNION ALL SELECT id FROM sales.thinned) AS every';
    expect(await rows(query)).toEqual(['6']);
    catalog.token = 'second';
    expect(await fails(query)).toMatch(/^08004/);
    await run("ALTER USER MAPPING FOR admin SERVER rest OPTIONS (ADD credential 'me:a:b')");
    await run('ALTER USER MAPPING FOR admin SERVER rest OPTIONS (DROP token)');
    expect(await rows(query)).toEqual(['6']);
    catalog.token = 'third';
    expect(await rows('SELECT count(*) FROM sales.evolved')).toEqual(['3']);
    expect(String(await rows('TABLE pg_user_mappings'))).not.toMatch(/me:a/);
    expect(await fails('IMPORT FOREIGN SCHEMA other FROM SERVER rest INTO sales')).toMatch(/^HV00Q/);
    await run('CREATE FOREIGN TABLE sales.absent (id int) SERVER rest');
    expect(await fails('TABLE sales.absent')).toMatch(/^42P01/);
  });
}
