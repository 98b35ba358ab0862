import { expect, test } from 'vitest';
import { runsLong } from '../support/depth.ts';
import { runSimulation } from './run.js';

/** A simulation only computes, so its time depends on what else the machine runs. */
const PATIENCE = { timeout: 300_000 };

test('no simulated fault loses a commit or a segment, and a seed replays exactly', PATIENCE, async () => {
  const faults = runsLong ? 1000 : 200;
  const [first, again] = await Promise.all([1, 1].map((seed) => runSimulation({ faults, seed })));
  expect(first.failure).toBeUndefined();
  expect(again).toEqual(first);
});

const WITHOUT = {
  'checksums in the log': [['read-log.ts', 'checksum === expected', 'true']],
  'the mark beside the log': [['log-file.ts', 'this.#markFile.read()', 'undefined']],
  'comparing logs at a start': [
    ['resume.ts', 'if (!remembered || isMoving(membership, self)) return false;', 'return true;'],
  ],
  incarnations: [
    ['incarnations.ts', 'return known !== undefined &&', 'return false &&'],
    ['check-others.ts', 'answers && other.name === name', 'false'],
  ],
  'a second try at a disk that was full': [
    ['two-disks.ts', 'if (this.#termSpent)', 'if (this.failure) throw this.failure;\nif (this.#termSpent)'],
  ],
  'the horizon in garbage collection': [['collector.ts', 'writerStartedAt(id) >= state.horizon', 'false']],
  'history in garbage collection': [
    ['collector.ts', 'heldSegments(state)', 'heldSegments({ ...state, history: undefined })'],
  ],
  'the salvage of a damaged store': [
    ['blobs.ts', 'if (!isDamagedDatabase(error)) throw storeError', 'throw storeError'],
  ],
};

test.runIf(process.env.MUTANTS).for(Object.entries(WITHOUT))('it fails without %s', PATIENCE, async ([, edits]) => {
  const { failure } = await runSimulation({ faults: 5000, seed: 1, edits });
  expect(failure?.stack).toMatch(/^(Violation|Error): .*(segment|never came about|did not start)/);
});
