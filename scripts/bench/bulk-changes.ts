import type { BulkContest } from './bulk-contest.ts';

const COLUMNS = '(id bigint, branch integer, balance bigint, note text)';
const CHECK = `SELECT count(*), sum(id) AS ids, sum(balance * (id % 7)) AS balances, sum(length(note) * branch) AS notes
  FROM accounts`;

/** Each changes a tenth of the rows, which are spread all over the table. */
export async function benchBulkChanges(contest: BulkContest, rows: number): Promise<void> {
  const { db, duckdb } = contest;
  const tenth = Math.floor(rows / 10);
  for (const table of ['accounts', 'changes']) {
    await db.execute(`CREATE TABLE ${table} ${COLUMNS} WITH (shard_key = 'id')`);
    await duckdb.run(`CREATE TABLE ${table} ${COLUMNS}`);
  }
  await contest.both(
    `INSERT INTO accounts SELECT n, n % 1000, n % 9973, 'account ' || n FROM generate_series(1, ${rows}) AS series(n)`,
  );
  // Half of these are past the last account.
  await contest.both(
    `INSERT INTO changes SELECT 20 * n - 3, n % 1000, n % 101, 'change ' || n FROM generate_series(1, ${tenth}) AS series(n)`,
  );
  // A first scan verifies the segments' checksums, and fills DuckDB's cache.
  await contest.both(CHECK);
  await duckdb.run('CHECKPOINT');
  const statements = {
    'an `UPDATE`': 'UPDATE accounts SET balance = balance + 1 WHERE id % 10 = 1',
    'a `MERGE`': `MERGE INTO accounts a USING changes c ON a.id = c.id
      WHEN MATCHED THEN UPDATE SET balance = a.balance + c.balance, note = c.note
      WHEN NOT MATCHED THEN INSERT VALUES (c.id, c.branch, c.balance, c.note)`,
    'a `DELETE`': 'DELETE FROM accounts WHERE id % 10 = 2',
  };
  for (const [kind, sql] of Object.entries(statements)) {
    const name = `${kind} of ${tenth.toLocaleString('en')} rows in ${rows.toLocaleString('en')}`;
    await contest.run({ name, most: 2, ours: () => db.execute(sql), theirs: `${sql}; CHECKPOINT`, check: CHECK });
  }
  await contest.both('DROP TABLE accounts');
  await contest.both('DROP TABLE changes');
}
