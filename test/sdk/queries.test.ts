import { setImmediate } from 'node:timers/promises';
import { ColonnadeError, connect, type Database, type Queryable } from '@colonnade/client';
import { Bool, Field, Int32, List, Table, tableFromArrays, Utf8, vectorFromArray } from 'apache-arrow';
import { beforeAll, describe, expect, test } from 'vitest';
import { SPELLED_HEADER } from '../support/array-header.ts';
import type { Cluster } from '../support/cluster.ts';
import { shareCluster } from '../support/shared-cluster.ts';

const ENDLESS =
  'SELECT sum(a.n * b.n) FROM generate_series(1, 1000000) a(n), generate_series(1, 1000) b(n), generate_series(1, 1000) c(n) WHERE a.n + b.n <> c.n';

let cluster: Cluster;
let db: Database;

shareCluster({}, (shared) => {
  ({ cluster, db } = shared);
});

async function texts(sql: string, parameters: Parameters<Database['query']>[1] = []) {
  const table = await db.query(sql, parameters, { textValues: true });
  return [...Array(table.numRows).keys()].map((row) =>
    table.schema.fields.map((_, at) => table.getChildAt(at)!.get(row)),
  );
}

const othersRunning = async () => (await texts(`SELECT count(*) - 1 FROM sys.queries`))[0]![0];

test('an array that Arrow has no form for is refused, and comes whole as text', async () => {
  const sql = 'SELECT $1::int[] AS a';
  for (const text of ['{{1},{2}}', '[0:1]={1,2}']) {
    await expect(db.query(sql, [text])).rejects.toMatchObject({ code: '0A000' });
    expect(await texts(sql, [text])).toEqual([[text]]);
  }
  expect([...(await db.query(`SELECT (${sql})[0:1] AS a`, ['[0:1]={1,2}'])).getChildAt(0)!.get(0)]).toEqual([1, 2]);
});

test('rows have a list within a list for each dimension of an array', async () => {
  const sql = `SELECT '{{1,NULL},{3,4}}'::int[] AS a, '[0:1]={1,2}'::int[] AS b, ARRAY[['{', 'a,"'], ['NULL', '']] AS c, '{}'::int[] AS d`;
  const expected = '{"a": [[1, null], [3, 4]], "b": [1, 2], "c": [["{", "a,\\""], ["NULL", ""]], "d": []}';
  expect(await db.rows(sql)).toEqual([JSON.parse(expected)]);
});

test('the array of a catalog’s vector comes as a list', async () => {
  await db.execute('CREATE TABLE two_keys (a int, b int, PRIMARY KEY (b, a))');
  const keys =
    "SELECT indkey::int2[] AS k, indkey::int2[]::int[] AS n FROM pg_index WHERE indrelid = 'two_keys'::regclass";
  const result = await db.query(`SELECT * FROM (${keys}) x ORDER BY 1`);
  for (const at of [0, 1]) expect([...result.getChildAt(at)!.get(0)]).toEqual([2, 1]);
  await db.execute('DROP TABLE two_keys');
});

test('an Arrow list whose NULLs spell the header of another array is refused', async () => {
  await db.execute('CREATE TABLE spelled (a int[])');
  const lists = (items: (number | null)[]) =>
    new Table({ a: vectorFromArray([items], new List(new Field('item', new Int32(), true))) });
  await expect(db.insert('spelled', lists(SPELLED_HEADER))).rejects.toMatchObject({ code: '0A000' });
  await db.insert('spelled', lists([...SPELLED_HEADER, 8]));
  expect(await texts('SELECT cardinality(a) FROM spelled')).toEqual([[String(SPELLED_HEADER.length + 1)]]);
  await db.execute('DROP TABLE spelled');
});

describe('connect', () => {
  test('fails on a wrong password or a missing database', async () => {
    await expect(connect({ url: cluster.url, password: 'wrong' })).rejects.toMatchObject({ code: '28P01' });
    await expect(connect({ url: cluster.url, database: 'Main' })).rejects.toMatchObject({ code: '3D000' });
  });

  test('lets only an admin into a locked database', async () => {
    await db.admin.createDatabase('Drafts');
    await db.execute(`CREATE USER ann WITH PASSWORD 'p@ss/wörd'`);
    const login = { url: cluster.url, user: 'ann', password: 'p@ss/wörd', database: 'Drafts' };
    await expect(connect(login)).rejects.toThrow(/Drafts.*locked/);
    await db.admin.releaseDatabase('Drafts');
    const ann = await connect(login);
    await expect(ann.admin.createDatabase('mine')).rejects.toMatchObject({ code: '42501' });
    await ann.close();
    await expect(ann.query('SELECT 1')).rejects.toMatchObject({ code: '08003' });
  });
});

describe('query', () => {
  test('gives an Arrow table, whose fields carry their SQL types', async () => {
    const table = await db.query(`SELECT 1 AS a, 'x' AS b, 9007199254740993 AS c, NULL::date AS d`);
    expect(table.toArray().map((row) => row.toJSON())).toEqual([{ a: 1, b: 'x', c: 9007199254740993n, d: null }]);
    const types = table.schema.fields.map(({ metadata }) => metadata.get('colonnade.type'));
    expect(types).toEqual(['integer', 'text', 'bigint', 'date']);
  });

  test('keeps columns of one name apart, and the columns of an empty result', async () => {
    const table = await db.query(`SELECT 1, 'x'`);
    expect([0, 1].map((at) => table.getChildAt(at)!.get(0))).toEqual([1, 'x']);
    const empty = await db.query('SELECT 1 AS a WHERE false');
    expect([empty.numRows, empty.schema.names]).toEqual([0, ['a']]);
  });

  test.each([
    [7, '7'],
    [0.1, '0.1'],
    [2n ** 63n - 1n, '9223372036854775807'],
    [10n ** 25n + 1n, '10000000000000000000000001'],
    [Number.NEGATIVE_INFINITY, '-Infinity'],
    [true, 't'],
    [null, null],
    ["it's; -- $2", "it's; -- $2"],
    [new Date('2024-02-29T23:59:58.123+01:00'), '2024-02-29 22:59:58.123+00'],
    [Buffer.from([0, 92, 255]), '\\x005cff'],
    [[1, null, 2 ** 40], '{1,NULL,1099511627776}'],
  ])('takes the parameter %s exactly', async (value, text) => {
    expect(await texts('SELECT $1', [value])).toEqual([[text]]);
  });

  test('gives a string the type that its place needs', async () => {
    const sql = `SELECT date '2024-01-31' = $1, $2::text[], 'b' = ANY($3), $4::json ->> 'a'`;
    expect(await texts(sql, ['2024-01-31', ['NULL', 'a"\\,', null], ['a', 'b'], { a: 'é' }])).toEqual([
      ['t', '{"NULL","a\\"\\\\,",NULL}', 't', 'é'],
    ]);
  });

  test.each([[undefined], [new Map()], [new Date(Number.NaN)], ['\ud800']])(
    'refuses the parameter %s',
    async (value) => {
      await expect(db.query('SELECT $1', [value as never])).rejects.toThrow('parameter $1');
    },
  );

  test('throws errors with their SQLSTATE and position', async () => {
    const error = await db.query('SELECT * FROM nowhere').catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ColonnadeError);
    expect(error).toMatchObject({ code: '42P01', message: 'relation "nowhere" does not exist', position: 15 });
  });

  test('refuses a result past maxBytes, and points to stream', async () => {
    const refusal = db.query('SELECT * FROM generate_series(1, 1000000)', [], { maxBytes: 100_000 });
    await expect(refusal).rejects.toMatchObject({ code: '54000', hint: expect.stringContaining('stream') });
  });

  test('is safe for concurrent use', async () => {
    const numbers = [...Array(40).keys()];
    const answers = await Promise.all(numbers.map((n) => texts('SELECT $1 * 2', [n])));
    expect(answers.map(Number)).toEqual(numbers.map((n) => n * 2));
  });

  test('passes notices on', async () => {
    const heard: string[] = [];
    const outcome = await db.execute('DROP TABLE IF EXISTS ghost', [], { onNotice: (notice) => heard.push(notice) });
    expect(outcome).toEqual({
      tag: 'DROP TABLE',
      rowCount: 0,
      notices: ['table "ghost" does not exist, skipping'],
      alreadyLoaded: false,
    });
    expect(heard).toEqual(outcome.notices);
  });
});

describe('stream', () => {
  test('reads no further than its consumer, lets other calls by, and cancels when it is left', async () => {
    for await (const batch of db.stream('SELECT * FROM generate_series(1, 100000000000)')) {
      expect(batch.numRows).toBeGreaterThan(0);
      await expect.poll(othersRunning).toBe('1');
      break;
    }
    await expect.poll(othersRunning).toBe('0');
  });

  test("cancels on a signal, and throws the signal's reason", async () => {
    const controller = new AbortController();
    const first = db.stream(ENDLESS, [], controller).next();
    await expect.poll(othersRunning).toBe('1');
    controller.abort(new Error('enough'));
    await expect(first).rejects.toThrow('enough');
    await expect.poll(othersRunning).toBe('0');
  });
});

describe('session', () => {
  test('holds settings that the database itself does not see', async () => {
    await db.execute('CREATE SCHEMA side');
    const session = await db.session();
    await session.execute('SET SCHEMA side');
    await session.insert('here', [{ a: 'x' }], { create: {} });
    expect((await session.query('SELECT * FROM here')).numRows).toBe(1);
    await expect(db.query('SELECT * FROM here')).rejects.toMatchObject({ code: '42P01' });
    await session.close();
    await expect(session.query('SELECT 1')).rejects.toMatchObject({ code: '08003' });
  });
});

describe('insert', () => {
  test("reads row objects as their columns' types", async () => {
    await db.execute(
      'CREATE TABLE typed (id bigint, price numeric(20,2), at timestamptz, bytes bytea, doc json, note text)',
    );
    const outcome = await db.insert('typed', [
      { id: 2n ** 62n, price: '123456789012345678.91', at: new Date(0), bytes: Buffer.from('a'), doc: { a: [1] } },
      { id: 2, price: 0.1, note: '', at: undefined },
    ]);
    expect(outcome).toMatchObject({ tag: 'INSERT 0 2', rowCount: 2 });
    expect(await texts('SELECT * FROM typed ORDER BY id')).toEqual([
      ['2', '0.10', null, null, null, ''],
      ['4611686018427387904', '123456789012345678.91', '1970-01-01 00:00:00+00', '\\x61', '{"a":[1]}', null],
    ]);
    expect((await db.insert('typed', [])).rowCount).toBe(0);
  });

  test('cuts a table that is larger than any one message, NULLs and booleans included', async () => {
    const rows = [...Array(70_001).keys()];
    const table = new Table({
      n: vectorFromArray(Int32Array.from(rows)),
      third: vectorFromArray(
        rows.map((n) => (n % 7 ? n % 3 === 0 : null)),
        new Bool(),
      ),
      filler: vectorFromArray(
        rows.map((n) => String(n).padEnd(1000)),
        new Utf8(),
      ),
    });
    expect((await db.insert('wide', table, { create: { shardKey: ['n'] } })).rowCount).toBe(rows.length);
    const sound = `third IS NOT DISTINCT FROM CASE WHEN n % 7 > 0 THEN n % 3 = 0 END AND trim(filler) = n::text`;
    expect(await texts(`SELECT count(DISTINCT n) FROM wide WHERE ${sound}`)).toEqual([['70001']]);
  });

  test('takes batches that each have their own dictionary', async () => {
    await db.execute('CREATE TABLE words (word text)');
    async function* batches() {
      yield* tableFromArrays({ word: ['a', 'b', 'a'] }).batches;
      yield* tableFromArrays({ word: ['c', 'a'] }).batches;
    }
    await db.insert('words', batches());
    expect((await texts('SELECT word FROM words ORDER BY 1')).flat()).toEqual(['a', 'a', 'a', 'b', 'c']);
  });

  test('inserts nothing if the source fails, changes its columns, is cancelled or has a bad value', async () => {
    await db.execute('CREATE TABLE whole (n integer)');
    const batch = tableFromArrays({ n: Int32Array.of(1) });
    const controller = new AbortController();
    async function* then(next: () => unknown) {
      yield batch;
      await setImmediate();
      yield (await next()) as Table;
    }
    await expect(
      db.insert(
        'whole',
        then(() => Promise.reject(new Error('broken'))),
      ),
    ).rejects.toThrow('broken');
    await expect(
      db.insert(
        'whole',
        then(() => tableFromArrays({ m: [1] })),
      ),
    ).rejects.toMatchObject({ code: '42804' });
    const cancelling = then(() => controller.abort(new Error('enough')) ?? batch);
    await expect(db.insert('whole', cancelling, controller)).rejects.toThrow('enough');
    await expect(db.insert('whole', [{ n: 1 }, { n: 1.5 }])).rejects.toMatchObject({ code: '22P02' });
    await expect(db.insert('whole', [{ n: 1, extra: 2 }])).rejects.toMatchObject({ code: '42703' });
    expect(await texts('SELECT count(*) FROM whole')).toEqual([['0']]);
  });
});

describe('transaction', () => {
  beforeAll(() => db.execute('CREATE TABLE counter AS SELECT 0 AS n').then(() => {}));
  const count = async () => Number(await texts('SELECT n FROM counter'));

  test('runs again after a conflict, so that no update is lost', async () => {
    const increment = () =>
      db.transaction(async (tx) => {
        const { n } = (await tx.query('SELECT n FROM counter')).get(0)!;
        await tx.execute('UPDATE counter SET n = $1', [n + 1]);
        return n;
      });
    const seen = await Promise.all([1, 2, 3, 4].map(increment));
    expect([seen.sort(), await count()]).toEqual([[0, 1, 2, 3], 4]);
  });

  test('commits nothing if the work throws, or hides a failure', async () => {
    const before = await count();
    const after = (last: (tx: Queryable) => Promise<unknown>) =>
      db.transaction((tx) => tx.execute('UPDATE counter SET n = -1').then(() => last(tx)));
    await expect(after(() => Promise.reject(new Error('no')))).rejects.toThrow('no');
    await expect(after((tx) => tx.query('SELECT 1 / 0').catch(() => {}))).rejects.toMatchObject({ code: '25P02' });
    expect(await count()).toBe(before);
  });
});
