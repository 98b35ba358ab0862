import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Peers, Worker } from '@colonnade/executor';
import { Kernel } from '@colonnade/kernel';
import { SegmentStore } from '@colonnade/storage';
import type { NodeDirectory } from '../directory/node-directory.ts';
import type { Closers } from './closers.ts';

export async function openWorker(directory: NodeDirectory, peers: Peers, closers: Closers): Promise<Worker> {
  const {
    threads,
    memory,
    query_memory,
    queue_timeout,
    spill_limit: spillLimit,
    disk_reserve: diskReserve,
    inline_limit: inlineLimit,
  } = directory.settings();
  const spillDirectory = directory.file('spill');
  rmSync(spillDirectory, { recursive: true, force: true });
  mkdirSync(spillDirectory);
  const store = directory.identity.role === 'coordinator' ? undefined : SegmentStore.open(directory.file('segments'));
  closers.add(() => store?.close());
  const kernel = await Kernel.open({
    threads,
    memoryLimit: memory,
    queryMemory: query_memory,
    spillDirectory: join(spillDirectory, 'kernel'),
    spillLimit,
  });
  closers.add(() => kernel.close());
  return new Worker(peers, kernel, store, {
    memory,
    queryMemory: query_memory,
    queueTimeoutMs: queue_timeout,
    spillDirectory,
    spillLimit,
    diskReserve,
    inlineLimit,
  });
}
