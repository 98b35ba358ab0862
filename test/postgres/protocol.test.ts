// Conversations, message by message. The replies must be PostgreSQL's.
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { type Both, startBoth } from '../support/side-by-side.ts';
import { bind, execute, int32, message, parse, query, rawClient, SYNC, statement } from './raw-client.ts';

/** A string is a simple query. Messages are sent together, and end with a Sync unless a reply's type is given. */
type Request = string | Buffer[] | [...Buffer[], until: string];

const describeStatement = (name = '') => message('D', `S${name}`);
const describePortal = (name = '') => message('D', `P${name}`);
const described = (sql: string, oids: number[] = []) => [parse('', sql, oids), describeStatement()];
const data = (text: string | Buffer) => message('d', Buffer.from(text));
const DONE = message('c');
const copyIn = (options: string, text: string | Buffer): Request => [
  query(`COPY t (note, id) FROM STDIN ${options}`),
  data(text),
  DONE,
  'Z',
];
/** As a driver sends one statement with many sets of parameters. */
const batch = (sql: string, ...rows: (string | null)[][]) => [
  parse('', sql),
  ...rows.flatMap((values, at) => [bind('', '', values), ...(at % 2 === 0 ? [] : [describePortal()]), execute()]),
];
const each = (...values: (string | null)[]) => values.map((value) => [value]);
const ALL = 'SELECT * FROM t ORDER BY id, note';
const FIVE = 'SELECT n FROM generate_series(1, 5) n ORDER BY n';

const CONVERSATIONS: Record<string, Request[]> = {
  'simple queries': [
    '',
    ' ; -- nothing',
    'SELECT 1 AS a; SELECT 2 AS b WHERE false;',
    "SELECT 'é' AS a; SELECT nope",
    'DROP TABLE IF EXISTS absent',
  ],
  'a script is one transaction': [
    'INSERT INTO t VALUES (1); SELECT 1 / (id - 1) AS a FROM t WHERE false; SELECT nope',
    'INSERT INTO t VALUES (2); SELEC',
    'INSERT INTO t VALUES (3); BEGIN; INSERT INTO t VALUES (4)',
    'ROLLBACK',
    'BEGIN; INSERT INTO t VALUES (5); COMMIT; INSERT INTO t VALUES (6); SELECT nope',
    'INSERT INTO t VALUES (7); SAVEPOINT s',
    ALL,
  ],
  'what comes before a Sync is one transaction': [
    [
      statement('INSERT INTO t VALUES ($1)', '1'),
      statement('INSERT INTO t VALUES ($1)', '1'),
      statement('INSERT INTO t VALUES (3)'),
    ],
    [
      statement('CREATE TEMPORARY TABLE u (a integer)'),
      statement('INSERT INTO u VALUES (4)'),
      statement('INSERT INTO t SELECT a FROM u'),
    ],
    [statement('INSERT INTO t VALUES (5)'), message('H'), 'C'],
    [parse('', 'SELEC')],
    ALL,
  ],
  'a batch of inserts': [
    batch('INSERT INTO t VALUES ($1, $2)', ['1', 'a'], ['2', null], [null, 'c']),
    batch('INSERT INTO t VALUES ($1), ($1 + 100)', ...each('3', '4', '5')),
    batch('INSERT INTO t SELECT $1::integer', ...each('6', '7')),
    batch('INSERT INTO t VALUES ($1, (SELECT count(*) FROM t))', ...each('8', '9', '10')),
    batch('INSERT INTO t VALUES ($1) ON CONFLICT DO NOTHING', ...each('11', '11', '1')),
    batch('INSERT INTO t VALUES ($1) RETURNING id', ...each('12', '13')),
    [
      ...batch('INSERT INTO t VALUES ($1)', ...each('14', '15')),
      statement('SELECT count(*) AS n FROM t'),
      ...batch('INSERT INTO t VALUES ($1)', ...each('16', '17')),
    ],
    ALL,
  ],
  'a batch fails at the statement that is at fault': [
    batch('INSERT INTO t VALUES ($1)', ...each('1', '2', '1', '3')),
    [...batch('INSERT INTO t VALUES ($1)', ...each('1', '2')), bind('', '', []), execute()],
    batch('INSERT INTO t VALUES ($1)', ...each('4', '5')),
    'BEGIN; SAVEPOINT s',
    batch('INSERT INTO t VALUES ($1)', ...each('6', '7', '5', '8')),
    'ROLLBACK TO s',
    batch('INSERT INTO t VALUES ($1)', ...each('6', '9')),
    'COMMIT',
    ALL,
  ],
  'a batch takes defaults in order, and its rows refer only to earlier ones': [
    'CREATE TEMPORARY TABLE n (id serial PRIMARY KEY, v integer CHECK (v > 0)); CREATE TEMPORARY TABLE r (id integer PRIMARY KEY, up integer REFERENCES r); CREATE TEMPORARY TABLE c (id integer REFERENCES n)',
    batch('INSERT INTO n (v) VALUES ($1)', ...each('30', '20', '10')),
    'SELECT *, lastval() FROM n ORDER BY id',
    batch('INSERT INTO n (v) VALUES ($1)', ...each('1', '0', '2')),
    batch('INSERT INTO c VALUES ($1)', ...each('1', '2', '99', '3')),
    batch('INSERT INTO r VALUES ($1, $2)', ['1', null], ['2', '3'], ['3', '1']),
  ],
  'transaction status': [
    'BEGIN',
    'BEGIN',
    'SAVEPOINT s',
    [parse('', 'SELEC')],
    'SELECT 1',
    [statement('ROLLBACK TO s')],
    'SELECT nope',
    'COMMIT',
    'COMMIT',
  ],
  'inferred types': [
    described('SELECT $1 AS a, $2 + 1 AS b, $3::date AS c FROM t WHERE note LIKE $4 AND id = ANY ($5) AND $6 LIMIT $7'),
    described(
      'SELECT id FROM t WHERE 1.5 * id > $1 AND now() - $2::interval < $3 AND id IN ($4, $5) AND coalesce($6, id) BETWEEN $7 AND 3',
    ),
    described(
      'SELECT date_trunc($1, now()) AS a, ntile($2) OVER () AS b, substr(note, $3::integer) AS c, round(1.5, $4) AS d FROM t',
    ),
    described('SELECT sum(id) OVER (ORDER BY id ROWS $1 PRECEDING) AS a, lag(id, $2) OVER () AS b FROM t'),
    described('INSERT INTO t SELECT $1, $2 RETURNING id'),
    described('INSERT INTO t VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET id = t.id + $3'),
    described('UPDATE t SET id = $1 WHERE note = $2', [20]),
    described('DELETE FROM t WHERE id = $1 RETURNING note'),
    described('EXPLAIN SELECT $1 + 1'),
    described('SHOW timezone'),
    described(''),
    described('SELECT * FROM absent'),
  ],
  'statements and portals': [
    [
      parse('s', 'SELECT $1::integer AS a, $2 AS b', [0, 1700]),
      bind('p', 's', [int32(7), '1.50'], [1, 0]),
      describePortal('p'),
      execute('p'),
      execute('p'),
    ],
    [execute('p')],
    [parse('s', 'SELECT 1')],
    [bind('', 's', ['1'])],
    [bind('', 's', [Buffer.alloc(5), null])],
    [message('C', 'Ss'), message('C', 'Pabsent'), bind('', 's')],
    [parse('d', 'SELECT 1'), parse('', ''), bind('', ''), describePortal(), execute()],
    'DEALLOCATE d',
    'DEALLOCATE d',
    [parse('', 'SELECT 1; SELECT 2')],
  ],
  'portals with a row limit': [
    'BEGIN',
    [parse('s', FIVE), bind('a', 's'), bind('b', 's'), execute('a', 2), execute('b', 5)],
    'INSERT INTO t VALUES (1)',
    [execute('a', 2), execute('b', 1), execute('a', 2)],
    'COMMIT',
    [execute('a')],
    [bind('', 's'), execute('', 1), message('H'), 's'],
    [execute('', 0)],
  ],
  cursors: [
    `DECLARE c CURSOR FOR ${FIVE}`,
    `BEGIN; DECLARE c CURSOR FOR ${FIVE}; DECLARE held BINARY CURSOR WITH HOLD FOR ${FIVE}; DECLARE early CURSOR FOR ${ALL}`,
    'INSERT INTO t VALUES (1); FETCH c; MOVE 2 IN c; FETCH ALL FROM c; FETCH c; FETCH held; FETCH ALL early',
    `SAVEPOINT s; DECLARE late CURSOR FOR ${FIVE}; ROLLBACK TO s; CLOSE c; FETCH late`,
    'ROLLBACK TO s; COMMIT',
    [parse('', 'FETCH 2 held'), bind('', ''), describePortal(), execute('', 1), execute()],
    'FETCH early',
    `BEGIN; DECLARE lost CURSOR WITH HOLD FOR ${FIVE}; ROLLBACK`,
    'FETCH lost',
    'FETCH held; CLOSE ALL; FETCH held',
  ],
  settings: [
    "SET application_name = 'report'",
    "BEGIN; SET TIME ZONE 'Asia/Tokyo'; SELECT timestamptz '2024-01-01 00:00+00' AS a",
    'ROLLBACK',
    "SET datestyle = 'ISO'; SET client_encoding = 'utf-8'; SET extra_float_digits = 3; SHOW datestyle; SHOW extra_float_digits",
    'SET client_min_messages = warning; DROP TABLE IF EXISTS absent',
    'SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY, ISOLATION LEVEL REPEATABLE READ',
    'INSERT INTO t VALUES (1)',
    'BEGIN READ WRITE; INSERT INTO t VALUES (2); SHOW transaction_isolation; COMMIT',
    'RESET ALL',
    "CREATE TEMPORARY TABLE u (a integer); SET application_name = 'other'",
    'DISCARD ALL',
    'SELECT * FROM u',
  ],
  'COPY FROM': [
    copyIn('', 'a\\tb\\101\\x42\\q\\\\\t1\r\n\\N\t2\r\n\\.\r\nignored'),
    copyIn('(FORMAT csv, HEADER, FORCE_NULL (note))', 'note,id\n"two\nlines ""quoted""",3\n"",4\n,5'),
    copyIn('CSV FORCE NOT NULL note', ',6\n'),
    ...['x\t7\textra\n', 'x\n', 'x\ty\n', 'x\t7\ny\t7\n', 'x\t7\ny\r\t8\n', 'x\\0\t7\n'].map((text) =>
      copyIn('', text),
    ),
    copyIn('', Buffer.from([0xff, 9, 0x37, 10])),
    copyIn('CSV', '"open,7\n'),
    copyIn('', ''),
    [query('COPY t FROM STDIN'), data('7\tgone\n'), message('f', 'no more'), 'Z'],
    [statement('COPY t FROM STDIN'), SYNC, data('8\t'), data('in two\n'), DONE],
    'COPY t (absent) FROM STDIN',
    `COPY (${ALL}) TO STDOUT (FORMAT csv, HEADER, FORCE_QUOTE *)`,
    'DELETE FROM t WHERE id > 1; COPY t (note) TO STDOUT',
    'CREATE TABLE columnless ()',
    [query('COPY columnless FROM STDIN'), data('\n\n'), DONE, 'Z'],
    'DROP TABLE columnless',
  ],
};

describe.skipIf(!postgresInstalled)('the PostgreSQL protocol', () => {
  let both: Both;
  beforeAll(async () => {
    both = await startBoth();
  });
  afterAll(() => both?.stop());

  async function client(url: string, settings: string[] = []) {
    const opened = await rawClient(url, settings);
    onTestFinished(() => void opened.socket.destroy());
    const ask = (request: Request) => {
      if (typeof request === 'string') return opened.exchange([query(request)]);
      const until = request.at(-1);
      return typeof until === 'string'
        ? opened.exchange(request.slice(0, -1) as Buffer[], until)
        : opened.exchange([...request, SYNC] as Buffer[]);
    };
    await ask('DROP TABLE IF EXISTS t; CREATE TABLE t (id integer UNIQUE, note text)');
    return { ...opened, ask };
  }

  test.for(Object.entries(CONVERSATIONS))('%s', async ([, requests]) => {
    const [ours, theirs] = await both.onBoth((url) => client(url, ['application_name', 'first']));
    for (const request of requests)
      expect.soft(await ours.ask(request), `${request}`.replaceAll(/[^ -~]+/g, ' ')).toEqual(await theirs.ask(request));
  });

  test('COPY fills columns by their places, while others exchange their names', async () => {
    const [[loader], [renamer]] = [await both.onBoth((url) => client(url)), await both.onBoth((url) => client(url))];
    const table = '"a ""swapped"". table"';
    await loader.ask(`CREATE TABLE ${table} (a int, b int)`);
    const swap = ['a TO c', 'b TO a', 'c TO b'].map((names) => `ALTER TABLE ${table} RENAME ${names}`).join(';');
    const copy = () => loader.ask([query(`COPY ${table} FROM STDIN`), data('1\t2\n'), DONE, 'Z']);
    await copy();
    // A COPY may be refused for the change. One that commits has its values in order.
    for (let round = 0; round < 20; round++) await Promise.all([renamer.ask(swap), copy()]);
    const found = await loader.ask(`COPY (SELECT DISTINCT * FROM ${table}) TO STDOUT`);
    expect(found).toEqual(await loader.ask('COPY (SELECT 1, 2) TO STDOUT'));
    await loader.ask(`DROP TABLE ${table}`);
  });

  test('COPY reads any bytes as PostgreSQL does, wherever a batch ends', async () => {
    const [ours, theirs] = await both.onBoth((url) => client(url));
    const field = fc.string({ unit: fc.constantFrom(...'aN1é ,,""\\\t\n'), maxLength: 6 });
    const options = fc.constantFrom('', 'CSV', "CSV ESCAPE '\\'", "DELIMITER ','");
    const read = async ({ ask }: typeof ours, option: string, text: string) => {
      const replies = await ask([query(`COPY loose FROM STDIN ${option}`), data(text), DONE, 'Z']);
      return [replies, await ask(`COPY (SELECT * FROM loose ORDER BY a, b) TO STDOUT ${option}; TRUNCATE loose`)];
    };
    for (const { ask } of [ours, theirs]) await ask('CREATE TEMPORARY TABLE loose (a text, b text)');
    const agree = async (option: string, a: string, b: string) => {
      const text = `${a}${option === '' ? '\t' : ','}${b}\n`;
      expect(await read(ours, option, text)).toEqual(await read(theirs, option, text));
    };
    await fc.assert(fc.asyncProperty(options, field, field, agree), { seed: 1, numRuns: 40 });
    // Rows of 11 bytes put the end of each megabyte at another place in a row.
    const many = [query('COPY loose FROM STDIN CSV'), data('"a""\n",bc\r\n'.repeat(1_100_000)), DONE];
    const counted = 'SELECT a, b, count(*) FROM loose GROUP BY a, b';
    expect([await ours.ask([...many, 'Z']), await ours.ask(counted)]).toEqual([
      await theirs.ask([...many, 'Z']),
      await theirs.ask(counted),
    ]);
  });

  test('the settings of the startup message hold, and one that would not is refused', async () => {
    const { ask } = await client(both.ours, ['options', '-c TimeZone=Asia/Tokyo --search-path=absent,\\ public']);
    expect(await ask('SET TIME ZONE UTC; RESET timezone; SHOW timezone')).toContainEqual(
      expect.stringContaining('Asia/Tokyo'),
    );
    expect((await rawClient(both.ours, ['client_encoding', 'LATIN1'])).greeting.at(-1)).toBe('E VFATAL C0A000');
    expect((await rawClient(both.ours.replace(/main$/, 'absent'))).greeting.at(-1)).toBe('E VFATAL C3D000');
  });

  test('a statement whose columns have changed is refused, and writes nothing', async () => {
    const { ask } = await client(both.ours);
    await ask([parse('star', 'INSERT INTO t VALUES (1) RETURNING *')]);
    await ask('ALTER TABLE t ADD more integer');
    expect(await ask([bind('', 'star'), execute()])).toContain('E VERROR C0A000');
    expect(await ask(ALL)).toContain('C "SELECT 0\\u0000"');
  });

  test('statement_timeout counts each request, and a client that is idle in a transaction is dropped', async () => {
    const { ask, exchange } = await client(both.ours);
    const endless = 'SELECT sum(a + b) FROM generate_series(1, 1000000) a, generate_series(1, 1000000) b';
    expect(await ask(`SET statement_timeout = 100; ${endless}`)).toContain('E VERROR C57014');
    await ask(
      `BEGIN; INSERT INTO t VALUES (1); DECLARE c CURSOR FOR ${FIVE}; SET idle_in_transaction_session_timeout = 100`,
    );
    expect(await exchange([])).toEqual(['E VFATAL C25P03']);
  });

  test.for([
    "COPY t FROM '/some/file'",
    'COPY t TO STDOUT (FORMAT binary, HEADER)',
    'COPY t FROM STDIN WHERE id > 1',
    "COPY t FROM STDIN (ENCODING 'LATIN1')",
    "SET datestyle = 'German'",
    'SET extra_float_digits = 0',
    'SET standard_conforming_strings = off',
    "SET default_transaction_isolation = 'serializable'",
  ])('%s is refused', async (sql) => {
    expect(await (await client(both.ours)).ask(sql)).toEqual(['E VERROR C0A000', 'Z "I"']);
  });
});
