// Seeded random values, a few hundred to a query, on which Colonnade must agree with PostgreSQL.

import { quoteText } from '@colonnade/protocol';
import { formatValue, parseValue } from '@colonnade/sql';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { useOracle } from './oracle.ts';

const SEED = Number(process.env.SEED ?? 1);
const ROWS = 400;

const pick = fc.constantFrom;
const between = (min, max) => fc.integer({ min, max });
const joined = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(''));
const repeated = (part, minLength, maxLength) =>
  fc.array(part, { minLength, maxLength, size: 'max' }).map((all) => all.join(''));
const digits = (least, most) => repeated(pick(...'0012345678999'), least, most);
const decimal = (whole, scale) => joined(pick('', '-'), digits(1, whole), '.', digits(0, scale));
const nonzero = (number) => number.filter((text) => Number(text) !== 0);
const positive = (whole, scale) => nonzero(joined(digits(1, whole), '.', digits(0, scale)));

/** Digits that lie just either side of where a quick path ends: 32, 64, 113 or 127 bits, or a power of ten. */
const edge = (most) =>
  fc
    .tuple(
      fc.oneof(
        pick(31n, 32n, 53n, 63n, 64n, 96n, 112n, 113n, 126n).map((bits) => 2n ** bits),
        between(0, most).map((zeros) => 10n ** BigInt(zeros)),
        digits(1, most).map(BigInt),
      ),
      between(-2, 2),
      pick('', '-'),
    )
    .map(([value, step, sign]) => [value + BigInt(step), sign])
    .filter(([value]) => value > 0n && value < 10n ** BigInt(most))
    .map(([value, sign]) => `${sign}${value}`);
const scaledEdge = (most, scale) => joined(edge(most), `e-${scale}`);

const year = fc.oneof(between(1970, 2060), between(1000, 9999));
const clock = joined(between(0, 23), ':', between(0, 59), ':', between(0, 59), pick('', '.5', '.000001', '.987654'));
const timestamp = joined(year, '-', between(1, 12), '-', between(1, 28), ' ', clock);
const interval = joined(between(-30, 30), ' mons ', between(-400, 400), ' days ', decimal(6, 6), ' seconds');
const double = fc.double().map((value) => (Object.is(value, -0) ? '-0' : String(value)));
const real = fc.float().map(String);
const text = repeated(pick(...'ab ,%_\\"{é😀'), 0, 8);
const zone = pick('UTC', 'America/Sao_Paulo', 'Europe/London', 'Australia/Lord_Howe', 'Asia/Kathmandu', 'Africa/Cairo');

const { regex } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 3 },
    pick('a', 'b', 'a', '.', '[ab]', '[^a]'),
    pick('a', 'b', 'c'),
    joined(pick('(', '(', '(?:'), tie('regex'), ')'),
  ),
  piece: fc.oneof(
    {
      weight: 12,
      arbitrary: joined(tie('atom'), pick('', '', '', '*', '+', '?', '*?', '+?', '??', '{2}', '{1,2}', '{0,2}')),
    },
    pick('^', '$', '\\y', '(?=a)', '(?<!b)'),
  ),
  branch: repeated(tie('piece'), 1, 3),
  regex: fc.oneof(tie('branch'), tie('branch'), joined(tie('branch'), '|', tie('branch'))),
}));

const numberFormat = joined(
  pick('', 'FM'),
  pick(['', ''], ['', ''], ['S', ''], ['', 'S'], ['', 'MI'], ['MI', ''], ['', 'PR'], ['SG', ''], ['$', ' x']).chain(
    ([before, after]) =>
      joined(
        before,
        pick('', '9,', '99,', '0,'),
        repeated(pick('9', '9', '0'), 1, 4),
        pick('', '.9', '.99', '.00', '.09', '.990', '.'),
        after,
      ),
  ),
);

/** Each has the text of its columns a, b, ... and the select list over them. */
const PROPERTIES = {
  'decimal arithmetic': [
    [decimal(13, 6), nonzero(decimal(10, 4))],
    ...['+', '-', '*', '/', '%', '<'].map((operator) => `a::numeric(19,6) ${operator} b::numeric(14,4)`),
  ],
  'wide decimal division': [[decimal(24, 4), nonzero(decimal(30, 2))], 'a::numeric(38,4) / b::numeric(38,2)'],
  'division at the edges of 64 and 128 bits': [
    [scaledEdge(30, 2), scaledEdge(22, 2)],
    'a::numeric(30,2) / b::numeric(22,2), b::numeric(22,2) / a::numeric(30,2), sqrt(abs(a::numeric(30,2)))',
    'div(a::numeric, b::numeric), a::numeric % b::numeric',
  ],
  'aggregates at the edges of 64 and 128 bits': [
    [scaledEdge(17, 2), between(0, 150).map(String), joined(edge(20), 'e', between(-8, 3))],
    ...['avg', 'var_pop', 'var_samp', 'stddev_pop', 'stddev_samp'].map(
      (name) => `${name}(a::numeric(17,2)) OVER (PARTITION BY b)`,
    ),
    'sum(c::numeric) OVER (PARTITION BY b), sum(c::numeric) OVER (ORDER BY n ROWS 20 PRECEDING)',
  ],
  'fields of dates': [
    [
      fc.oneof(
        timestamp,
        joined(between(1000, 4700), '-', between(1, 12), '-28 ', clock, ' BC'),
        pick('infinity', '-infinity'),
      ),
    ],
    ...['day', 'month', 'quarter', 'dow', 'isodow', 'doy'].map(
      (field) => `extract(${field} FROM a::timestamp), extract(${field} FROM a::date)`,
    ),
    'extract(hour FROM a::timestamp), extract(minute FROM a::timestamp)',
  ],
  'repeated texts': [
    [
      pick('', '12', 'aaa', 'a,b,,c', 'a text that is too long to be inlined, é', '😀,aaaaa'),
      pick('-3', '-2', '-1', '1', '2', '4'),
    ],
    "upper(nullif(a, '12')), substring(a FROM ',(.)'), a ~ 'a$', split_part(a, 'aa', b::int), split_part(a, ',', b::int)",
    "split_part(a, '', b::int), CASE WHEN a ~ '^[0-9]+$' THEN a::int END, b::smallint, b::numeric(5,1), b::float8",
  ],
  'numeric arithmetic': [
    [decimal(9, 8), nonzero(decimal(8, 9))],
    ...['+', '-', '*', '%', '<'].map((operator) => `a::numeric ${operator} b::numeric`),
    'round(a::numeric / b::numeric, 6), div(a::numeric, b::numeric)',
  ],
  'numeric rounding and casts': [
    [joined(decimal(17, 17), 'e', between(-20, 1)), between(-5, 20).map(String)],
    'a::numeric, round(a::numeric, b::int)::numeric, trunc(a::numeric, b::int), ceil(a::numeric), floor(a::numeric)',
    'a::numeric(38,10), a::numeric::numeric(30,4), a::numeric::bigint, a::numeric::float8, a::numeric(38,18)::real',
  ],
  'numeric mathematics': [
    [positive(8, 5), decimal(1, 2)],
    ...['sqrt', 'ln', 'log'].map((name) => `${name}(a::numeric(13,5))`),
    'exp(b::numeric(3,2)), power(a::numeric(13,5) % 20 + 0.01, b::numeric(3,2))',
  ],
  'exact aggregates': [
    [decimal(12, 3), between(0, 30).map(String)],
    ...['sum', 'avg', 'var_samp', 'stddev_pop'].map((name) => `${name}(a::numeric(15,3)) OVER (PARTITION BY b)`),
    'sum(a::numeric) OVER (PARTITION BY b), count(*) OVER (ORDER BY a::numeric)',
  ],
  floats: [[double, real], 'a::float8, b::real, b::real::float8'],
  'floats to numeric': [[decimal(12, 12)], 'a::float8::numeric, a::real::numeric, a::float8::bigint, a::float8::real'],
  'times and zones': [
    [timestamp, interval, zone],
    'a::timestamp + b::interval, a::timestamptz - b::interval, a::timestamp AT TIME ZONE c, a::timestamptz AT TIME ZONE c',
    "date_trunc('day', a::timestamptz, c), date_trunc('week', a::timestamp), extract(week FROM a::date), age(a::timestamp, '2000-03-31 12:00')",
  ],
  intervals: [
    [interval, interval, nonzero(decimal(2, 3))],
    'a::interval * c::float8, a::interval / c::float8, a::interval - b::interval, a::interval < b::interval, extract(epoch FROM a::interval)',
    'justify_days(a::interval), justify_hours(a::interval), justify_interval(a::interval), rank() OVER (ORDER BY a::interval)',
  ],
  text: [
    [text, text, between(-4, 9).map(String)],
    "a LIKE b || 'a', a LIKE replace(b, '\\', ''), a < b, btrim(a, b), translate(a, b, 'xé'), lpad(a, c::int, b), right(a, c::int), substr(a, c::int, 3)",
    "ARRAY[a, b], ARRAY[a, b]::text::text[], to_json(a) #>> '{}', a::char(4), string_to_array(a, left(b, 1))",
  ],
  'regular expressions': [
    [repeated(pick(...'aabbc '), 0, 7), regex],
    "a ~ b, regexp_replace(a, b, '<\\&>', 'g'), regexp_split_to_array(a, b), regexp_match(a, b)",
  ],
  'number formats': [[decimal(5, 4), numberFormat], 'to_char(a::numeric, b), to_char(a::float8, b)'],
};

const FRAGMENTS = {
  timestamptz:
    '2020-03-04|2020-03-04|1/2/03|20200304|Jan|5|1999|07|10:20|10:20:30.5|102030|T|pm|BC|+05|-3:30|-|Z|EST|,|.5|Mon',
  time: '10:20|1:02:03|102030|1020|T|pm|am|+05|.5|2020-03-04|Z|24|:',
  interval: '1|2.5|-3|+4|day|hours|mon|y|ago|1:30|-2:00:01.5|1-2|P|T|1D|2M|@|.|-|s',
  'text[]': '{|{|}|}|a|"b c"|,|NULL|\\|"',
};

const sample = (columns) => fc.sample(fc.tuple(...columns), { seed: SEED, numRuns: ROWS });

function query(rows, items) {
  const values = rows.map((row, at) => `(${at}, ${row.map(quoteText)})`);
  return `SELECT * FROM (SELECT *, ${items} FROM (VALUES ${values}) t(n, ${[...'abc'].slice(0, rows[0].length)})) t ORDER BY n`;
}

describe.skipIf(!postgresInstalled)(`with seed ${SEED}`, () => {
  const { difference, ours, theirs } = useOracle();

  test.for(Object.keys(PROPERTIES))('%s', async (name) => {
    const [columns, ...items] = PROPERTIES[name];
    const found = await difference(query(sample(columns), items), 'America/New_York');
    expect(found?.slice(found.indexOf('\n'))).toBeUndefined();
  });

  test.for([
    ['double precision', { kind: 'double' }, double],
    ['real', { kind: 'real' }, real],
    ['numeric(20,3)', { kind: 'decimal', precision: 20, scale: 3 }, decimal(16, 8)],
    [
      'timestamp(3)',
      { kind: 'timestamp', precision: 3 },
      fc.oneof(timestamp, joined(between(100, 4000), '-2-3 ', clock, ' BC')),
    ],
    ['timestamptz', { kind: 'timestamptz' }, joined(timestamp, ' ', fc.oneof(zone, pick('', '+05:30', 'pst')))],
    ['interval', { kind: 'interval' }, joined(decimal(2, 2), ' years ', decimal(2, 3), ' weeks ', interval)],
  ])('constants of type %s are read and written alike', async ([name, type, texts]) => {
    const rows = sample([texts]);
    const timeZone = 'America/New_York';
    const expected = await theirs(query(rows, [`a::${name}`]), timeZone);
    const written = rows.map(([value]) => [value, formatValue(parseValue(value, type, timeZone), type, timeZone)]);
    expect(written).toEqual(expected.rows.map((row) => row.slice(1)));
  });

  test.for(Object.keys(FRAGMENTS))('jumbled text is never read as another %s than in PostgreSQL', async (type) => {
    const piece = joined(pick(...FRAGMENTS[type].split('|')), pick(' ', ' ', ''));
    const wrong = [];
    for (const text of new Set(fc.sample(repeated(piece, 1, 4), { seed: SEED, numRuns: 60 }))) {
      const expected = (await theirs(`SELECT '${text}'::${type}`, 'UTC')).rows?.[0][0];
      for (const sql of [`SELECT '${text}'::${type}`, `SELECT x::${type} FROM (VALUES ('${text}')) t(x)`]) {
        const { rows, code } = await ours(sql);
        if (rows ? expected !== undefined && rows[0][0] !== expected : code === 'XX000')
          wrong.push(`${sql}: ${rows ?? code}, not ${expected}`);
      }
    }
    expect(wrong).toEqual([]);
  });
});
