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
  ])('%s', async (query) => {
    const sql = `${WORDS} ${query}`;
    expect(await difference(sql, 'UTC', sql.replaceAll('::json', '::citext'))).toBeUndefined();
  });

  test.for([
    'SELECT w FROM t EXCEPT SELECT w FROM t',
    'SELECT w FROM t GROUP BY ROLLUP (w)',
    'SELECT greatest(w, w) FROM t',
    'SELECT array_agg(DISTINCT w) FROM t',
    'SELECT ARRAY[w] @> ARRAY[w] FROM t',
  ])('%s is refused', async (query) => {
    expect((await ours(`${WORDS} ${query}`)).code).toBe('0A000');
  });
});
