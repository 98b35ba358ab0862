import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Database } from '@colonnade/client';
import { DuckDBInstance } from '@duckdb/node-api';
import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, COMMAND, colonnade } from '../support/cluster.ts';
import { shareCluster } from '../support/shared-cluster.ts';
import { inTerminal, terminalInstalled } from './terminal.ts';

const SALES = 'id integer NOT NULL, name varchar(10), amount numeric(8,2), sold_on date';
const CLEAN = 'id,name,amount,sold_on\n1,Zoë,1234.50,2024-01-25\n2,"Bo, Jr",-7.25,2024-02-03\n';
const ROWS = [
  ['1', 'Zoë', '1234.50', '2024-01-25'],
  ['2', 'Bo, Jr', '-7.25', '2024-02-03'],
];

let cluster: Cluster;
let db: Database;
let count = 0;

shareCluster({}, (shared) => {
  ({ cluster, db } = shared);
});

function file(content: string | Buffer, name = `file${++count}.csv`) {
  writeFileSync(join(cluster.dir, name), content);
  return join(cluster.dir, name);
}

async function parquet(query: string) {
  const path = file('', `file${++count}.parquet`);
  await (await (await DuckDBInstance.create()).connect()).run(`COPY (${query}) TO '${path}'`);
  return path;
}

async function texts(sql: string) {
  return (await db.query(sql, [], { textValues: true })).toArray().map((row) => row.toArray());
}

/** Loads into a new table with these columns, or else with --create. */
async function load(columns: string | undefined, args: string[], input?: string) {
  const table = `t${++count}`;
  if (columns) await db.execute(`CREATE TABLE ${table} (${columns})`);
  const result = await colonnade(['load', '--url', cluster.url, table, ...args, ...(columns ? [] : ['--create'])], {
    input,
  });
  const rows = await texts(`SELECT * FROM ${table} ORDER BY 1`).catch(() => undefined);
  const declared = await texts(
    `SELECT c.name || ' ' || c.type FROM sys.columns c JOIN sys.tables t ON t.id = c.table_id WHERE t.name = '${table}' ORDER BY c.number`,
  );
  return { ...result, table, rows, columns: declared.flat() };
}

describe('a file as people save it', () => {
  const spellings = {
    clean: CLEAN,
    windows: `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    mixedLineEnds: CLEAN.replace('25\n', '25\r\n'),
    utf16: Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
    gzip: gzipSync(CLEAN),
    german: 'ID;Name;Amount;Sold On\n1;Zoë;1.234,50;25.01.2024\n2;Bo, Jr;-7,25;03.02.2024\n',
    grouped: 'id,name,amount,sold_on\n1,Zoë,"1,234.50",25/1/2024\n2,"Bo, Jr",-7.25,3/2/2024\n',
    tabs: 'sold_on\tamount\tname\tid\n25 Jan 2024\t1234.50\tZoë\t1\nFebruary 3, 2024\t-7.25\tBo, Jr\t2',
    spaces: 'id, name, amount, sold_on\n1, Zoë, 1234.50, 2024/01/25\n2, "Bo, Jr", -7.25, 2024/02/03\n',
    titled: `Sales report,,,\n,,,\n# by region, roughly\n${CLEAN}`,
    emptyRows: `${CLEAN.replace('25\n', '25\n\n  \n')},,,\n\n`,
    trailingDelimiter: CLEAN.replaceAll('\n', ',\n'),
  };

  test.each([
    ['a table', SALES],
    ['a new table', undefined],
  ])('loads into %s like the clean one', async (_, columns) => {
    const files = Object.entries(spellings).map(([name, content]) => file(content, `${name}.csv`));
    const { stderr, rows } = await load(columns, files);
    expect(stderr).toContain('titled.csv: skipped 2 row(s) above the header: Sales report');
    expect(stderr).toContain('emptyRows.csv: skipped 4 empty row');
    expect(rows).toEqual(ROWS.flatMap((row) => files.map(() => row)));
  });

  test('loads as its options say', async () => {
    const content = Buffer.from(
      'Exported:x\nid:name:amount:sold_on:extra\n1:\x80:1.234:01/02/24:x\n2:NA:NA:NA:\n',
      'latin1',
    );
    const flags =
      '--delimiter : --header-line 2 --encoding windows-1252 --null NA --date-format DD/MM/YY --decimal-mark comma';
    expect((await load(SALES, [file(content), ...flags.split(' '), '--skip-extra-columns'])).rows).toEqual([
      ['1', '€', '1234.00', '2024-02-01'],
      ['2', null, null, null],
    ]);
  });

  test('may quote in another way, and end in a note', async () => {
    const content = "id,name,amount\n1,'it\\'s',1.005\nEnd of report\n";
    const { rows } = await load(SALES, [file(content), '--quote', "'", '--escape', '\\', '--footer', '1']);
    expect(rows).toEqual([['1', "it's", '1.01', null]]);
  });

  test('tells NULL from the empty string, on standard input too', async () => {
    const { rows, stderr } = await load(SALES, ['-'], 'name,id\n,1\n"",2\n');
    expect(stderr).toContain('has no column "amount", "sold_on"');
    expect(rows).toEqual([
      ['1', null, null, null],
      ['2', '', null, null],
    ]);
  });

  test('may have any name', async () => {
    mkdirSync(join(cluster.dir, "id=9 it's"));
    file('id\n5\n', "id=9 it's/a1.csv");
    expect((await load('id integer', [file('id\n4\n', "id=9 it's/a[1].csv")])).rows).toEqual([['4']]);
  });
});

describe('a load that cannot be right loads nothing, and says where', () => {
  test.each([
    ['3,"two\nlines",1,\n4,x,abc,', 'line 6, column "amount": invalid input syntax for type numeric: "abc"'],
    ['3,far too long a name,1,', 'line 4, column "name": value too long for type character varying(10): "far'],
    ['3,x,1,2024-02-30', 'line 4, column "sold_on": date/time field value out of range: "2024-02-30"'],
    [',x,1,', 'line 4, column "id": null value in column "id"'],
    ['3,x,1,01/02/2024', 'line 4, column "sold_on": "01/02/2024" could have the day or the month first'],
    ['3,x,1,13/02/2024\n4,x,1,02/13/2024', 'line 5, column "sold_on": "02/13/2024" has the month first'],
    ['3,Bo, Jr,1,2024-01-01', 'line 4: there are 4 column(s), and this row has 5'],
    ['3,x', 'line 4: there are 4 column(s), and this row has 2'],
    ['3,"x,1,\n4,y,1,', 'line 4: a quote is opened and never closed'],
  ])('for the row %j', async (row, message) => {
    const bad = file(`${CLEAN}${row}\n`);
    expect(await load(SALES, [file(CLEAN), bad])).toMatchObject({
      status: 1,
      rows: [],
      stderr: expect.stringContaining(`ERROR: ${bad}, ${message}`),
    });
  });

  test.each([
    ['is not UTF-8', SALES, Buffer.from(CLEAN, 'latin1'), 'line 2: the text is not valid UTF-8'],
    ['has an unknown column', SALES, 'id,colour\n1,red\n', 'has no column "colour"'],
    ['has no header', undefined, '1,Ann\n2,Bo\n', 'line 1: "1" looks like a value'],
    [
      'has 1.234 between semicolons',
      undefined,
      'a;b\nx;1.234\n',
      'line 2, column "b": "1.234" could have a decimal mark',
    ],
    ['is cut short', SALES, gzipSync(CLEAN).subarray(0, 40), 'unexpected end of file'],
    ['is empty', SALES, '', 'is empty'],
  ])('for a file that %s', async (_, columns, content, message) => {
    expect(await load(columns, [file(content)])).toMatchObject({
      status: 1,
      rows: columns && [],
      stderr: expect.stringContaining(message),
    });
  });
});

describe('--create', () => {
  test('chooses types that lose nothing', async () => {
    const columns = {
      'id bigint': ['1', '9223372036854775807'],
      'zip text': ['94110', '00123'],
      'phone text': ['+4930123', '5551234'],
      'wide numeric(38,0)': ['1', '12345678901234567890123'],
      'exact numeric(38,20)': ['0.12345678901234567891', '2.50000000000000000000'],
      'ratio double precision': ['1.5e-07', '0.30000000000000004'],
      'long text': ['1.5e-07', '0.300000000000000000001'],
      'code text': ['12E3', '7'],
      'address text': ['192.168.100.145', '10.100.100.100'],
      'day date': ['2024-02-29', null],
      'no_day text': ['2023-02-29', '2024-01-01'],
      'at timestamp without time zone': ['2024-01-01 10:00:00.123456', null],
      'nanos text': ['2024-01-01 10:00:00.123456789', null],
      'instant timestamp with time zone': ['2024-01-01 10:00:00+00', null],
      'nothing text': [null, null],
    };
    const rows = [0, 1].map((index) => Object.values(columns).map((values) => values[index]));
    const header = Object.keys(columns).map((column) => column.split(' ')[0]);
    const loaded = await load(undefined, [file([header, ...rows].join('\n'))]);
    expect(loaded).toMatchObject({ columns: Object.keys(columns), rows });
  });

  test('looks at every row of every file', async () => {
    const numbers = [...Array(150_000).keys()].map((n) => `${n},${n}`).join('\n');
    const { columns, stderr } = await load(undefined, [file(`a,b\n${numbers}\n007,1\n`), file('b,c\n1.25,true\n')]);
    expect(columns).toEqual(['a text', 'b numeric(18,2)', 'c boolean']);
    expect(stderr).toContain('column "a" is text, because of values such as "007"');
  });

  test('takes the types of a Parquet file, or the nearest', async () => {
    const query = `SELECT 1::TINYINT AS a, 18446744073709551615::UBIGINT AS "B b", 1.5::DECIMAL(4,1) AS c,
      ['x', NULL] AS d, {k: 1} AS e, '\\x00'::BLOB AS f`;
    expect(await load(undefined, [await parquet(query), '--shard', 'a,B b'])).toMatchObject({
      columns: ['a smallint', 'b_b numeric(20,0)', 'c numeric(4,1)', 'd text[]', 'e json', 'f bytea'],
      rows: [['1', '18446744073709551615', '1.5', '{x,NULL}', '{"k":1}', '\\x00']],
    });
  });

  test('refuses a shard key that is not in the file', async () => {
    expect(await load(undefined, [file(CLEAN), '--shard', 'region'])).toMatchObject({
      stderr: expect.stringContaining('column "region"'),
      rows: undefined,
    });
  });
});

test('the order of day and month is settled over the whole load', async () => {
  const [open, monthFirst] = [file('d\n02/03/2024\n'), file('d\n1/25/2024 3:00 PM\n')];
  expect((await load('d timestamp', [open, monthFirst])).rows).toEqual([
    ['2024-01-25 15:00:00'],
    ['2024-02-03 00:00:00'],
  ]);
});

test('a pattern stands for its files, which with --no-header have the columns in order', async () => {
  for (const [index, line] of CLEAN.split('\n').slice(1, 3).entries()) file(line, `day-${index}.csv`);
  expect((await load(SALES, [join(cluster.dir, 'day-*.csv'), '--no-header'])).rows).toEqual(ROWS);
  expect((await load(SALES, [join(cluster.dir, 'night-*.csv')])).stderr).toContain('no file matches');
});

describe('JSON lines', () => {
  const lines = [
    '\ufeff{"id": 1, "zip": "94110", "price": 0.1234567890123456789012, "on": "2024-01-25", "tags": ["a\\"", null], "doc": {"n": 1.10}}\r',
    '',
    '{"doc": "7 \\"days\\"", "id": 2, "zip": "", "price": null, "ok": true}',
  ].join('\n');

  test('keep every digit, and strings stay strings', async () => {
    expect(await load(undefined, [file(lines, 'a.jsonl')])).toMatchObject({
      columns: ['id bigint', 'zip text', 'price numeric(38,22)', 'on date', 'tags json', 'doc json', 'ok boolean'],
      rows: [
        ['1', '94110', '0.1234567890123456789012', '2024-01-25', '["a\\"",null]', '{"n":1.10}', null],
        ['2', '', null, null, null, '"7 \\"days\\""', 't'],
      ],
    });
  });

  test("are read as their columns' types, and a line that is not JSON is named", async () => {
    const columns = 'id integer, tags text[], doc text';
    expect((await load(columns, [file(lines, 'b.jsonl'), '--skip-extra-columns'])).rows).toEqual([
      ['1', '{"a\\"",NULL}', '{"n":1.10}'],
      ['2', null, '7 "days"'],
    ]);
    expect((await load(columns, ['-'], '{"id": 1}\n\n{"id":\n')).stderr).toContain('line 3: it is not valid JSON');
  });
});

test('--rejects sets bad rows aside, and loads the others', async () => {
  const rejects = join(cluster.dir, 'rejects.csv');
  const csv = file(CLEAN.replace('25\n', '25\n3,"two\nlines",abc,\n\n4,short\n,far too long a name,1,\n'));
  const json = file('{"id": 1e99}\nnonsense\n', 'bad.jsonl');
  const typed = await parquet('SELECT 3000000000 AS id');
  expect(await load(SALES, [csv, json, typed, '--rejects', rejects])).toMatchObject({
    status: 0,
    rows: ROWS,
    stderr: expect.stringContaining('set 6 bad row(s) aside'),
  });
  expect(parse(readFileSync(rejects), { from: 2 })).toEqual([
    [csv, '6', '', expect.stringContaining('2 field(s)'), '4,short'],
    [json, '2', '', 'it is not valid JSON', 'nonsense'],
    [csv, '3', 'amount', 'invalid input syntax for type numeric: "abc"', '3,"two\nlines",abc,'],
    [csv, '7', 'id; name', expect.stringMatching(/not-null.*too long/), ',far too long a name,1,'],
    [json, '1', 'id', expect.stringContaining('1e99'), '{"id": 1e99}'],
    [typed, '1', 'id', expect.stringContaining('out of range'), '{"id":"3000000000"}'],
  ]);
  expect((await load(SALES, [csv, '--rejects', csv])).stderr).toContain('would overwrite');
});

describe('a load is one transaction', () => {
  const run = (...args: string[]) => colonnade(['load', '--url', cluster.url, ...args]);

  test("in which each file's missing columns take their defaults", async () => {
    const columns = `id integer, name text DEFAULT 'nobody' CHECK (name <> 'bad')`;
    const [short, full] = [file('id\n1\n'), file('id,name\n2,\n')];
    expect((await load(columns, [short, full])).rows).toEqual([
      ['1', 'nobody'],
      ['2', null],
    ]);
    expect(await load(columns, [short, file('id,name\n2,bad\n')])).toMatchObject({ status: 1, rows: [] });
  });

  test('that --id commits at most once', async () => {
    const args = ['once', file(CLEAN), '--create', '--id', 'monday'];
    const [first, second] = [await run(...args), await run(...args)];
    expect([first.status, second.status, second.stderr]).toEqual([0, 0, expect.stringContaining('already loaded')]);
    await Promise.all([1, 2].map(() => run('once', file(CLEAN), '--id', 'tuesday')));
    expect(await texts('SELECT count(*) FROM once')).toEqual([['4']]);
  });

  test('in which --replace-where swaps rows that satisfy its condition', async () => {
    const { table } = await load(SALES, [file(CLEAN)]);
    const replace = (content: string, ...more: string[]) =>
      run(table, file(`id,sold_on\n${content}`), '--replace-where', "sold_on = '2024-02-03' -- a day", ...more);
    expect((await replace('7,2024-02-03\n8,2024-02-03', '--id', 'fix')).stderr).toContain('DELETE 1\nINSERT 0 2\n');
    expect((await replace('9,2024-02-03', '--id', 'fix')).stderr).toContain('already loaded');
    expect((await replace('9,2024-02-03\n10,')).stderr).toContain('1 of the 2 rows do not satisfy');
    expect((await texts(`SELECT id FROM ${table} ORDER BY 1`)).flat()).toEqual(['1', '7', '8']);
  });
});

describe('sql -o', () => {
  const write = (path: string, sql: string) => colonnade(['sql', '--url', cluster.url, '-o', path, '-c', sql]);
  const columns = `id integer, a boolean, b bigint, c real, d double precision, e numeric(20,3), f numeric, g text, h char(3),
    i date, j time, k timestamp, l timestamptz, m interval, n uuid, o bytea, p json, q integer[], r text[]`;

  beforeAll(async () => {
    await db.execute(`CREATE TABLE kinds (${columns})`);
    await db.execute(`INSERT INTO kinds VALUES (1, true, -9223372036854775807, 0.1, 1e-300, 12345678901234567.891,
      0.1234567890123456789012345678, E'a,"b"\\r\\n é', 'x', '0044-03-15 BC', '23:59:59.999999', 'infinity', '2024-01-01 00:00:00.000001+05',
      '-1 year 2 days -00:00:00.000001', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '\\x00ff', '{"a":[1.10]}', '{1,NULL}', '{"a,b","","NULL"}')`);
    await db.execute(`INSERT INTO kinds (id, d, g, q) VALUES (2, 'NaN', '', '{}')`);
    await db.execute(`INSERT INTO kinds (id, p) VALUES (3, 'null')`);
  });

  test.each(['csv', 'json', 'parquet', 'arrow', 'arrows'])(
    'writes a .%s file that loads back to the same rows',
    async (extension) => {
      const path = join(cluster.dir, `kinds.${extension}`);
      expect(await write(path, 'SELECT * FROM kinds')).toEqual({ status: 0, stdout: '', stderr: '' });
      expect(await load(columns, [path])).toMatchObject({
        stderr: 'INSERT 0 3\n',
        rows: await texts('SELECT * FROM kinds ORDER BY 1'),
      });
    },
  );

  test('keeps the order of a long result in Parquet', async () => {
    const path = join(cluster.dir, 'long.parquet');
    await write(path, 'SELECT n FROM generate_series(1, 300000) s(n) ORDER BY n DESC');
    const misplaced = `SELECT count(*), count(*) FILTER (n + file_row_number <> 300000) FROM read_parquet('${path}', file_row_number = true)`;
    expect((await (await (await DuckDBInstance.create()).connect()).runAndReadAll(misplaced)).getRows()).toEqual([
      [300000n, 0n],
    ]);
  });

  test('writes checksums, so that a changed Parquet file is not loaded', async () => {
    const path = join(cluster.dir, 'summed.parquet');
    await write(path, `SELECT 'sound' AS word`);
    const bytes = readFileSync(path);
    bytes.write('r', bytes.indexOf('sound'));
    expect((await load(undefined, [file(bytes)])).stderr).toContain('does not match its checksum');
  });

  test('leaves no file, or the old one, after an error', async () => {
    const [absent, old] = [join(cluster.dir, 'absent.csv'), file('old')];
    for (const path of [absent, old]) expect((await write(path, 'SELECT 1; SELECT 1 / 0')).status).toBe(1);
    expect([existsSync(absent), readFileSync(old, 'utf8')]).toEqual([false, 'old']);
  });
});

test('Parquet and CSV files load together', async () => {
  const first = await parquet(`SELECT 1 AS "ID", 'Zoë' AS name, 1234.5 AS amount, DATE '2024-01-25' AS sold_on`);
  expect((await load(SALES, [first, file(CLEAN.replace(/^1,.*\n/m, ''))])).rows).toEqual(ROWS);
});

test('a Parquet file that is cut short, or has a value too large, is named', async () => {
  const [cut, large] = [file('PAR1\x15 and no more', 'cut.parquet'), await parquet('SELECT 3000000000 AS id')];
  expect((await load(SALES, [cut])).stderr).toContain(`${cut} is not a whole Parquet file`);
  expect((await load(SALES, [large])).stderr).toContain(
    `${large}, row 1, column "id": value "3000000000" is out of range for type integer`,
  );
});

test.skipIf(!terminalInstalled)('a terminal is shown a progress bar', async () => {
  const terminal = inTerminal([
    process.execPath,
    COMMAND,
    'load',
    '--url',
    cluster.url,
    'shown',
    file(CLEAN),
    '--create',
  ]);
  expect(await terminal.shown('INSERT 0 2')).toContain('0 of 2 rows');
});
