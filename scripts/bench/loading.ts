import { join } from 'node:path';
import { quoteText } from '@colonnade/protocol';
import type { BulkContest } from './bulk-contest.ts';

interface Rows {
  readonly title: string;
  readonly query: string;
  readonly key: string;
  /** Aggregates that show whether they all came. */
  readonly totals: string;
  readonly most: number;
}

const WORDS = `the of and parcel arrived late early box was damaged fine would order again never price quality colour size
  fits small large service helpful refund asked for a my it works broke after week month excellent poor café naïve`;

/** About 250 bytes each, most of them in text that does not repeat. */
export function reviews(count: number): Rows {
  const words = `[${WORDS.split(/\s+/).map(quoteText)}]`;
  const word = (salt: number): string => `${words}[1 + CAST(hash(n * 31 + ${salt}) % len(${words}) AS INTEGER)]`;
  const phrase = (length: number, salt: number): string =>
    `concat_ws(' ', ${Array.from({ length }, (_, at) => word(salt + at))})`;
  const query = `SELECT n AS id, TIMESTAMP '2024-01-01' + to_seconds(n) AS written, CAST(hash(n) % 5 AS INTEGER) AS stars,
      CAST(n % 100000 / 100 AS DECIMAL(9,2)) AS price, ${word(0)} AS tag, 'user' || hash(n) % 1000003 || '@example.com' AS email,
      '/products/' || md5(CAST(n AS VARCHAR)) AS path, ${phrase(4, 1)} AS title, ${phrase(10, 5)} || ', ' || ${phrase(12, 15)} AS body
    FROM range(${count}) AS series(n)`;
  const totals = `sum(id), max(written), sum(stars), sum(price), count(DISTINCT tag), max(email), min(path),
    sum(length(title) * (id % 7)), sum(length(body) * (id % 11))`;
  return { title: `${count.toLocaleString('en')} text-heavy rows`, query, key: 'id', totals, most: 1.3 };
}

/** TPC-H's. */
export function lineitem(data: string): Rows {
  const query = `FROM ${quoteText(join(data, 'lineitem.parquet'))}`;
  const totals = 'sum(l_extendedprice), max(l_shipdate), sum(length(l_comment))';
  return { title: '`lineitem`', query, key: 'l_orderkey', totals, most: 2 };
}

export async function benchLoading(contest: BulkContest, { title, query, key, totals, most }: Rows): Promise<void> {
  const { cluster, db, duckdb } = contest;
  const files = { Parquet: join(cluster.directory, 'rows.parquet'), CSV: join(cluster.directory, 'rows.csv') };
  await duckdb.run(`COPY (${query}) TO ${quoteText(files.Parquet)}`);
  await duckdb.run(`COPY (FROM ${quoteText(files.Parquet)}) TO ${quoteText(files.CSV)}`);
  const columns = (await duckdb.runAndReadAll(`DESCRIBE FROM ${quoteText(files.Parquet)}`)).getRows();
  const create = `CREATE TABLE loaded (${columns.map(([name, type]) => `${name} ${type}`)})`;
  const named = totals.split(/,\s+/).map((total, at) => `${total} AS total${at}`);
  for (const [format, file] of Object.entries(files)) {
    await db.execute(`${create} WITH (shard_key = '${key}')`);
    await contest.run({
      name: `a load of ${title} from ${format}`,
      most,
      ours: () => cluster.run('load', 'loaded', file),
      theirs: `${create}; COPY loaded FROM ${quoteText(file)}; CHECKPOINT`,
      check: `SELECT count(*), ${named} FROM loaded`,
    });
    await contest.both('DROP TABLE loaded');
  }
}
