import { connect, type Database } from '@colonnade/client';
import { checkedQueries, runChecked } from './checked-queries.ts';
import { answerOf, type ContestOptions, peerAnswerOf } from './contest.ts';
import { duration, megabytes, recordRow, report } from './figures.ts';
import { time } from './timing.ts';
import { loadedCluster, overFiles, TABLES, type TpchFiles } from './tpch-data.ts';

/** Every copy of every segment. Indexes are files of their own. */
const STORED_BYTES = "SELECT sum(bytes * cardinality(string_to_array(holders, ','))) FROM sys.segments";

export async function benchDisk(options: ContestOptions & TpchFiles): Promise<void> {
  const [text, queries] = [await textBytes(options.data), await checkedQueries(options)];
  const db = await connect((await loadedCluster(options.data, options.nodes)).url);
  const measure = async (name: string, most: number): Promise<number> => {
    const bytes = await storedBytes(db);
    await runChecked(db, queries);
    report(name, bytes / text, { most }, `${megabytes(bytes)} against ${megabytes(text)}`);
    return time(() => runChecked(db, queries));
  };
  const plain = await measure('TPC-H on disk, against its text files', 0.75);
  for (const table of TABLES) await db.execute(`ALTER TABLE ${table} SET (compression = 'zstd')`);
  const compressed = await measure('TPC-H on disk with zstd, against its text files', 0.35);
  const from = `${duration(compressed)} against ${duration(plain)}`;
  console.log(`All answers are right. With zstd the queries take ${from}.`);
  recordRow('the TPC-H queries with zstd, against without', (compressed / plain).toFixed(2), 'none', from);
  await db.close();
}

export async function storedBytes(db: Database): Promise<number> {
  return Number((await answerOf(db, STORED_BYTES))[0]?.[0]);
}

/** As the TPC's generator writes them: a bar after each value, and a line for each row. */
async function textBytes(data: string): Promise<number> {
  const duckdb = await overFiles(data);
  const sizes = TABLES.map((table) => `(SELECT sum(strlen(concat_ws('|', *COLUMNS(*))) + 2) FROM ${table})`);
  const [[bytes] = []] = await peerAnswerOf(duckdb, `SELECT ${sizes.join(' + ')}`);
  duckdb.closeSync();
  return Number(bytes);
}
