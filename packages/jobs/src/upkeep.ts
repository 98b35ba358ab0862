import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@colonnade/executor';
import type { Leader } from '@colonnade/log';
import { type ColonnadeError, type node, toColonnadeError } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import { Compaction } from './compaction.ts';
import { Repair } from './copies/repair.ts';
import { GarbageCollection } from './garbage-collection.ts';
import { PartitionSchedule } from './partition-schedule.ts';
import { Pins } from './pins.ts';
import { JobRunner } from './reshape/runner.ts';

const COMPACTION_INTERVAL_MS = 300;
const REPAIR_INTERVAL_MS = 250;
const PARTITION_INTERVAL_MS = 1000;
const COLLECTION_INTERVAL_MS = 1000;

export interface UpkeepOptions {
  readonly leader: Leader;
  readonly transactions: Transactions;
  readonly worker: Worker;
  readonly ownPins: () => node.Pins;
  readonly report: (error: ColonnadeError) => void;
}

export interface UpkeepContext extends Omit<UpkeepOptions, 'report' | 'ownPins'> {
  readonly pins: Pins;
  readonly signal: AbortSignal;
  /** Takes a failure that the work can go on without. It will be tried again. */
  readonly setBack: (error: unknown) => void;
}

/** Runs the leader's background work. Gives a function that stops it. */
export function startUpkeep({ report, ownPins, ...options }: UpkeepOptions): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const reportedAt = new Map<string, number>();
  const setBack = (thrown: unknown): void => {
    const error = toColonnadeError(thrown);
    // A node that is down fails every round, and one line a minute says so well enough.
    if (signal.aborted || error.code === '40001' || Date.now() - (reportedAt.get(error.code) ?? 0) < 60_000) return;
    reportedAt.set(error.code, Date.now());
    report(error);
  };
  /** Work that gives true is run again at once. */
  const repeat = async (work: { run(): Promise<unknown> }, intervalMs: number): Promise<void> => {
    for (let more = false; await sleep(more ? 0 : intervalMs, true, { signal }).catch(() => false); )
      more = (await work.run().catch(setBack)) === true;
  };
  const context = { ...options, pins: new Pins(options.worker.peers, ownPins), signal, setBack };
  const repair = new Repair(context);
  const loops = [
    repeat(new Compaction(context), COMPACTION_INTERVAL_MS),
    repeat(repair, REPAIR_INTERVAL_MS),
    repeat(new JobRunner(context, repair), REPAIR_INTERVAL_MS),
    repeat(new PartitionSchedule(context), PARTITION_INTERVAL_MS),
    repeat(new GarbageCollection(context), COLLECTION_INTERVAL_MS),
  ];
  return async () => {
    controller.abort();
    await Promise.all(loops);
  };
}
