// The money-transfer workload. It only records what its clients were told, and transfer-history.ts judges that.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from '@colonnade/client';
import { randomNumbers } from './random.ts';
import { lines, script } from './sql.ts';
import { ACCOUNTS, type History, OPENING, RECEIPTS, type Transfer } from './transfer-history.ts';

/** A read lists this many of the latest transfers, and counts the rest. */
const WINDOW = 200;

/** `receipts` never changes. It is large enough for its segments to be files, as the others' are not. */
const SETUP = `
  CREATE TABLE accounts (id int PRIMARY KEY, balance int NOT NULL);
  CREATE TABLE audit (transfer int, payer int, payee int, amount int) WITH (shard = all);
  CREATE TABLE receipts (id bigint) WITH (shard_key = 'id');
  INSERT INTO accounts SELECT generate_series(1, ${ACCOUNTS}), ${OPENING};
  INSERT INTO receipts SELECT generate_series(1, ${RECEIPTS})`;

const READ = `
  SELECT sum(balance), count(*), count(*) FILTER (WHERE balance <> ${OPENING} + coalesce(moved, 0)),
    (SELECT sum(id) FROM receipts),
    (SELECT count(*) FROM audit WHERE transfer < $1),
    (SELECT string_agg(transfer::text, ' ') FROM audit WHERE transfer >= $1)
  FROM accounts LEFT JOIN (
    SELECT id, sum(amount) AS moved
    FROM (SELECT payee, amount FROM audit UNION ALL SELECT payer, -amount FROM audit) m (id, amount) GROUP BY id
  ) net USING (id)`;

export interface TransferOptions {
  /** Each is given writers and one reader. */
  databases: Database[];
  writersEach: number;
  seed: number;
  /** Between one reader's calls. A writer pauses for up to as long. */
  pauseMs?: number;
}

export async function startTransfers({ databases, writersEach, seed, pauseMs = 0 }: TransferOptions) {
  await script(databases[0]!, SETUP);
  const history: History = { transfers: [], reads: [], errors: [], audit: [], balances: [] };
  let running = true;
  let acknowledged = 0;

  async function repeat(work: () => Promise<void>) {
    while (running) {
      const startedAt = performance.now();
      await work().catch(async (error) => {
        if (error.code === '40001' || error.code === '40P01') return;
        history.errors.push({ startedAt, at: performance.now(), code: String(error.code), message: error.message });
        await sleep(100);
      });
    }
  }

  async function move(db: Database, transfer: Transfer) {
    const { id, payer, payee, amount } = transfer;
    const session = await db.session();
    try {
      await script(
        session,
        `BEGIN; UPDATE accounts SET balance = balance - ${amount} WHERE id = ${payer};
         UPDATE accounts SET balance = balance + ${amount} WHERE id = ${payee};
         INSERT INTO audit VALUES (${id}, ${payer}, ${payee}, ${amount})`,
      );
      transfer.committingAt = performance.now();
      await session.execute('COMMIT').catch((error) => {
        if (error.code === '08007') transfer.outcome = 'unknown';
        throw error;
      });
      Object.assign(transfer, { outcome: 'acknowledged', endedAt: performance.now() });
      acknowledged++;
    } finally {
      await session.close();
    }
  }

  function write(db: Database, writer: number) {
    const random = randomNumbers(seed * 100 + writer);
    return repeat(() => {
      const details = { payer: 1 + random(ACCOUNTS), payee: 1 + random(ACCOUNTS), amount: 1 + random(20) };
      const transfer: Transfer = { id: history.transfers.length, ...details, outcome: 'failed' };
      history.transfers.push(transfer);
      return move(db, transfer).finally(() => pauseMs > 0 && sleep(random(pauseMs)));
    });
  }

  async function read(db: Database) {
    const [startedAt, from] = [performance.now(), Math.max(0, history.transfers.length - WINDOW)];
    const [row] = await lines(db, READ.replaceAll('$1', `${from}`));
    const fields = row!.split('|');
    const listed = fields[5] ? fields[5].split(' ').map(Number) : [];
    const [totals, earlier] = [fields.slice(0, 4).join('|'), Number(fields[4])];
    history.reads.push({ startedAt, endedAt: performance.now(), totals, from, earlier, listed });
  }

  const clients = databases.flatMap((db, index) => [
    repeat(() => read(db).then(() => sleep(pauseMs))),
    ...Array.from({ length: writersEach }, (_, writer) => write(db, index * writersEach + writer)),
  ]);
  async function stop() {
    running = false;
    await Promise.all(clients);
  }
  return {
    history,
    acknowledged: () => acknowledged,
    stop,
    /** Stops the clients, and completes the history with what the tables hold in the end. */
    async finish() {
      await stop();
      await read(databases[0]!);
      history.audit = (await lines(databases[0]!, 'SELECT transfer FROM audit')).map(Number);
      history.balances = (await lines(databases[0]!, 'SELECT balance FROM accounts ORDER BY id')).map(Number);
      return history;
    },
  };
}

export type Transfers = Awaited<ReturnType<typeof startTransfers>>;
