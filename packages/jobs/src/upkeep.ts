import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { toColonnadeError } from '@colonnade/protocol';
import { Compaction } from './compaction.ts';
import { Repair } from './copies/repair.ts';
import { GarbageCollection } from './garbage-collection.ts';
import { Archiving } from './history/archiving.ts';
import { KeptMerging } from './history/kept-merging.ts';
import { PartitionSchedule } from './partition-schedule.ts';
import { Pins } from './pins.ts';
import { JobRunner } from './reshape/runner.ts';
import { TailFlush } from './tail-flush.ts';
import type { UpkeepContext, UpkeepOptions } from './upkeep-context.ts';

const FLUSH_INTERVAL_MS = 100;
const COMPACTION_INTERVAL_MS = 300;
const REPAIR_INTERVAL_MS = 250;
const PARTITION_INTERVAL_MS = 1000;
const HISTORY_INTERVAL_MS = 1000;
const COLLECTION_INTERVAL_MS = 1000;

/** Runs the leader's background work. Gives a function that stops it. */
export function startUpkeep({ report, ownPins, ...options }: UpkeepOptions): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const pins = new Pins(options.worker.peers, ownPins);
  /** Each loop has setbacks of its own. Work that gives true is run again at once. */
  const loop = <Work extends { run(): Promise<unknown> }>(make: (context: UpkeepContext) => Work, everyMs: number) => {
    const setBack = setbacksTo(report, signal);
    const work = make({ ...options, pins, signal, setBack });
    const repeat = async (): Promise<void> => {
      for (let more = false; await sleep(more ? 0 : everyMs, true, { signal }).catch(() => false); )
        more = (await work.run().catch(setBack)) === true;
    };
    loops.push(repeat());
    return work;
  };
  const loops: Promise<void>[] = [];
  loop((context) => new TailFlush(context), FLUSH_INTERVAL_MS);
  loop((context) => new Compaction(context), COMPACTION_INTERVAL_MS);
  const repair = loop((context) => new Repair(context), REPAIR_INTERVAL_MS);
  loop((context) => new JobRunner(context, repair), REPAIR_INTERVAL_MS);
  loop((context) => new PartitionSchedule(context), PARTITION_INTERVAL_MS);
  loop((context) => new Archiving(context), HISTORY_INTERVAL_MS);
  loop((context) => new KeptMerging(context), HISTORY_INTERVAL_MS);
  loop((context) => new GarbageCollection(context), COLLECTION_INTERVAL_MS);
  return async () => {
    controller.abort();
    await Promise.all(loops);
  };
}

/** A node that is down fails every round, and one line a minute says so well enough. */
function setbacksTo(report: UpkeepOptions['report'], signal: AbortSignal): UpkeepContext['setBack'] {
  const reportedAt = new Map<string, number>();
  return (thrown) => {
    const error = toColonnadeError(thrown);
    if (signal.aborted || error.code === '40001' || Date.now() - (reportedAt.get(error.code) ?? 0) < 60_000) return;
    reportedAt.set(error.code, Date.now());
    report(error);
  };
}
