import { describe, expect, test } from 'vitest';
import { etcdInstalled } from '../../support/etcd.ts';
import { canMakeHosts } from '../../support/hosts.ts';
import { violations } from '../../support/transfer-history.ts';
import { leaderViolations } from './leader-history.ts';
import type { Mode } from './machines.ts';
import { type Observations, runFaults } from './run.ts';

const asked = process.env.COLONNADE_FAULTS;
const { count, seed, losses } = asked ? JSON.parse(asked) : { count: 5, seed: 1 };

/** A client may be told of a lost connection, the want of a second disk, and a node that is stopping or removed. */
const EXPECTED = /^(08\d{3}|53000|57P0[13])$/;

/** And of what its call met on a disk. */
const TOLD = { flip: ['XX001'], damage: ['XX001', '58P01'], snapshot: ['58P01'], full: ['53100'] };

function surprises({ history, rounds }: Observations) {
  // A round ends once some calls succeed. Others that began in it may still be on their way.
  const met = (from: number, to: number) =>
    rounds.flatMap(({ kinds, startedAt, endedAt }) => (to >= startedAt && from <= endedAt ? kinds : []));
  return history.errors.filter(
    ({ code, startedAt, at }) => !EXPECTED.test(code) && !met(startedAt, at).some((kind) => TOLD[kind]?.includes(code)),
  );
}

function summary({ history: { transfers, reads }, leaders, rounds }: Observations) {
  const [acknowledged, unknown] = ['acknowledged', 'unknown'].map(
    (kind) => transfers.filter(({ outcome }) => outcome === kind).length,
  );
  const epochs = new Set(leaders.map(({ epoch }) => epoch)).size;
  const losses = rounds.flatMap(({ resumedMs }) => resumedMs ?? []);
  const resumed = Object.keys(losses[0] ?? {}).map((what) => {
    const pauses = losses.map((loss) => loss[what]!).sort((a, b) => a - b);
    const [median, most] = [pauses[pauses.length >> 1]!, pauses.at(-1)!].map((ms) => (ms / 1000).toFixed(1));
    return `After ${pauses.length} losses of a machine, ${what} took ${median} s (median), and ${most} s at most`;
  });
  const counts = `${acknowledged} transfers, ${unknown} more in doubt, ${reads.length} reads, ${epochs} epochs`;
  return [counts, ...resumed].join('\n');
}

describe.skipIf(!canMakeHosts)(`${count} faults from seed ${seed}`, () => {
  const run = (mode: Mode) => async () => {
    const observations = await runFaults(mode, count, seed, asked !== undefined, losses);
    if (asked) console.log(summary(observations));
    expect([...violations(observations.history), ...leaderViolations(observations.leaders)].slice(0, 20)).toEqual([]);
    expect(surprises(observations).slice(0, 20)).toEqual([]);
    expect(observations.leaders).not.toEqual([]);
  };
  const timeout = 300_000 + count * 30_000;
  test.skipIf(!etcdInstalled)('do no harm with the log on etcd', { timeout }, run('etcd'));
  // test/log/own-etcd.test.ts is the short run of this mode.
  test.runIf(asked)('do no harm with failover', { timeout }, run('failover'));
  test('do no harm with the embedded log', { timeout }, run('embedded'));
});
