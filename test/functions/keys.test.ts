// A type that is compared by a key. `json` is described here as `citext` is, which PostgreSQL then stands in for.
import { descriptionOf, JSON_TYPE } from '@colonnade/catalog';
import { beforeAll, describe, expect, test } from 'vitest';
import { postgresInstalled } from '../support/postgres.ts';
import { useOracle } from './oracle.ts';

const WORDS = `WITH t (n, w) AS (VALUES (1, '"b"'::json), (2, '"B"'), (3, '"a"'), (4, '"C"'), (5, NULL), (6, '"A"'))`;

describe.skipIf(!postgresInstalled)('comparison keys', () => {
  const { ours, theirs, difference } = useOracle();
  beforeAll(async () => {
    Object.assign(descriptionOf(JSON_TYPE), { equality: 'loose', key: (value: string) => `encode(lower(${value}))` });
    await theirs('CREATE EXTENSION citext', 'UTC');
  });

  test.for([
    `SELECT n, w = '"b"', w < '"B"', w IN ('"a"', '"c"'), w IS DISTINCT FROM '"c"', '"a"'::json = '"A"' FROM t ORDER BY n`,
    `SELECT n, w >= ALL (ARRAY['"B"'::json, '"a"']), w = ANY (ARRAY(SELECT w FROM t WHERE n = 2)) FROM t ORDER BY n`,
    'SELECT n FROM t ORDER BY w DESC, n LIMIT 4',
    'SELECT lower(w::text), count(*), sum(n), count(w) FROM t GROUP BY w ORDER BY w',
    'SELECT count(*) FROM (SELECT DISTINCT w FROM t) d',
    'SELECT count(*) FROM (SELECT w FROM t UNION SELECT w FROM t) d',
    'SELECT n FROM (SELECT DISTINCT ON (w) n FROM t ORDER BY w, n) d ORDER BY n',
    'SELECT count(DISTINCT w), lower(min(w)::text), lower(max(w)::text), array_agg(n ORDER BY w, n) FROM t',
    'SELECT n, rank() OVER (ORDER BY w), count(*) OVER (PARTITION BY w), lower((max(w) OVER (ORDER BY n))::text) FROM t ORDER BY n',
    'SELECT a.n, b.n FROM t a JOIN t b USING (w) WHERE a.w IN (SELECT w FROM t WHERE n > 3) ORDER BY 1, 2',
    ...['INTERSECT', 'INTERSECT ALL', 'EXCEPT', 'EXCEPT ALL'].flatMap((operator) =>
      ['n IN (2, 5)', 'n > 2', 'false'].map(
        (test) => `SELECT lower(w::text) FROM (SELECT w FROM t ${operator} SELECT w FROM t WHERE ${test}) s ORDER BY w`,
      ),
    ),
    'SELECT lower(w::text), n % 2, grouping(w), count(w), sum(n) FROM t GROUP BY CUBE (w, n % 2) ORDER BY 1, 2, 3, 4, 5',
    `SELECT n, greatest(w, '"B"')::text, least(NULL, '"b"', w)::text, greatest(w, NULL)::text, nullif(w, '"b"')::text FROM t ORDER BY n`,
    'SELECT lower(array_agg(DISTINCT w)::text), lower((array_agg(DISTINCT w ORDER BY w DESC) FILTER (WHERE n > 1))::text), count(*) FROM t',
    'SELECT n > 2, lower(array_agg(DISTINCT w)::text), sum(n) FROM t GROUP BY 1 ORDER BY 1',
    `, a (l) AS (SELECT array_agg(w ORDER BY n) FROM t) SELECT n, l @> ARRAY[w], ARRAY['"b"'::json] && ARRAY[w], array_position(l, w),
      array_positions(l, w), array_remove(l, w)::text, array_replace(l, w, '"z"')::text FROM t, a ORDER BY n`,
  ])('%s', async (query) => {
    const sql = `${WORDS} ${query}`;
    expect(await difference(sql, 'UTC', sql.replaceAll('::json', '::citext'))).toBeUndefined();
  });

  test.for([
    'SELECT array_agg(DISTINCT w) FROM t GROUP BY ROLLUP (n)',
    'SELECT greatest(ARRAY[w], ARRAY[w]) FROM t',
    'SELECT mode() WITHIN GROUP (ORDER BY w) FROM t',
  ])('%s is refused', async (query) => {
    expect((await ours(`${WORDS} ${query}`)).code).toBe('0A000');
  });
});
