import { join } from 'node:path';
import { answerDeliveries, answerHolds, answerTasks, type Worker } from '@colonnade/executor';
import { type node, WORKER_SERVICE } from '@colonnade/protocol';
import { damagedCopiesOf } from '@colonnade/storage';
import type { OpenLog } from '../daemon/open-log.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { Guests } from './guests.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

/** About what one large write takes. */
const WANTED_ROOM = 32 * 2 ** 20;

export function serveWorker(context: ServiceContext, worker: Worker, opened: OpenLog, directory: NodeDirectory): void {
  const { server, handlers, drain, log } = context;
  const guests = new Guests(context);
  const sweep = ({ removes }: node.SweepRequest, signal: AbortSignal): Promise<node.SweepReply> =>
    worker.segments.collector.run(
      () => log.head(signal),
      () => removes && (opened.embedded?.agrees ?? true),
    );
  const condition = async ({ scrub }: node.ConditionRequest, signal: AbortSignal): Promise<node.NodeCondition> => {
    const mendedLog = scrub ? await opened.file?.scrub() : undefined;
    const { missing } = await sweep({ removes: false }, signal);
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
  const hosting: Pick<Worker, 'hold' | 'run'> = {
    hold: (admission, signal) => guests.host(admission, worker.hold(admission, signal)),
    run: (task, signal) => guests.run(task, worker.run(task, signal)),
  };
  server.addService(WORKER_SERVICE, {
    ping: handlers.unary(
      forNodes(context, async () => {
        drain.closedTo('nodes').throwIfAborted();
        return {};
      }),
    ),
    condition: handlers.unary(forNodes(context, condition)),
    hold: handlers.duplex(forNodes(context, (line, signal) => answerHolds(hosting, guests.whileAny(line), signal))),
    run: handlers.duplex(forNodes(context, (line, signal) => answerTasks(hosting, guests.whileAny(line), signal))),
    receive: handlers.duplex(
      forNodes(context, (line, signal) => answerDeliveries(worker, guests.whileAny(line), signal)),
    ),
    write: handlers.duplex(
      forNodes(context, (requests, signal) => {
        guests.admitRows();
        return worker.write(requests, signal);
      }),
    ),
    readSegment: handlers.stream(forNodes(context, worker.readSegment.bind(worker))),
    copySegment: handlers.unary(forNodes(context, worker.copySegment.bind(worker))),
    verify: handlers.unary(forNodes(context, worker.verify.bind(worker))),
    sweep: handlers.unary(forNodes(context, sweep)),
  } satisfies node.WorkerServer);
}
