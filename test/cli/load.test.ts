import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { connect, type Database } from '@colonnade/client';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Cluster, COMMAND, colonnade, startCluster } from '../support/cluster.ts';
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

beforeAll(async () => {
  cluster = await startCluster();
  db = await connect(cluster.url);
});

afterAll(async () => {
  await db?.close();
  await cluster?.stop();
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
    american: 'id,name,amount,sold_on\n1,Zoë,"1,234.50",1/25/2024\n2,"Bo, Jr",-7.25,2/3/2024\n',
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
    expect(stderr).toContain('titled.csv, line 1 is above the header');
    expect(stderr).toContain('emptyRows.csv: skipped 1 empty row');
    expect(rows).toEqual(ROWS.flatMap((row) => files.map(() => row)));
  });

  test('loads as its options say', async () => {
    const content = Buffer.from(
      'Exported:x\nid:name:amount:sold_on:extra\n1:\x80:1.234:01/02/24:x\n2:NA:NA:NA:\n',
      'latin1',
    );
    const flags =
      '--delimiter : --header-line 2 --encoding windows-1252 --null NA --date-order dmy --decimal-mark comma';
    expect((await load(SALES, [file(content), ...flags.split(' '), '--skip-extra-columns'])).rows).toEqual([
      ['1', '€', '1234.00', '2024-02-01'],
      ['2', null, null, null],
    ]);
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
    [
      '3,far too long a name,1,',
      'line 4, column "name": value too long for type character varying(10) (the value is "far',
    ],
    ['3,x,1,2024-02-30', 'line 4, column "sold_on": date/time field value out of range: "2024-02-30"'],
    [',x,1,', 'line 4, column "id": null value in column "id"'],
    ['3,x,1,01/02/2024', 'line 4, column "sold_on": "01/02/2024" could have the day or the month first'],
    ['3,x,1,13/02/2024\n4,x,1,02/13/2024', 'line 5, column "sold_on": "02/13/2024" has the month first'],
    ['3,Bo, Jr,1,2024-01-01', 'line 4: the header has 4 field(s), and this row has 5'],
    ['3,x', 'line 4: the header has 4 field(s), and this row has 2'],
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

test('Parquet and CSV files load together', async () => {
  const first = await parquet(`SELECT 1 AS "ID", 'Zoë' AS name, 1234.5 AS amount, DATE '2024-01-25' AS sold_on`);
  expect((await load(SALES, [first, file(CLEAN.replace(/^1,.*\n/m, ''))])).rows).toEqual(ROWS);
});

test('a Parquet file that is cut short, or has a value too large, is named', async () => {
  const [cut, large] = [file('PAR1\x15 and no more', 'cut.parquet'), await parquet('SELECT 3000000000 AS id')];
  expect((await load(SALES, [cut])).stderr).toContain(`${cut} is not a whole Parquet file`);
  expect((await load(SALES, [large])).stderr).toContain(
    `${large}, column "id": integer out of range (the value is "3000000000")`,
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
