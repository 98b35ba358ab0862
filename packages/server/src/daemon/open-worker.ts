import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { keptForCache, type Peers, Worker } from '@colonnade/executor';
import { Kernel } from '@colonnade/kernel';
import { Sources } from '@colonnade/sources';
import { SegmentStore } from '@colonnade/storage';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { type LinkGuard, LinkPort } from '../network/link-port.ts';
import type { Closers } from './closers.ts';

export async function openWorker(
  directory: NodeDirectory,
  peers: Peers,
  guard: LinkGuard,
  closers: Closers,
): Promise<{ worker: Worker; linkPort: LinkPort }> {
  const { secret } = directory;
  const {
    threads,
    memory,
    query_memory,
    queue_timeout,
    spill_limit: spillLimit,
    disk_reserve: diskReserve,
    inline_limit: inlineLimit,
    file_roots: roots,
    file_cache: cacheBytes,
    cloud_credentials: cloudCredentials,
  } = directory.settings();
  const spillDirectory = directory.file('spill');
  rmSync(spillDirectory, { recursive: true, force: true });
  mkdirSync(spillDirectory);
  const fileDirectory = join(realpathSync(spillDirectory), 'files');
  const store = directory.identity.role === 'coordinator' ? undefined : SegmentStore.open(directory.file('segments'));
  closers.add(() => store?.close());
  const linkPort = new LinkPort({ node: peers.self, spillDirectory, spillLimit, diskReserve }, guard);
  closers.add(() => linkPort.close());
  const kernel = await Kernel.open({
    threads,
    memoryLimit: memory - (store ? keptForCache({ memory, queryMemory: query_memory }) : 0),
    queryMemory: query_memory,
    spillDirectory: join(spillDirectory, 'kernel'),
    spillLimit,
    fileDirectory,
  });
  closers.add(() => kernel.close());
  const sources = new Sources(kernel, (sealed) => secret.unseal(sealed), {
    roots,
    cloudCredentials,
    directory: fileDirectory,
    cacheBytes,
    spillBytes: spillLimit,
    hasRoom: (bytes) => worker.hasRoom(bytes),
  });
  closers.add(() => sources.close());
  const limits = {
    memory,
    queryMemory: query_memory,
    queueTimeoutMs: queue_timeout,
    spillDirectory,
    spillLimit,
    diskReserve,
    inlineLimit,
  };
  const worker: Worker = new Worker(peers, kernel, store, limits, sources, linkPort.links);
  return { worker, linkPort };
}
