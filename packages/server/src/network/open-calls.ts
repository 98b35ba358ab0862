import { backup, flight, node, query } from '@colonnade/protocol';
import { ServerInterceptingCall, type ServerInterceptor } from '@grpc/grpc-js';
import type { Drain, Party } from '../daemon/drain.ts';

const { run, write, readSegment } = node.WorkerService;

/** The calls that are work. Others last as long as their connection, or are simply made again elsewhere. */
const WORK: Record<Party, readonly { readonly path: string }[]> = {
  clients: [
    ...Object.values(flight.FlightServiceService),
    ...Object.values(backup.BackupsService),
    query.TablesService.read,
  ],
  nodes: [run, write, readSegment],
};

/** Has a drain wait until each call's stream has closed, and so its last reply has left this process. */
export function countingCalls(drain: Drain): ServerInterceptor {
  const counts = new Map<string, { open: number }>();
  for (const party of ['clients', 'nodes'] as const) {
    const count = { open: 0 };
    drain.waitWhile(party, () => count.open > 0);
    for (const { path } of WORK[party]) counts.set(path, count);
  }
  return ({ path }, call) => {
    const count = counts.get(path);
    if (!count) return new ServerInterceptingCall(call);
    return new ServerInterceptingCall(call, {
      start: (listen) =>
        listen({
          onReceiveMetadata(metadata, next) {
            count.open++;
            next(metadata);
          },
          // gRPC reports the end of every call this way, once.
          onCancel: () => void count.open--,
        }),
    });
  };
}
