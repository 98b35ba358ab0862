import { ColonnadeError } from '@colonnade/protocol';
import { expect, test, vi } from 'vitest';
import { Compaction } from './compaction.ts';
import { Repair } from './copies/repair.ts';
import { GarbageCollection } from './garbage-collection.ts';
import { PartitionSchedule } from './partition-schedule.ts';
import { JobRunner } from './reshape/runner.ts';
import { TailFlush } from './tail-flush.ts';
import { startUpkeep } from './upkeep.ts';

test('loops that fail with one SQLSTATE are each reported, and once', async () => {
  const failing = [Compaction, Repair].map((Work) =>
    vi.spyOn(Work.prototype, 'run').mockRejectedValue(new ColonnadeError('XX000', Work.name)),
  );
  for (const Work of [TailFlush, JobRunner, PartitionSchedule, GarbageCollection])
    vi.spyOn(Work.prototype, 'run').mockResolvedValue(false);
  const reported: string[] = [];
  const stop = startUpkeep({ worker: {}, leader: {}, report: ({ message }) => reported.push(message) });
  await expect.poll(() => failing.every((run) => run.mock.calls.length > 1), { timeout: 20_000 }).toBe(true);
  await stop();
  expect(reported.sort()).toEqual(['Compaction', 'Repair']);
});
