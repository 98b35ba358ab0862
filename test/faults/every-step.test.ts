// A transaction, and then the compaction of what it wrote, meet a fault at each of their steps on disk in turn.
import { connect, type Database } from '@colonnade/client';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { type Cluster, startCluster } from '../support/cluster.ts';
import { eventually, kill } from '../support/nodes.ts';
import { lines, script } from '../support/sql.ts';
import { type Fault, faultyDisks } from './faulty-disk.ts';

const SETUP = `BEGIN; DROP TABLE IF EXISTS sharded, mirror;
  CREATE TABLE sharded (id int, n int, padding text) WITH (shard_key = 'id');
  CREATE TABLE mirror (id int, n int) WITH (shard = all);
  INSERT INTO sharded SELECT id, 1 FROM generate_series(1, 40) id;
  INSERT INTO mirror VALUES (1, 1), (2, 1), (3, 1); COMMIT`;
/** Its padding makes segments that are files, beside the small ones in SQLite. */
const CHANGES = `INSERT INTO sharded SELECT id, 1, repeat(md5(id::text), 400) FROM generate_series(41, 80) id;
  DELETE FROM sharded WHERE id <= 4;
  UPDATE mirror SET n = 10 WHERE id = 1;
  DELETE FROM mirror WHERE id = 2`;
const STATE = `SELECT count(*), sum(id), coalesce(sum(length(padding)), 0),
  (SELECT string_agg(id || '=' || n, ' ' ORDER BY id) FROM mirror) FROM sharded`;
const BEFORE = `40|${(40 * 41) / 2}|0|1=1 2=1 3=1`;
const AFTER = `76|${(80 * 81) / 2 - 10}|${40 * 32 * 400}|1=10 3=1`;
const SEGMENTS = 'SELECT count(*) FROM sys.segments';
/** One on each shard, and one of the mirror. */
const COMPACTED = '3';

const LOG = 'commit-log.sqlite-wal';
const SYNCS = ['sync *.partial', 'sync files', 'sync store.sqlite-wal', `sync ${LOG}`];
const STEPS: Record<Fault, string[]> = {
  'an error': [...SYNCS, 'write *.partial', 'rename *.arrow', 'write store.sqlite-wal', `write ${LOG}`],
  // What is not synced is lost, so a cut at any other step leaves the same disk as at the next sync.
  'a power cut': SYNCS,
};

let disks: ReturnType<typeof faultyDisks>;
let cluster: Cluster;
let db: Database;

beforeAll(async () => {
  disks = faultyDisks();
  for (const [name, value] of Object.entries(disks.env)) vi.stubEnv(name, value);
  // Rows in the log would take no step but the log's own.
  cluster = await startCluster({ nodes: 2, settings: ['inline_limit=0'] });
  db = await connect(cluster.url);
});
afterAll(async () => {
  await db?.close();
  await cluster?.stop();
  disks?.remove();
});

async function inSession(sql: string) {
  const session = await db.session();
  try {
    await script(session, sql);
  } finally {
    await session.close();
  }
}

/** The states that the tables may be in, given what the client was told. */
async function change() {
  const session = await db.session();
  try {
    await script(session, `BEGIN; ${CHANGES}`);
    await session.execute('COMMIT');
    return [AFTER];
  } catch (error) {
    expect(error.code, error.message).toMatch(/^(08...|53000|53100|58030)$/);
    return error.code === '08007' ? [BEFORE, AFTER] : [BEFORE];
  } finally {
    await session.close();
  }
}

async function restart(pid: number) {
  await kill(pid).catch((error) => expect(error.code).toBe('ESRCH'));
  await cluster.up();
}

const isCompacted = async () => (await lines(db, SEGMENTS))[0] === COMPACTED;

/** Gives false if the work was done before the nth such step. */
async function survive(fault: Fault, position: number, step: string, nth: number, isDone = isCompacted) {
  const { dir, pid } = cluster.nodes[position];
  await eventually(() => inSession(SETUP));
  disks.arm(fault, step.replace(' ', ` ${dir}*/`), nth);
  const allowed = await change();
  await eventually(async () => expect(disks.fired() || (await isDone())).toBe(true));
  disks.disarm();
  const fired = disks.fired();
  if (fired && fault === 'a power cut') await restart(pid);
  const [state] = await eventually(() => lines(db, STATE));
  expect(allowed, `step ${nth}`).toContain(state);
  return fired;
}

describe.each([
  ['an error', 'leader', 0],
  ['an error', 'follower', 1],
  ['a power cut', 'leader', 0],
  ['a power cut', 'follower', 1],
] as const)('%s on the %s loses nothing acknowledged and shows nothing half done', (fault, _, position) => {
  test.each(STEPS[fault])('at every %s', async (step) => {
    let faults = 0;
    while (await survive(fault, position, step, faults + 1)) faults++;
    // One in the transaction, and one in the compaction.
    expect(faults).toBeGreaterThanOrEqual(2);
  });

  test('when a dead segment is removed', async () => {
    expect(await survive(fault, position, 'unlink *.arrow', 1, async () => false)).toBe(true);
  });
});
