// A checker that cannot fail proves nothing.
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { connect } from '@colonnade/client';
import { expect, onTestFinished, test } from 'vitest';
import { COMMAND, startCluster } from '../../support/cluster.ts';
import { eventually } from '../../support/nodes.ts';
import { ACCOUNTS, type History, OPENING, TOTALS, violations } from '../../support/transfer-history.ts';
import { startTransfers } from '../../support/transfers.ts';
import { leaderViolations } from './leader-history.ts';
import { folderInProject } from './run.ts';

const kinds = (found: string[]) => [...new Set(found.map((violation) => violation.split(':')[0]))];

/** A copy of the built command with some pieces of its code changed. */
function patchedCommand(changes: Record<string, string>) {
  const folder = folderInProject();
  cpSync(dirname(COMMAND), folder, { recursive: true, filter: (path) => !path.endsWith('.map') });
  for (const [rule, replacement] of Object.entries(changes)) {
    const having = readdirSync(folder)
      .map((name) => join(folder, name))
      .filter((path) => path.endsWith('.js') && readFileSync(path, 'utf8').includes(rule));
    expect(having).toHaveLength(1);
    writeFileSync(having[0]!, readFileSync(having[0]!, 'utf8').replace(rule, replacement));
  }
  return join(folder, 'colonnade.js');
}

test('the checker fails a build in which the first committer does not win', async () => {
  // The commit looks for a concurrent change of a row, and so does the row's lock.
  const command = patchedCommand({ 'intersects(ids, theirs)': 'false', 'verdict.stale === true': 'false' });
  const cluster = await startCluster({ nodes: 1, command });
  onTestFinished(cluster.stop);
  const db = await connect(cluster.url);
  const transfers = await startTransfers({ databases: [db], writersEach: 8, seed: 1 });
  onTestFinished(async () => void (await Promise.all([transfers.stop(), db.close()])));
  await eventually(() => expect(transfers.history.reads.some(({ totals }) => totals !== TOTALS)).toBe(true));
  expect(kinds(violations(await transfers.finish()))).toEqual(['wrong balances', 'torn read']);
});

/** Two transfers that move nothing, of which the second fails, and then a read. */
function goodHistory(): History {
  const nothing = { payer: 1, payee: 1, amount: 1, committingAt: 1 };
  return {
    transfers: [
      { id: 0, ...nothing, outcome: 'acknowledged', endedAt: 2 },
      { id: 1, ...nothing, outcome: 'failed' },
    ],
    reads: [{ startedAt: 3, endedAt: 4, totals: TOTALS, from: 0, earlier: 0, listed: [0] }],
    errors: [],
    audit: [0],
    balances: Array(ACCOUNTS).fill(OPENING),
  };
}

test.each<[string[], Partial<History>, object?]>([
  [[], {}],
  [['lost write', 'dirty read'], { audit: [] }],
  [['doubled write'], { audit: [0, 0] }],
  [['failed write that appeared'], { audit: [0, 1] }],
  [['stale read'], {}, { listed: [] }],
  [['stale read'], {}, { from: 1, listed: [] }],
  [['dirty read'], {}, { listed: [0, 1] }],
  [['dirty read'], {}, { from: 2, earlier: 2, listed: [] }],
])('the checker finds %j in a history changed by %j %j', (expected, change, read) => {
  const history = { ...goodHistory(), ...change };
  Object.assign(history.reads[0]!, read);
  expect(kinds(violations(history))).toEqual(expected);
});

test.each([
  [[], { name: 'a', epoch: 1, head: 5, askedAt: 1.5 }],
  [['two leaders', 'stale head'], { name: 'a', epoch: 1, head: 5, askedAt: 3 }],
  [['two leaders'], { name: 'a', epoch: 2, head: 6, askedAt: 3 }],
])('the checker finds %j when a leader also answers %j', (expected, answer) => {
  const successor = { name: 'b', epoch: 2, head: 6, askedAt: 1, answeredAt: 2 };
  expect(kinds(leaderViolations([successor, { ...answer, answeredAt: 4 }]))).toEqual(expected);
});
