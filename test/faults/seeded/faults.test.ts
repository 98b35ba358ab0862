import { describe, expect, test } from 'vitest';
import { etcdInstalled } from '../../support/etcd.ts';
import { canMakeHosts } from '../../support/hosts.ts';
import { violations } from '../../support/transfer-history.ts';
import { leaderViolations } from './leader-history.ts';
import { type Observations, runFaults } from './run.ts';

const asked = process.env.COLONNADE_FAULTS;
const { count, seed } = asked ? JSON.parse(asked) : { count: 5, seed: 1 };

/** A client may be told of a lost connection, the want of a second disk, and a node that is stopping or removed. */
const EXPECTED = /^(08\d{3}|53000|57P0[13])$/;

/** And of what its call met on a disk. */
const TOLD = { flip: ['XX001'], damage: ['XX001', '58P01'], snapshot: ['58P01'], full: ['53100'] };

function surprises({ history, rounds }: Observations) {
  const met = (at: number) =>
    rounds.flatMap(({ kinds, startedAt, endedAt }) => (at >= startedAt && at <= endedAt ? kinds : []));
  return history.errors.filter(
    ({ code, at }) => !EXPECTED.test(code) && !met(at).some((kind) => TOLD[kind]?.includes(code)),
  );
}

function summary({ history: { transfers, reads }, leaders }: Observations) {
  const [acknowledged, unknown] = ['acknowledged', 'unknown'].map(
    (kind) => transfers.filter(({ outcome }) => outcome === kind).length,
  );
  const epochs = new Set(leaders.map(({ epoch }) => epoch)).size;
  return `${acknowledged} transfers, ${unknown} more in doubt, ${reads.length} reads, ${epochs} epochs`;
}

describe.skipIf(!canMakeHosts)(`${count} faults from seed ${seed}`, () => {
  const run = (log: 'etcd' | 'embedded') => async () => {
    const observations = await runFaults(log, count, seed, asked !== undefined);
    if (asked) console.log(summary(observations));
    expect([...violations(observations.history), ...leaderViolations(observations.leaders)].slice(0, 20)).toEqual([]);
    expect(surprises(observations).slice(0, 20)).toEqual([]);
    expect(observations.leaders).not.toEqual([]);
  };
  const timeout = 300_000 + count * 30_000;
  test.skipIf(!etcdInstalled)('do no harm with the log on etcd', { timeout }, run('etcd'));
  test('do no harm with the embedded log', { timeout }, run('embedded'));
});
