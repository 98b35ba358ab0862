import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { connect, type Database } from '@colonnade/client';
import { tableFromIPC } from 'apache-arrow';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { example } from '../support/examples.ts';
import { eventually } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';
import { clientsInstalled, compile, type Driver, loginOf, startDriver } from './clients.ts';

const [CREATE, MUST_EXIST] = [1, 2];
const [MUST_NOT_EXIST, APPEND, REPLACE] = [1, 2, 3];

/** A SQL type, its Arrow type, values as Arrow reads them from JSON, and the same as PostgreSQL's literals. */
const TYPES: [string, string, string, string[]][] = [
  ['boolean', 'bool', 'true, false', ['t', 'f']],
  ['smallint', 'int16', '-32768, 32767', ['-32768', '32767']],
  ['integer', 'int32', '-2147483648, 7', ['-2147483648', '7']],
  ['bigint', 'int64', '-9223372036854775808, 9007199254740993', ['-9223372036854775808', '9007199254740993']],
  ['real', 'float', '1.1, -Inf', ['1.1', '-Infinity']],
  ['double precision', 'double', '0.30000000000000004, NaN', ['0.30000000000000004', 'NaN']],
  [
    'numeric(38,10)',
    'decimal(38,10)',
    '"9999999999999999999999999999.9999999999", "-0.0000000001"',
    ['9999999999999999999999999999.9999999999', '-0.0000000001'],
  ],
  ['numeric', 'string', '"1234567890123456789012.25", "-0.5"', ['1234567890123456789012.25', '-0.5']],
  ['text', 'string', `"it's \\"é\\" 😀", ""`, [`it's "é" 😀`, '']],
  ['varchar(3)', 'string', '"abc", "é "', ['abc', 'é ']],
  ['char(3)', 'string', '"abc", "é  "', ['abc', 'é  ']],
  ['json', 'string', '"{\\"a\\":  1}", "[]"', ['{"a":  1}', '[]']],
  ['jsonb', 'string', '"{\\"a\\": 1.0, \\"b\\": [\\"é\\"]}", "null"', ['{"a": 1.0, "b": ["é"]}', 'null']],
  ['bytea', 'binary', '"a\\u0000\\\\", ""', ['\\x61005c', '\\x']],
  [
    'uuid',
    'uuid',
    '"0123456789abcdef", "AAAAAAAAAAAAAAAB"',
    ['30313233-3435-3637-3839-616263646566', '41414141-4141-4141-4141-414141414142'],
  ],
  ['date', 'date', '19782, -719163', ['2024-02-29', '0001-12-31 BC']],
  ['time', 'time', '86399999999, 0', ['23:59:59.999999', '00:00:00']],
  [
    'timestamp',
    'timestamp',
    '"9999-12-31 23:59:59.999999", -1',
    ['9999-12-31 23:59:59.999999', '1969-12-31 23:59:59.999999'],
  ],
  [
    'timestamptz',
    'timestamptz',
    '"2024-02-29 12:00:00.000001Z", 0',
    ['2024-02-29 12:00:00.000001+00', '1970-01-01 00:00:00+00'],
  ],
  [
    'interval',
    'interval',
    '[14, -3, 1000], [0, 0, -1000000000]',
    ['1 year 2 mons -3 days +00:00:00.000001', '-00:00:01'],
  ],
  ['integer[]', 'list<int32>', '[1, null], []', ['{1,NULL}', '{}']],
  ['text[]', 'list<string>', '["a,b", "NULL", null], [""]', ['{"a,b","NULL",NULL}', '{""}']],
  ['numeric[]', 'list<string>', '["1.5", null], []', ['{1.5,NULL}', '{}']],
];

describe.skipIf(!clientsInstalled)("Arrow's C++ Flight SQL client", () => {
  let cluster: Cluster;
  let db: Database;
  let client: Driver;

  beforeAll(async () => {
    cluster = await startCluster();
    db = await connect(cluster.url);
    client = await startDriver(cluster.url);
    await db.execute("CREATE USER guest WITH PASSWORD 'pass:wörd'");
  });

  beforeEach(async () => {
    await client.logIn();
    await client.ask('transaction', '');
  });

  afterAll(async () => {
    await client?.stop();
    await db?.close();
    await cluster?.stop();
  });

  const asGuest = () => client.logIn({ user: 'guest', password: 'pass:wörd' });
  const fails = (work: Promise<unknown>, code: string) => expect(work).rejects.toThrow(`(SQLSTATE ${code})`);

  test('logs in with a password, with or without TLS, and has the privileges of its user', async () => {
    await fails(client.logIn({ password: 'wrong' }), '28P01');
    await fails(client.logIn({ user: 'nobody' }), '28P01');
    await client.logIn({ ca: (await db.admin.describeCluster()).ca });
    await client.ask('update', 'CREATE TABLE private (n integer)');
    await asGuest();
    expect(await client.query('SELECT current_user')).toEqual([['guest']]);
    await fails(client.query('SELECT * FROM private'), '42501');
    await fails(client.ask('prepare', 'DELETE FROM private'), '42501');
    await client.give({ n: ['int32', [1]] });
    await fails(client.ask('ingest', '-', 'private', MUST_EXIST, APPEND), '42501');
    await fails(client.ask('ingest', '-', 'private', CREATE, REPLACE), '42501');
    expect(await client.rows('tables', '-', '-', 'private', false)).toEqual([]);
  });

  test('enters the database that a header names', async () => {
    await db.admin.createDatabase('Other');
    await client.logIn({ database: 'Other' });
    expect(await client.rows('catalogs')).toEqual([['Other']]);
    await client.logIn({ user: 'guest', password: 'pass:wörd', database: 'Other' });
    await fails(client.query('SELECT 1'), '55000');
  });

  test.for(TYPES)('%s makes the round trip, by ingest and as a parameter', async ([sql, arrow, json, texts]) => {
    await script(db, `DROP TABLE IF EXISTS trip; CREATE TABLE trip (id integer, value ${sql})`);
    const give = () => client.give({ id: ['int32', [1, 2, 3]], value: [arrow, `[${json}, null]`] });
    const check = async () => {
      expect(await lines(db, 'SELECT value, value IS NULL FROM trip ORDER BY id')).toEqual([
        ...texts.map((text) => `${text}|f`),
        '|t',
      ]);
      await client.query('SELECT * FROM trip ORDER BY id');
      expect(await client.ask('compare')).toBe('equal');
    };
    await give();
    expect(await client.ask('ingest', '-', 'trip', MUST_EXIST, APPEND)).toBe('3');
    await check();
    await client.ask('update', 'TRUNCATE trip');
    await client.ask('prepare', 'INSERT INTO trip VALUES ($1, $2)');
    await client.ask('bind');
    expect(await client.ask('update-prepared')).toBe('3');
    await check();
  });

  test('reads a result of many batches in order, an empty one, and only the columns of one', async () => {
    await client.ask('execute', 'SELECT n FROM generate_series(1, 600000) AS s(n) ORDER BY n DESC');
    const table = await client.table('fetch');
    expect(table.batches.length).toBeGreaterThan(1);
    const numbers: Int32Array = table.getChild('n')!.toArray();
    expect([numbers.length, numbers.findIndex((n, at) => n !== 600_000 - at)]).toEqual([600_000, -1]);
    expect(await client.query('SELECT 1 WHERE false')).toEqual([]);
    expect(await client.ask('describe', "SELECT 1 AS a, 'x' AS b")).toBe('a: int32 b: string');
    await fails(client.query('SELECT * FROM missing'), '42P01');
    await fails(client.query('SELECT 1 / n FROM generate_series(0, 1) AS s(n)'), '22012');
  });

  test('carries out a write once, whether its rows are fetched never or twice', async () => {
    await client.ask('execute', 'CREATE TABLE once (n integer)');
    await client.ask('execute', 'INSERT INTO once VALUES (1) RETURNING n');
    await client.ask('describe', 'INSERT INTO once VALUES (9) RETURNING n');
    expect(await client.query('INSERT INTO once VALUES (2)')).toEqual([]);
    expect(await client.query('INSERT INTO once VALUES (3) RETURNING n * 2')).toEqual([[6]]);
    await fails(client.ask('fetch'), '55000');
    const huge = "INSERT INTO once SELECT generate_series(1, 140) RETURNING repeat('x', 1000000 + n)";
    await fails(client.ask('execute', huge), '54000');
    expect(await lines(db, 'SELECT n FROM once ORDER BY n')).toEqual(['1', '2', '3']);
    expect(await client.ask('update', 'DELETE FROM once WHERE n > 1')).toBe('2');
  });

  test('prepares a query, infers its parameters, and runs it with one value after another', async () => {
    await script(
      db,
      "CREATE TABLE items (id bigint, sold date); INSERT INTO items VALUES (1, '2024-01-02'), (2, NULL)",
    );
    const described = await client.ask('prepare', 'SELECT id FROM items WHERE id = $1 AND sold < $2');
    expect(described).toBe('$1: int64 $2: date32[day] -> id: int64');
    await fails(client.ask('execute-prepared'), '42P02');
    const run = async (columns: Parameters<Driver['give']>[0]) => {
      await client.give(columns);
      await client.ask('bind');
      await client.ask('execute-prepared');
      return client.rows('fetch');
    };
    expect(await run({ a: ['int32', [1]], b: ['string', ['2025-01-01']] })).toEqual([[1n]]);
    expect(await run({ a: ['int64', [1]], b: ['date', [0]] })).toEqual([]);
    await fails(client.ask('execute-prepared'), '42P02');
    await fails(run({ a: ['int64', [1, 2]], b: ['date', [0, 0]] }), '0A000');
    await client.ask('prepare', 'SELECT 1.5 * $1');
    expect(String((await run({ a: ['decimal(38,10)', ['2.0000000000']] }))[0]![0])).toMatch(/^30*$/);
  });

  test('runs a prepared update for all of its rows of parameters, or for none', async () => {
    await client.ask('prepare', 'CREATE TABLE keyed (n integer PRIMARY KEY)');
    await client.ask('update-prepared');
    await client.ask('prepare', 'INSERT INTO keyed VALUES ($1)');
    const run = async (values: number[]) => {
      await client.give({ n: ['int32', values] });
      await client.ask('bind');
      return client.ask('update-prepared');
    };
    expect([await run([]), await run([1]), await run([2, 3])]).toEqual(['0', '1', '2']);
    await fails(run([4, 5, 1]), '23505');
    expect(await lines(db, 'SELECT count(*) FROM keyed')).toEqual(['3']);
  });

  test('creates, appends to and replaces a table by ingest, whose names are taken as they are', async () => {
    await db.execute('CREATE SCHEMA "My.Schema"');
    const ingest = (...how: (string | number)[]) => client.ask('ingest', 'My.Schema', 'a"; b', ...how);
    const held = () => lines(db, 'SELECT * FROM "My.Schema"."a""; b" ORDER BY 1');
    await client.give({ Id: ['int64', [1, 2]] });
    await fails(ingest(MUST_EXIST, APPEND), '42P01');
    await fails(ingest(MUST_EXIST, REPLACE), '42P01');
    expect(await ingest(CREATE, APPEND, 'shard_key', '"Id"', 'load_id', 'first')).toBe('2');
    expect(await ingest(CREATE, APPEND, 'load_id', 'first')).toBe('0');
    expect(await ingest(CREATE, APPEND)).toBe('2');
    await fails(ingest(CREATE, MUST_NOT_EXIST), '42P07');
    await client.give({ word: ['string', ['x']] });
    await fails(ingest(CREATE, REPLACE, 'shard_key', 'absent'), '42703');
    expect(await held()).toEqual(['1', '1', '2', '2']);
    expect(await ingest(MUST_EXIST, REPLACE, 'shard', 'all')).toBe('1');
    expect(await held()).toEqual(['x']);
  });

  test('is refused what is not carried out', async () => {
    await client.give({ n: ['int32', [1]] });
    await fails(client.ask('ingest', '-', 'refused', CREATE, APPEND, 'temporary', ''), '0A000');
    await fails(client.ask('ingest', '-', 'refused', CREATE, APPEND, 'compression', 'lz4'), '0A000');
    await fails(client.ask('ingest', '-', 'refused', 0, 0), '22023');
    await fails(client.ask('substrait'), '0A000');
    await fails(client.ask('close-session'), '0A000');
    await fails(client.ask('update', 'BEGIN'), '0A000');
    await fails(client.ask('update', "SET TIME ZONE 'Asia/Tokyo'"), '55000');
  });

  describe('in a transaction', () => {
    const ledger = () => lines(db, 'SELECT n FROM ledger ORDER BY n');
    const add = (n: number) => client.ask('update', `INSERT INTO ledger VALUES (${n})`);

    beforeEach(async () => {
      await script(db, 'DROP TABLE IF EXISTS ledger; CREATE TABLE ledger (n integer); INSERT INTO ledger VALUES (0)');
      await client.ask('begin');
    });

    test('sees its own writes of every kind, which others see only after the commit', async () => {
      await add(1);
      await client.give({ n: ['int32', [2, 3]] });
      await client.ask('ingest', '-', 'ledger', MUST_EXIST, APPEND);
      await client.ask('prepare', 'INSERT INTO ledger VALUES ($1 * 10)');
      await client.ask('bind');
      await client.ask('update-prepared');
      expect([await client.query('SELECT sum(n) FROM ledger'), await ledger()]).toEqual([[[56n]], ['0']]);
      await client.ask('commit');
      await fails(client.ask('update-prepared'), '25P01');
      expect(await ledger()).toEqual(['0', '1', '2', '3', '20', '30']);
    });

    test("runs a prepared statement in its client's next transaction", async () => {
      await client.ask('prepare', 'INSERT INTO ledger SELECT max(n) + 1 FROM ledger');
      for (const end of ['commit', 'rollback', 'commit']) {
        await client.ask('update-prepared');
        await client.ask(end);
        await client.ask('begin');
      }
      await client.ask('rollback');
      expect(await ledger()).toEqual(['0', '1', '2']);
    });

    test('rolls back, wholly or to a savepoint', async () => {
      await add(1);
      await client.ask('rollback');
      await client.ask('begin');
      await add(2);
      await client.ask('savepoint');
      await add(3);
      await fails(client.ask('update', 'nonsense'), '42601');
      await client.ask('rollback-to');
      await client.ask('release');
      await client.ask('commit');
      expect(await ledger()).toEqual(['0', '2']);
    });

    test('cannot commit after an error, a conflict or a COMMIT in SQL', async () => {
      await add(1);
      await fails(client.ask('update', 'COMMIT'), '0A000');
      await fails(client.ask('commit'), '25P02');
      await client.ask('begin');
      await client.ask('update', 'UPDATE ledger SET n = n + 1');
      await db.execute('TRUNCATE ledger');
      await db.execute('INSERT INTO ledger VALUES (10)');
      await fails(client.ask('commit'), '40001');
      expect(await ledger()).toEqual(['10']);
    });

    test('is of no use to another user', async () => {
      await add(1);
      await asGuest();
      await fails(client.query('SELECT 1'), '25P01');
      await fails(client.ask('commit'), '25P01');
      expect(await ledger()).toEqual(['0']);
    });

    test('is rolled back when it is left idle', async () => {
      await add(1);
      await client.ask('update', 'SET idle_in_transaction_session_timeout = 100');
      await eventually(() => sleep(200).then(() => fails(add(2), '25P01')));
      expect(await ledger()).toEqual(['0']);
    });
  });

  test('lists schemas, tables, columns and keys, in the schemas that Arrow specifies', async () => {
    await script(
      db,
      `CREATE SCHEMA shop;
      CREATE TABLE shop.order_lines (price numeric(9,2), line integer, "order" bigint, PRIMARY KEY ("order", line));
      CREATE VIEW shop.orderxlines AS SELECT 1 AS n`,
    );
    expect(await client.rows('schemas', 'main', 's_o%')).toEqual([['main', 'shop']]);
    expect(await client.rows('schemas', 'elsewhere', '-')).toEqual([]);
    const [stored, view] = [
      ['main', 'shop', 'order_lines', 'TABLE'],
      ['main', 'shop', 'orderxlines', 'VIEW'],
    ];
    expect(await client.rows('tables', '-', 'shop', 'order_lines', false)).toEqual([stored, view]);
    expect(await client.rows('tables', '-', 'shop', '-', false, 'VIEW')).toEqual([view]);
    const described = await client.rows('tables', 'main', '-', 'order\\_lines', true);
    const { fields } = tableFromIPC(described[0]![4]).schema;
    const columns = fields.map(({ name, nullable, metadata }) => [
      name,
      nullable,
      metadata.get('ARROW:FLIGHT:SQL:TYPE_NAME'),
    ]);
    expect([described.length, ...columns]).toEqual([
      1,
      ['price', true, 'numeric(9,2)'],
      ['line', false, 'integer'],
      ['order', false, 'bigint'],
    ]);
    expect(await client.rows('primary-keys', 'order_lines')).toEqual([
      ['main', 'shop', 'order_lines', 'order', 1, 'order_lines_pkey'],
      ['main', 'shop', 'order_lines', 'line', 2, 'order_lines_pkey'],
    ]);
    expect(await client.rows('table-types')).toContainEqual(['MERGE TABLE']);
    for (const call of ['imported-keys', 'exported-keys', 'cross-reference']) {
      expect(await client.rows(call, 'order_lines', 'order_lines')).toEqual([]);
    }
    await db.execute('CREATE TABLE shop.topics (n integer PRIMARY KEY)');
    await db.execute('CREATE TABLE shop.notes (n integer, FOREIGN KEY (n) REFERENCES shop.topics (n) NOT ENFORCED)');
    const key = ['main', 'shop', 'topics', 'n', 'main', 'shop', 'notes', 'n', 1, 'notes_n_fkey', 'topics_pkey', 3, 3];
    expect(await client.rows('imported-keys', 'notes')).toEqual([key]);
    expect(await client.rows('exported-keys', 'topics')).toEqual([key]);
    expect(await client.rows('cross-reference', 'topics', 'notes')).toEqual([key]);
    expect(await client.rows('cross-reference', 'notes', 'topics')).toEqual([]);
  });

  test('is told about the server, and about types that all exist', async () => {
    expect(await client.rows('info', 0, 3, 8, 548, 9999)).toEqual([
      [0, 'Colonnade'],
      [3, false],
      [8, 2],
      [548, 1600n],
    ]);
    expect((await client.rows('info')).length).toBeGreaterThan(40);
    const names = (await client.rows('types')).map(([name]) => name);
    const { numCols } = await db.query(`SELECT ${names.map((name) => `NULL::${name}`)}`);
    expect(numCols).toBe(31);
  });

  test('runs the example of the manual', async () => {
    const [program, ...words] = await compile(example('docs/reference/flight-sql.md', 'program'));
    const { address, user, password } = loginOf(cluster.url);
    const { stdout } = await promisify(execFile)(program!, [...words, `grpc://${address}`, user, password]);
    expect(stdout).toBe(example('docs/reference/flight-sql.md', 'output'));
  });
});
