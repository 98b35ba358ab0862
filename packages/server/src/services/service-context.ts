import type { Peers } from '@colonnade/executor';
import type { CommitLog } from '@colonnade/log';
import type { Handlers, IncomingCall } from '@colonnade/protocol';
import type { Counters, Transactions } from '@colonnade/transaction';
import type { Server } from '@grpc/grpc-js';
import type { Identity } from '../directory/node-directory.ts';
import type { Connections } from '../network/connections.ts';
import type { Logins } from '../security/logins.ts';

/** What every gRPC service of the daemon is built from. */
export interface ServiceContext {
  readonly server: Server;
  readonly handlers: Handlers;
  readonly logins: Logins;
  readonly connections: Connections;
  readonly identity: Identity;
  readonly log: CommitLog;
  readonly transactions: Transactions;
  readonly counters: Counters;
  readonly peers: Peers;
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
