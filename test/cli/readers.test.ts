// What `load` makes of a file, up to the values that it would send. These need no cluster.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { typeName } from '@colonnade/catalog';
import { loadParser, parseTypeName } from '@colonnade/sql';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { expandPaths } from '../../packages/cli/src/load/paths.ts';
import { LocalKernel } from '../../packages/sources/src/readers/local/kernel.ts';
import { OpenFiles } from '../../packages/sources/src/readers/local/open-files.ts';
import type { LoadOptions } from '../../packages/sources/src/readers/options.ts';
import { readFiles } from '../../packages/sources/src/readers/read-files.ts';
import { refuseRounding } from '../../packages/sources/src/readers/rounding.ts';
import { rowsOf } from '../../packages/sources/src/readers/source.ts';
import { temporaryDirectory } from '../support/cluster.ts';

type Options = Partial<LoadOptions> & { into?: Record<string, string> };

const dir = temporaryDirectory();
const made = (name: string) => join(import.meta.dirname, 'files', name);
let kernel: LocalKernel;

beforeAll(async () => {
  await loadParser();
  kernel = await LocalKernel.open();
});

afterAll(async () => {
  await kernel.close();
  rmSync(dir, { recursive: true });
});

function file(content: string | Buffer, name = 'file') {
  mkdirSync(dirname(join(dir, name)), { recursive: true });
  writeFileSync(join(dir, name), content);
  return join(dir, name);
}

async function parquet(query: string) {
  await kernel.writeParquet(query, file(''));
  return join(dir, 'file');
}

/** The columns, and then the rows, with `|` between values. Or else the error, with its hint. */
async function read(path: string, { into, ...options }: Options = {}) {
  const columns = Object.entries(into ?? {}).map(([name, type]) => ({
    name,
    type: parseTypeName(type),
    notNull: false,
  }));
  const target = into && { name: 't', columns };
  const load = {
    kernel,
    files: new OpenFiles(),
    target,
    rejects: undefined,
    options: { header: true, ...options },
    notice() {},
  };
  try {
    const sources = await readFiles(load, await expandPaths(kernel, [path]));
    const lines = [sources[0]!.columns.map(({ name, type }) => (into ? name : `${name} ${typeName(type)}`)).join('|')];
    for (const source of sources) {
      await refuseRounding(load, source);
      const values = source.columns.map(({ sql }) => sql);
      const rows = await kernel.rows(values, rowsOf(source));
      expect(rows).toHaveLength(source.rows);
      lines.push(...rows.map((row) => row.map((value) => value ?? 'NULL').join('|')));
    }
    return lines;
  } catch (error) {
    return `${(error as Error).message} ${(error as { hint?: string }).hint}`;
  } finally {
    load.files.close();
  }
}

describe('CSV', () => {
  const PARTS = ['part text|stock bigint', 'cog|12', 'pin|7'];

  test.each([
    'Stock list,\nAs of:,Monday\n,\npart,stock\ncog,12\npin,7\n',
    '# =====\n# Parts, by name\n# 2024-03\n\npart,stock\ncog,12\npin,7\n',
    '# parts, by name\npart,stock\ncog,12\npin,7\n',
    '# made by hand\n# part,stock\ncog,12\npin,7\n',
    'Stock, at the end of March\npart;stock\ncog;12\npin;7\n',
    '"Stock" list\n\npart\tstock\ncog\t12\npin\t7\n',
    'Stock list\r\npart,stock\r\ncog,12\r\npin,7',
    'part,stock\r\ncog,12\r\npin,7',
    'sep=:\npart:stock\ncog:12\npin:7\n',
    'part,stock\r\r\ncog,12\r\r\npin,7\r\r\n',
    'part,stock\rcog,12,,\r"pin" , "7"',
  ])('%j is read as the clean file is', async (content) => {
    expect(await read(file(content))).toEqual(PARTS);
    expect(await read(file(content), { into: { part: 'text', stock: 'int' } })).toEqual([
      'part|stock',
      'cog|12',
      'pin|7',
    ]);
  });

  test('a summary with more rows than the table is skipped', async () => {
    const summary = '"Owner:";"Bo";\n\n"From:";"01.03.2024";\n"To:";"31.03.2024";\n"Balance:";"9,00 EUR";\n\n';
    expect(await read(file(`${summary}"Day";"What";"Sum";\n"15.03.2024";"Rent";"-1.200,50";\n`))).toEqual([
      'day date|what text|sum numeric(18,2)',
      '2024-03-15|Rent|-1200.50',
    ]);
  });

  test.each<[string, RegExp, Options, string[]]>([
    ['a;b, c\n1;2,5\n', /line 1: .* ',' or by ';'.*--delimiter/, { delimiter: ';' }, ['1|2.5']],
    ['a, b\tc\nx, y\tz\n', /line 1: .* ',' or by '\\t'/, { delimiter: '\t' }, ['x, y|z']],
    ['1;2,5\n', /could be separated/, { header: false, delimiter: ';' }, ['1|2.5']],
    ['a\tb\n1\t"up\n2\t6"\n', /line 2: .* or 2 rows .*--quote none/, { quote: '' }, ['1|"up', '2|6"']],
    ['a|b\n1|"up\n2|6"\n', /line 2: .* or 2 rows/, { quote: '"' }, ['1|up\n2|6']],
    ['a,b\n1,"Big" Jo\n', /line 2: .* closing quote.*--quote none/, { quote: '' }, ['1|"Big" Jo']],
    ['a\tb\n"1"\t"a "b" c"\n', /line 2: .* closing quote/, { quote: '' }, ['"1"|"a "b" c"']],
    ['a,b\n1,"\\"x\\\\\\""\n', /line 2: .*--escape/, { escape: '\\' }, ['1|"x\\"']],
    ["a,b\n1,'x,''\"'\n", /line 2: there are 2 column/, { quote: "'" }, ['1|x,\'"']],
    ['pet,,\nrex,dog,old\ntom,cat,new\n', /line 1 or line 2/, { headerLine: 1 }, ['rex|dog|old', 'tom|cat|new']],
    ['Who\nLee, Bo\nKim, Jo\n', /line 1 or line 2/, { headerLine: 1 }, ['Lee, Bo', 'Kim, Jo']],
    ['pets\nwho,kind\nrex,dog\n', /line 1 or line 2/, { headerLine: 2 }, ['rex|dog']],
    ['By,Ann\npart,stock\ncog,12\npin,7\n', /line 1 or line 2/, { headerLine: 2 }, ['cog|12', 'pin|7']],
    ['a,b\n1,2\n3,4\n\nc,d,e\n5,6,7\n', /line 1 or line 5/, { headerLine: 5 }, ['5|6|7']],
    ['a,b\nx,y\na,b\n', /line 3: this row repeats the header/, { headerLine: 1 }, ['x|y', 'a|b']],
    ['a,b\nx,1\ny,-4\nTOTAL:,-3\n\n', /line 4: .* total.*--footer 1/, { footer: 1 }, ['x|1', 'y|-4']],
    ['a;b\nx;1,5\ny;2,0\n;3,5\n', /line 4: .* total/, { footer: 0 }, ['x|1.5', 'y|2.0', 'NULL|3.5']],
    ['a,b\nx,50\ny,60\nz,5\nAlles,115\n', /line 5: .* total/, { footer: 2 }, ['x|50', 'y|60']],
    ['b,a\n10,x\n30,y\n40,All\n', /line 4: .* total/, { footer: 1 }, ['10|x', '30|y']],
    ['a,b\nx,y\n(1 row)\n', /line 3: .*--footer N/, { footer: 1 }, ['x|y']],
  ])('%j is in doubt until an option settles it', async (content, message, options, rows) => {
    expect(await read(file(content), { header: options.header ?? true })).toMatch(message);
    expect((await read(file(content), options)).slice(1)).toEqual(rows);
  });

  test.each([
    ['a\tb\n1\t"Big" Jo\n2\t6" nail\n', 'a bigint|b text', '1|"Big" Jo', '2|6" nail'],
    ['a\tb\n1\t"two\nlines"\n', 'a bigint|b text', '1|two\nlines'],
    ['a,b\n1,x\n2,y\n3,\n', 'a bigint|b text', '1|x', '2|y', '3|NULL'],
    ['a,b\nShell,9\nTotal,4\n', 'a text|b bigint', 'Shell|9', 'Total|4'],
    ['a,b\nx,1\ny,2\n,3\n', 'a text|b bigint', 'x|1', 'y|2', 'NULL|3'],
    ['a,b\nw,100\nx,200\ny,300\nz,600\n', 'a text|b bigint', 'w|100', 'x|200', 'y|300', 'z|600'],
    ['a,b\n1,Up\n2,Heat\n3,Total Recall\n', 'a bigint|b text', '1|Up', '2|Heat', '3|Total Recall'],
    ['who,zip\nAnn,SW1A\nBo,10115\nCy,75001\n', 'who text|zip text', 'Ann|SW1A', 'Bo|10115', 'Cy|75001'],
    ['code\nabc\n1\n2\n', 'code text', 'abc', '1', '2'],
    ['tags\na;b;c\nd;e;f\n', 'tags text', 'a;b;c', 'd;e;f'],
    [',b,c,\n0,x,y,z\n', 'column1 bigint|b text|c text|column4 text', '0|x|y|z'],
    ['a,a,a_2\n1,x,y\n', 'a bigint|a_3 text|a_2 text', '1|x|y'],
    ['a,b\n40-11-09,1.2.10\n', 'a text|b text', '40-11-09|1.2.10'],
    ['a,b\nx,"3,100"\ny,40\n', 'a text|b text', 'x|3,100', 'y|40'],
    [
      'a\n2024-03-01 09:00:00 +0130\n2024-03-01 09:00:00 +0000 UTC\n2024-03-01 09:00 GMT\n',
      'a timestamp with time zone',
      '2024-03-01 07:30:00+00',
      '2024-03-01 09:00:00+00',
      '2024-03-01 09:00:00+00',
    ],
  ])('%j is in no doubt', async (content, ...expected) => {
    expect(await read(file(content))).toEqual(expected);
  });

  test('long headings get names that fit, and find them again in any order', async () => {
    const [start, other] = ['é'.repeat(40), 'x'.repeat(70)];
    const [heading] = await read(file(`${start} a,${start} b,${other}\n1,2,3\n`));
    const [a = '', b = '', c = ''] = heading!.replaceAll(' bigint', '').split('|');
    expect([a, b].map((name) => Buffer.byteLength(name))).toEqual([63, 63]);
    expect([a === b, c]).toEqual([false, 'x'.repeat(63)]);
    const into = { [a]: 'int', [b]: 'int', [c]: 'int' };
    expect((await read(file(`${other},${start} b,${start} a\n3,2,1\n`), { into }))[0]).toBe(`${c}|${b}|${a}`);
  });

  test('a repeated heading needs a column of its own', async () => {
    expect(await read(file('a,a\n1,2\n'), { into: { a: 'int', a_2: 'int' } })).toEqual(['a|a_2', '1|2']);
    expect(await read(file('a,a\n1,2\n'), { into: { a: 'int' }, skipExtraColumns: true })).toMatch('more than once');
  });

  test('a record may lie across the stretches in which a file is read', async () => {
    const rows = [...Array(40_000).keys()].map((n) => [n, `é\r\n${'"'.repeat(n % 3)}`]);
    const content = `a,b\r\n${rows.map(([n, text]) => `${n},"${String(text).replaceAll('"', '""')}"\r\n`).join('')}`;
    expect((await read(file(content))).slice(1)).toEqual(rows.map((row) => row.join('|')));
    expect(await read(file(`${content}1\r\n`))).toMatch('line 80002: there are 2 column(s)');
  });
});

describe('JSON', () => {
  test.each([
    '{\n  "n": 1\n}\n{\n  "n": 2\n}\n',
    '{ "n": 1\n}\r\n{"n": 2}',
    '{"n": 1}\r{"n": 2}\r',
    '\ufeff[{"n": 1},\r{"n": 2}]\r\n\r\n',
  ])('%j is two rows', async (content) => {
    expect(await read(file(content))).toEqual(['n bigint', '1', '2']);
  });

  test.each([
    ['[{"n": 1},', 'does not end with its "]"'],
    ['[{"n": 1}, {"n": [2]', 'Malformed JSON'],
    ['{\n  "n": 1\n}\n{\n  "n":', 'Malformed JSON'],
    ['{"n": 1\n{"n": 2}\n', 'line 1: it is not valid JSON'],
    ['{"n": 1}\n{"n": 2, "m": 0, "\\u006e": 3}\n', 'line 2: it has the key "n" more than once'],
  ])('%j is refused', async (content, message) => {
    expect(await read(file(content))).toMatch(message);
  });

  test('an object may go on at the start of a line', async () => {
    expect(await read(file('{"n": [{"a": 1},\n{"a": 2},\n{"a": 3}]}'))).toEqual([
      'n json',
      '[{"a":1},{"a":2},{"a":3}]',
    ]);
  });

  test('an empty key is a column', async () => {
    expect(await read(file('{"n": 1, "": "x"}'))).toEqual(['n bigint|column2 text', '1|x']);
  });

  test("an array's elements keep their digits, and their quotes if they are json", async () => {
    const content = '{"n": [0.12345678901234567890123, "NaN"], "j": ["a", 1.10, {"b": 2}, null]}';
    expect((await read(file(content), { into: { n: 'text[]', j: 'json[]' } }))[1]).toBe(
      String.raw`{"0.12345678901234567890123","NaN"}|{"\"a\"","1.10","{\"b\":2}",NULL}`,
    );
  });
});

describe.each(['parquet', 'feather'])('a .%s file', (extension) => {
  test('keeps every digit of a wide decimal', async () => {
    expect(await read(made(`wide.${extension}`))).toEqual([
      'price numeric(38,2)|huge text',
      `-98765432109876543.21|${'7'.repeat(45)}`,
      'NULL|0',
      '0.50|NULL',
    ]);
  });

  test('has durations as intervals, and loses no nanosecond', async () => {
    expect(await read(made(`times.${extension}`))).toEqual([
      'took interval|laps interval[]|whole timestamp with time zone|fine text',
      "00:01:15|['00:00:01.5']|1970-01-01 00:00:01.000001+00|1970-01-01 00:00:01.000000789",
      '-00:00:01|NULL|NULL|NULL',
      'NULL|[NULL]|1969-12-31 23:59:59.999999+00|1969-12-31 23:59:59.999999999',
    ]);
  });

  test('has nested values as json', async () => {
    expect(await read(made(`nested.${extension}`))).toEqual([
      'point json|tags json|grid json|ratio double precision',
      '{"big":4611686018427387905,"day":"2024-03-01","x":"-Infinity"}|{"NaN":1}|[[1],[2,null]]|0.5',
      'NULL|{}|NULL|1.5',
      '{"big":null,"day":null,"x":0.25}|NULL|[[]]|2.5',
    ]);
  });
});

describe('Parquet', () => {
  test('INT96 keeps its nanoseconds', async () => {
    expect((await read(made('int96.parquet'))).slice(0, 2)).toEqual(['fine text', '1970-01-01 00:00:01.000000789']);
  });

  test("a page that does not match its writer's checksum is refused", async () => {
    const bytes = readFileSync(made('checked.parquet'));
    expect(await read(file(bytes))).toEqual(['word text', 'checked']);
    bytes.write('w', bytes.indexOf('checked'));
    expect(await read(file(bytes))).toMatch('a page of column "word" in row group 1 does not match its checksum');
  });

  test('an encoding that cannot be read is named', async () => {
    expect(await read(made('split.parquet'))).toMatch(/column "code": the BYTE_STREAM_SPLIT .* not supported/);
  });
});

describe('a folder', () => {
  beforeAll(() => {
    file('n\n1\n', 'sales/day=2024-03-01/Shop=A%2FB/part.csv');
    file('{"n": 2}', 'sales/day=2024-03-02/Shop=__HIVE_DEFAULT_PARTITION__/part.json');
    file('', 'sales/_SUCCESS');
    file('', 'lake/_delta_log/0.json');
  });

  test.each(['sales', 'sales/*/*/part.*'])('%s has the columns that its names give', async (path) => {
    expect(await read(join(dir, path))).toEqual([
      'n bigint|day date|shop text',
      '1|2024-03-01|A/B',
      '2|2024-03-02|NULL',
    ]);
  });

  test('gives none from further up, unless that tells the files apart', async () => {
    const path = file('n\n1\n', 'runs/job=7/out/part.csv');
    expect(await read(path)).toEqual(['n bigint', '1']);
    expect(await read(path, { into: { n: 'int', job: 'int' } })).toEqual(['n', '1']);
    file('n\n2\n', 'runs/job=8/out/part.csv');
    expect(await read(join(dir, 'runs'))).toEqual(['n bigint|job bigint', '1|7', '2|8']);
  });

  test('goes into a table that lacks such a column', async () => {
    expect(await read(join(dir, 'sales'), { into: { n: 'int' } })).toEqual(['n', '1', '2']);
    expect(await read(join(dir, 'sales/day=2024-03-01'), { into: { n: 'int' } })).toEqual(['n', '1']);
  });

  test('of a table that keeps deleted rows in its files is refused', async () => {
    expect(await read(join(dir, 'lake'))).toMatch('Delta Lake is not supported');
  });
});

describe('a number with more decimals than a column that --create made', () => {
  const into = { n: 'numeric(18,2)' };

  test.each(['n\n1.5\n1.005\n', 'n;m\n1,5;x\n1,005;x\n', 'n\n1\n1e-3\n', '{"n": 1.5}\n\n{"n": 1.005}'])(
    'in %j is rounded only on request',
    async (content) => {
      const options = { into, skipExtraColumns: true };
      expect(await read(file(content), options)).toMatch(/line 3, column "n": .* would be rounded.*--round/);
      expect(await read(file(content), { ...options, round: true })).toHaveLength(3);
    },
  );

  test('is found in a typed file too', async () => {
    expect(await read(await parquet('SELECT 1.005 AS n'), { into })).toMatch('would be rounded');
    expect(await read(await parquet('SELECT 1.5::DOUBLE AS n'), { into: { n: 'int' } })).toMatch('would be rounded');
  });

  test("is not one with zeros at its end, or with a float's noise", async () => {
    expect(await read(file('n\n1.2500\n125e-2\n1000e-5\n0e-9\n'), { into })).toHaveLength(5);
    expect(await read(await parquet('SELECT 0.1::DOUBLE + 0.2::DOUBLE AS n'), { into })).toHaveLength(2);
  });
});
