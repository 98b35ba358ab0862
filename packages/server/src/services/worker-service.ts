import { join } from 'node:path';
import { answerQueries, type Worker } from '@colonnade/executor';
import { type node, WORKER_SERVICE } from '@colonnade/protocol';
import { damagedCopiesOf } from '@colonnade/storage';
import type { OpenLog } from '../daemon/open-log.ts';
import { erasedScrubber } from '../daemon/scrub-erased.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { processorSeconds } from '../metrics/node-figures.ts';
import { AdmittedQueries } from './admitted-queries.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

/** About what one large write takes. */
const WANTED_ROOM = 32 * 2 ** 20;

export function serveWorker(context: ServiceContext, worker: Worker, opened: OpenLog, directory: NodeDirectory): void {
  const { server, handlers, drain, log } = context;
  const admitted = new AdmittedQueries(context);
  const scrubErased = erasedScrubber(opened, () => worker.segments.scrub());
  const collect = ({ removes }: node.CollectGarbageRequest, signal: AbortSignal): Promise<node.CollectGarbageReply> =>
    worker.segments.collector.run(
      () => log.head(signal),
      () => removes && (opened.embedded?.agrees ?? opened.backEnd.home.kind !== 'embedded'),
      scrubErased,
    );
  const condition = async ({ scrub }: node.ConditionRequest, signal: AbortSignal): Promise<node.NodeCondition> => {
    const mendedLog = scrub ? await opened.file?.scrub() : undefined;
    const { missing } = await collect({ removes: false }, signal);
    const failure = opened.embedded?.failure;
    const databases = [directory.file('log'), join(directory.file('segments'), 'store.sqlite')];
    return {
      full: !worker.hasRoom(WANTED_ROOM),
      missing,
      damaged: worker.segments.damaged,
      mendedLog,
      logFault: failure && { problem: failure.message, remedy: failure.hint ?? '' },
      damagedFiles: databases.flatMap(damagedCopiesOf),
    };
  };
  const run: Worker['run'] = (order, signal) => admitted.run(worker, order, signal);
  server.addService(WORKER_SERVICE, {
    ping: handlers.unary(
      forNodes(context, async () => {
        drain.closedTo('nodes').throwIfAborted();
        return {};
      }),
    ),
    condition: handlers.unary(forNodes(context, condition)),
    load: handlers.unary(forNodes(context, async () => loadOf(worker))),
    run: handlers.duplex(forNodes(context, (orders, signal) => answerQueries(run, admitted.whileAny(orders), signal))),
    write: handlers.stream(
      forNodes(context, (request, signal) => {
        admitted.admitRows();
        return worker.writePiped(request, signal);
      }),
    ),
    readSegment: handlers.stream(forNodes(context, worker.readSegment.bind(worker))),
    copySegment: handlers.unary(forNodes(context, worker.copySegment.bind(worker))),
    verify: handlers.unary(forNodes(context, worker.verify.bind(worker))),
    collectGarbage: handlers.unary(forNodes(context, collect)),
  } satisfies node.WorkerServer);
}

function loadOf(worker: Worker): node.NodeLoad {
  const { admitted, waiting, bytes } = worker.usage();
  const memoryBytes = process.memoryUsage.rss();
  return { cpuSeconds: processorSeconds(), memoryBytes, queries: admitted + waiting, sentBytes: bytes };
}
