// What a fragment's SQL leaves to its scans, and where it must not.
import { WEIGHT_COLUMN } from '@colonnade/catalog';
import { lowerPlan, printFragment } from '@colonnade/planner';
import { loadParser } from '@colonnade/sql';
import { beforeAll, describe, expect, test } from 'vitest';
import { shop } from './shop.ts';

beforeAll(loadParser);

const printed = (sql: string) => shop({}).plan(sql).fragments.map(printFragment);
const scansOf = (sql: string) => printed(sql).flatMap(({ inputs }) => inputs.filter(({ kind }) => kind === 'scan'));

describe('a test is left to the scan', () => {
  test.each([
    ['qty > 3 AND qty <= 9', true],
    ['qty IN (1, 5) AND qty < 9', true],
    ["sold < '2024-01-01' AND price >= 1.5", true],
    ['qty <> 3', false],
    ['qty > 1 AND qty <> 3', false],
    ['qty < 3 OR qty > 9', false],
    ['qty = 3 OR qty IS NULL', false],
    ['qty + 1 > 3', false],
    ['qty < store', false],
    ["sold < 'infinity'", false],
    [`qty IN (${Array.from({ length: 200 }, (_, at) => 2 * at)})`, false],
  ])('%#: %s', (condition, left) => {
    expect(!printed(`SELECT id FROM sales WHERE ${condition}`)[0].sql.includes('WHERE')).toBe(left);
  });

  test.each([
    ["city IN ('Oslo', 'Bern')", true],
    ["city > 'Oslo'", false],
    ["code = 'ab'", true],
    ['score = 1', false],
  ])('%s', (condition, left) => {
    expect(!printed(`SELECT id FROM customers WHERE ${condition}`)[0].sql.includes('WHERE')).toBe(left);
  });

  test('so lookups of different keys have the same SQL', () => {
    const [first, second] = [1, 2].map((id) => printed(`SELECT name FROM customers WHERE id = ${id}`)[0].sql);
    expect(first).toBe(second);
  });
});

describe("a join's keys sift", () => {
  const ON = 'r.sale = s.id AND r.refund > 5';
  test.each([
    [`SELECT s.qty FROM sales s JOIN returns r ON ${ON}`, ['sales']],
    [`SELECT s.qty FROM sales s WHERE EXISTS (SELECT FROM returns r WHERE ${ON})`, ['sales']],
    ['SELECT s.qty FROM returns r LEFT JOIN sales s ON r.sale = s.id', ['sales']],
    ['SELECT 1 FROM returns r WHERE NOT EXISTS (SELECT FROM sales s WHERE r.sale = s.id)', ['sales']],
    [`SELECT s.qty FROM sales s LEFT JOIN returns r ON ${ON}`, []],
    [`SELECT s.qty FROM sales s WHERE NOT EXISTS (SELECT FROM returns r WHERE ${ON})`, []],
    ['SELECT s.qty FROM sales s FULL JOIN returns r ON r.sale = s.id', []],
    ['SELECT s.qty FROM sales s JOIN returns r ON r.sale IS NOT DISTINCT FROM s.store', []],
    ['SELECT 1 FROM customers c JOIN returns r ON r.reason = c.city', []],
    ['SELECT n FROM (SELECT id, count(*) OVER () n FROM sales) s JOIN returns r ON r.sale = s.id', []],
  ])('%s', (sql, tables) => {
    expect(scansOf(sql).flatMap(({ table, keyTests }) => (keyTests ? [table.name] : []))).toEqual(tables);
  });
});

describe('a scan leaves out the rows after the first', () => {
  test.each([
    ['FROM sales ORDER BY sold DESC, id LIMIT 10 OFFSET 5', 15],
    ['FROM sales WHERE qty <> 3 ORDER BY price LIMIT 10', 10],
    ['FROM sales ORDER BY sold', undefined],
    ['FROM sales ORDER BY sold LIMIT 100000', undefined],
    ['FROM sales ORDER BY qty + 1 LIMIT 10', undefined],
    ['FROM sales WHERE 100 / qty > 3 ORDER BY sold LIMIT 10', undefined],
    ['FROM sales WHERE random() < 0.5 ORDER BY sold LIMIT 10', undefined],
    ['FROM sales GROUP BY id ORDER BY id LIMIT 10', undefined],
    ['FROM customers ORDER BY score LIMIT 10', undefined],
  ])('%s', (sql, count) => {
    expect(scansOf(`SELECT id ${sql}`)[0].leading?.count).toBe(count);
  });
});

describe('a field is grouped as an integer', () => {
  test.each([
    ['count(*) FROM sales GROUP BY extract(month FROM sold), id', true],
    ['count(*) FROM sales GROUP BY extract(year FROM sold), id', false],
    ['count(*) FROM sales GROUP BY id, ROLLUP (extract(month FROM sold))', false],
  ])('%s', (sql, whole) => {
    expect(/date_part\('\w+', [^()]*\)(?!::)/.test(printed(`SELECT ${sql}`)[0].sql)).toBe(whole);
  });
});

describe('a scan drops repeats', () => {
  test.each([
    ['DISTINCT store FROM sales', true],
    ['count(DISTINCT qty) FROM sales WHERE store > 3', true],
    ['count(DISTINCT qty), count(*) FROM sales', false],
    ['count(DISTINCT qty) FROM sales WHERE store <> 3', false],
    ['count(DISTINCT qty + random()) FROM sales', false],
    ['DISTINCT store, qty FROM sales', false],
    ['DISTINCT score FROM customers', false],
  ])('%s', (sql, drops) => {
    expect(scansOf(`SELECT ${sql}`)[0].distinctBy !== undefined).toBe(drops);
  });

  test.each([
    ['EXISTS (SELECT FROM sales s WHERE s.store = c.id)', true],
    ['NOT EXISTS (SELECT FROM sales s WHERE s.store = c.id)', true],
    ['EXISTS (SELECT FROM sales s WHERE s.store = c.id AND s.qty <> 3)', false],
    ['EXISTS (SELECT FROM sales s WHERE s.store = c.id AND s.qty > c.score)', false],
    ['3 < (SELECT count(*) FROM sales s WHERE s.store = c.id AND s.store > c.score)', false],
  ])('below %s', (condition, drops) => {
    const scans = scansOf(`SELECT name FROM customers c WHERE ${condition}`);
    expect(scans.some(({ distinctBy }) => distinctBy !== undefined)).toBe(drops);
  });
});

describe('a scan merges rows', () => {
  test.each([
    ['count(*), sum(price) FROM sales WHERE qty > 3 GROUP BY store, sold', true],
    ['count(*) FROM customers GROUP BY city', true],
    ['avg(qty) FROM sales GROUP BY CUBE (store, sold)', true],
    ['count(*) FROM sales WHERE qty <> 3 GROUP BY store', false],
    ['sum(store) FROM sales GROUP BY store', false],
    ['sum(qty), max(qty) FROM sales GROUP BY store', false],
    ['sum(qty * price) FROM sales GROUP BY store', false],
    ['sum(qty) FILTER (WHERE qty > 3) FROM sales GROUP BY store', false],
    ['sum(score) FROM customers GROUP BY city', false],
    ['count(*) FROM customers GROUP BY score', false],
  ])('%s', (sql, merges) => {
    expect(scansOf(`SELECT ${sql}`)[0].merging !== undefined).toBe(merges);
  });
});

describe('statistics stand for rows', () => {
  test.each([
    ['count(*), count(qty), min(sold), max(price) FROM sales', true],
    ['count(*) FROM sales WHERE qty > 3', false],
    ['count(*), sum(qty) FROM sales', false],
    ['count(DISTINCT id) FROM sales', false],
    ['count(*) FILTER (WHERE qty > 3) FROM sales', false],
    ['max(qty + 1) FROM sales', false],
    ['count(*) FROM sales GROUP BY store', false],
    ['min(name) FROM customers', false],
    ['max(score) FROM customers', false],
  ])('%s', (sql, summarized) => {
    expect(scansOf(`SELECT ${sql}`)[0].sources.includes(WEIGHT_COLUMN)).toBe(summarized);
  });
});

describe('totals need no query', () => {
  test.each([
    ['count(*), count(qty), min(sold), max(price) FROM sales', [true, true]],
    ['sum(qty), max(id) FROM sales WHERE store > 3', [true, true]],
    ['max(qty) FROM sales WHERE store <> 3', [false, true]],
    ['max(qty + 1) FROM sales', [false, true]],
    ['max(qty) FILTER (WHERE qty < 3) FROM sales', [false, true]],
    ['max(qty) + 1 FROM sales', [true, false]],
    ['coalesce(max(id), 1) FROM sales', [true, false]],
    ['max(qty) FROM sales HAVING max(qty) > 3', [true, false]],
    ['sum(id) FROM sales', [false, false]],
    ['max(qty) FROM sales GROUP BY store', [false, false]],
    ['min(name) FROM customers', [false, false]],
  ])('%s', (sql, fragments) => {
    expect(printed(`SELECT ${sql}`).map(({ totals }) => totals !== undefined)).toEqual(fragments);
  });
});

describe('a scan gives the paths of a document', () => {
  const pathsOf = ({ columns, sources, paths = [] }) =>
    columns.map(({ name, type }, at) => {
      const path = paths.find(({ id }) => id === sources[at])?.path;
      return path ? `${path.keys.join('.')} ${type.kind}` : name.replace(/.*\./, '');
    });

  test.each([
    ["doc -> 'a' ->> 'b', doc #>> '{a,b}', doc['a']['c'] FROM taps", ['a.b text', 'a.c jsonb']],
    [`1 FROM taps WHERE doc @> '{"a": {"b": "x", "n": 1}}'`, ['a.b text', 'a.n bigint']],
    [
      "sum((doc ->> 'n')::int) FROM taps WHERE (doc ->> 'm')::int > 3 GROUP BY doc ->> 'k'",
      ['k text', 'm integer', 'n integer'],
    ],
    ["doc ->> 'k' FROM taps c JOIN sales s ON s.store = c.id", ['id', 'k text']],
    ["doc -> 'a' -> 0 FROM taps", ['a jsonb']],
    ["doc #> '{a,0}' FROM taps", ['doc']],
    [`1 FROM taps WHERE NOT doc @> '{"a": "x"}'`, ['doc']],
    // What the scan does not test may guard the cast.
    ["sum((doc ->> 'n')::int) FROM taps WHERE id % 2 = 0", ['id', 'n text']],
    ["1 FROM taps WHERE id % 2 = 0 AND (doc ->> 'n')::int > 3", ['id', 'n text']],
  ])('%s', (sql, expected) => {
    expect(
      scansOf(`SELECT ${sql}`)
        .filter(({ table }) => table.name === 'taps')
        .flatMap(pathsOf)
        .sort(),
    ).toEqual(expected);
  });

  test('and no document is moved for them', () => {
    const { fragments } = shop({}).plan(
      "SELECT a.doc ->> 'k', count(*) FROM taps a JOIN taps b ON a.doc ->> 'x' = b.doc ->> 'y' GROUP BY 1",
    );
    expect(fragments.flatMap(({ columns }) => columns).filter(({ type }) => type.kind === 'jsonb')).toEqual([]);
  });
});

describe('a join hashes its other side', () => {
  const EXPECTED = { customers: 2000, returns: 4e6 };
  test.each([
    [{ customers: 3e7 }, true],
    [{ customers: 1e5, returns: 10 }, true],
    [{}, false],
    [{ customers: 1e5 }, false],
    [{ customers: 9000, returns: 10 }, false],
  ])('after %o rows have come: %s', (sent, revises) => {
    const plan = shop({}).plan(
      "SELECT 1 FROM (SELECT id FROM customers WHERE city = 'Oslo') c FULL JOIN returns r ON r.customer = c.id + 1",
    );
    const lowered = lowerPlan(plan);
    const tableOf = (id) => lowered.printed.get(plan.fragments[id - 1]).inputs[0].table.name;
    const joining = plan.fragments.at(-2);
    const revised = lowered.revised(joining, (id) => ({ ...EXPECTED, ...sent })[tableOf(id)]);
    expect(revised?.inputs).toEqual(revises ? lowered.printed.get(joining).inputs : undefined);
    expect(revised?.sql).not.toBe(lowered.printed.get(joining).sql);
    const isSurprise = ([id, { least, most }]) => sent[tableOf(id)] < least || sent[tableOf(id)] > most;
    expect([...lowered.plannedFor(joining)].some(isSurprise)).toBe(sent.customers > 10_000);
  });
});
