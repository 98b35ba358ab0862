import type { Peers } from '@colonnade/executor';
import type { CommitLog } from '@colonnade/log';
import type { Handlers, IncomingCall } from '@colonnade/protocol';
import type { Counters, Transactions } from '@colonnade/transaction';
import type { Server } from '@grpc/grpc-js';
import type { ActivityLog } from '../daemon/activity-log.ts';
import type { Drain } from '../daemon/drain.ts';
import type { OpenLog } from '../daemon/open-log.ts';
import type { Identity, NodeDirectory } from '../directory/node-directory.ts';
import type { Connections } from '../network/connections.ts';
import type { Logins } from '../security/logins.ts';
import type { NodeCertificates } from '../security/node-certificates.ts';

/** What every gRPC service of the daemon is built from. */
export interface ServiceContext {
  readonly server: Server;
  readonly handlers: Handlers;
  readonly logins: Logins;
  readonly connections: Connections;
  readonly identity: Pick<Identity, 'name' | 'role' | 'cluster'>;
  /** It has the cluster's keys, which change. */
  readonly directory: NodeDirectory;
  readonly opened: OpenLog;
  readonly log: CommitLog;
  readonly transactions: Transactions;
  readonly counters: Counters;
  readonly peers: Peers;
  readonly drain: Drain;
  readonly activity: ActivityLog;
  readonly certificates: NodeCertificates;
}

/** Makes a handler one that only nodes may call. */
export function forNodes<Request, Reply>(
  { logins }: ServiceContext,
  handle: (request: Request, signal: AbortSignal) => Reply,
): (request: Request, call: IncomingCall) => Reply {
  return (request, call) => {
    logins.requireNode(call);
    return handle(request, call.signal);
  };
}
