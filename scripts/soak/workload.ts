// Work that leaves the tables the size that they were, and checks what it is told.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { connect, type Database } from '@colonnade/client';
import pg from 'pg';
import { COMMAND } from '../local-cluster.ts';

const ACCOUNTS = 1000;
const BATCHES = 10;
const BATCH_ROWS = 20_000;
const EVENTS_KEPT = 300;

export interface Activity {
  readonly name: string;
  readonly everyMs: number;
  run(turn: number): Promise<unknown>;
}

export async function prepare(db: Database): Promise<void> {
  for (const sql of [
    // So that the disk is flat from early on.
    "ALTER DATABASE main SET history = '30s'",
    'CREATE TABLE accounts (id int PRIMARY KEY, balance bigint NOT NULL)',
    `INSERT INTO accounts SELECT g, 100 FROM generate_series(1, ${ACCOUNTS}) g`,
    'CREATE TABLE regions (id int, name text) WITH (shard = all)',
    "INSERT INTO regions SELECT g, 'region ' || g FROM generate_series(0, 19) g",
    "CREATE TABLE sales (batch int, account int, region int, note text) WITH (shard_key = 'note')",
    `INSERT INTO sales SELECT b, 1 + g % ${ACCOUNTS}, g % 20, 'sale ' || g
       FROM generate_series(0, ${BATCHES - 1}) b, generate_series(0, ${BATCH_ROWS - 1}) g`,
    'CREATE TABLE events (id int PRIMARY KEY, at timestamptz DEFAULT now())',
  ])
    await db.execute(sql);
}

export function activities(db: Database, url: string, scratch: string): Activity[] {
  const every = (everyMs: number, name: string, run: Activity['run']): Activity => ({ name, everyMs, run });
  const expectValue = async (sql: string, expected: number, on = db): Promise<void> =>
    assert.equal(Number((await on.query(sql)).getChildAt(0)?.get(0)), expected, sql);
  return [
    every(200, 'inserts', (turn) => db.execute('INSERT INTO events (id) VALUES ($1)', [turn])),
    every(5000, 'deletes', () =>
      db.execute(`DELETE FROM events WHERE id < (SELECT max(id) FROM events) - ${EVENTS_KEPT}`),
    ),
    every(400, 'transfers', () => transfer(db)),
    every(10_000, 'loads', (turn) => load(url, join(scratch, 'sales.csv'), turn % BATCHES)),
    every(200, 'lookups', () => expectValue(`SELECT count(*) FROM accounts WHERE id = ${1 + randomInt(ACCOUNTS)}`, 1)),
    every(1000, 'star joins', (turn) =>
      expectValue(
        `SELECT count(*) FROM sales s JOIN regions r ON s.region = r.id WHERE r.name = 'region ${turn % 20}'`,
        (BATCHES * BATCH_ROWS) / 20,
      ),
    ),
    every(2000, 'joins that move rows', () =>
      expectValue('SELECT count(DISTINCT a.id) FROM sales s JOIN accounts a ON s.account = a.id', ACCOUNTS),
    ),
    every(2000, 'abandoned results', async () => {
      for await (const _ of db.stream('SELECT * FROM sales')) break;
    }),
    every(2000, 'errors', () => assert.rejects(db.query('SELECT 1 / (region - 7) FROM sales'), { code: '22012' })),
    every(2000, 'SDK connections', async () => {
      const other = await connect(url);
      await expectValue('SELECT sum(balance) FROM accounts', 100 * ACCOUNTS, other).finally(() => other.close());
    }),
    every(2000, 'PostgreSQL connections', () => useTemporaryTable(url)),
  ];
}

function transfer(db: Database): Promise<void> {
  return db.transaction(async (tx) => {
    for (const amount of [-5, 5])
      await tx.execute('UPDATE accounts SET balance = balance + $1 WHERE id = $2', [amount, 1 + randomInt(ACCOUNTS)]);
  });
}

async function load(url: string, file: string, batch: number): Promise<void> {
  const rows = Array.from({ length: BATCH_ROWS }, (_, n) => `${batch},${1 + (n % ACCOUNTS)},${n % 20},sale ${n}\n`);
  writeFileSync(file, `batch,account,region,note\n${rows.join('')}`);
  const words = [COMMAND, 'load', 'sales', file, '--replace-where', `batch = ${batch}`];
  await promisify(execFile)(process.execPath, words, { env: { ...process.env, COLONNADE_URL: url } });
}

async function useTemporaryTable(url: string): Promise<void> {
  const client = new pg.Client(url.replace('colonnade:', 'postgres:'));
  await client.connect();
  try {
    await client.query('CREATE TEMPORARY TABLE richest AS SELECT * FROM accounts ORDER BY balance DESC, id LIMIT 10');
    assert.equal((await client.query('SELECT * FROM richest WHERE id > $1', [0])).rowCount, 10);
  } finally {
    await client.end();
  }
}
