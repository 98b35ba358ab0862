import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from '@colonnade/executor';
import type { Keeper } from '@colonnade/log';
import { type ColonnadeError, type node, toColonnadeError } from '@colonnade/protocol';
import type { Transactions } from '@colonnade/transaction';
import { Compaction } from './compaction.ts';
import { Sweep } from './sweep.ts';

const COMPACTION_INTERVAL_MS = 300;
const SWEEP_INTERVAL_MS = 1000;

export interface UpkeepOptions {
  readonly keeper: Keeper;
  readonly transactions: Transactions;
  readonly worker: Worker;
  readonly ownPins: () => node.Pins;
  readonly report: (error: ColonnadeError) => void;
}

export interface UpkeepContext extends Omit<UpkeepOptions, 'report'> {
  readonly signal: AbortSignal;
  /** Takes a failure that the work can go on without. It will be tried again. */
  readonly setBack: (error: unknown) => void;
}

/** Runs the keeper's background work. Gives a function that stops it. */
export function startUpkeep({ report, ...options }: UpkeepOptions): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const reportedAt = new Map<string, number>();
  const setBack = (thrown: unknown): void => {
    const error = toColonnadeError(thrown);
    // A node that is down fails every round, and one line a minute says so well enough.
    if (signal.aborted || error.code === '40001' || Date.now() - (reportedAt.get(error.code) ?? 0) < 60_000) return;
    reportedAt.set(error.code, Date.now());
    report(error);
  };
  const repeat = async (job: { run(): Promise<void> }, intervalMs: number): Promise<void> => {
    while (await sleep(intervalMs, true, { signal }).catch(() => false)) await job.run().catch(setBack);
  };
  const context = { ...options, signal, setBack };
  const loops = [
    repeat(new Compaction(context), COMPACTION_INTERVAL_MS),
    repeat(new Sweep(context), SWEEP_INTERVAL_MS),
  ];
  return async () => {
    controller.abort();
    await Promise.all(loops);
  };
}
