import { put } from '@colonnade/catalog';
import { type EmbeddedLog, serveLog } from '@colonnade/log';
import { ColonnadeError, type IncomingCall, node } from '@colonnade/protocol';
import { GENERATION_HEADER } from '../daemon/back-end.ts';
import type { OpenLog } from '../daemon/open-log.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { admitStarted } from './admission.ts';
import { type JoiningNode, joiningNode } from './membership.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

/** `settle` brings this node's keys and its home of the log up to date. */
export function serveLogCalls(
  context: ServiceContext,
  opened: OpenLog,
  directory: NodeDirectory,
  settle: () => Promise<void>,
): void {
  const { server, handlers } = context;
  const { self, leadership, book, backEnd } = opened;
  const service = serveLog(self, leadership, book, () => backEnd.parts.seen);
  let committing = 0;
  context.drain.waitWhile('nodes', () => committing > 0);
  const commit = (proposals: node.Proposals): Promise<node.Verdicts> => {
    committing++;
    return service.commit(proposals).finally(() => committing--);
  };
  server.addService(node.LeaderService, {
    locate: handlers.unary(forNodes(context, (caller: node.NodeAddress) => service.locate(caller))),
    follow: handlers.duplex(forNodes(context, service.follow)),
    commit: handlers.duplex(forNodes(context, answeringEach(commit))),
    describe: handlers.unary(forNodes(context, () => service.describe())),
    announce: handlers.unary(forNodes(context, (started: node.Member) => admitStarted(context.peers, opened, started))),
    join: handlers.unary(async (request: node.JoinRequest) => {
      const { name, id } = await join(context, request);
      await settle();
      const { otherAuthority: other, ...keys } = directory.identity;
      const others = { otherCaCertificate: other?.caCertificate, otherCaKey: other?.caKey };
      return { ...keys, ...others, name, id, contact: self, home: JSON.stringify(backEnd.home) };
    }),
  } satisfies node.LeaderServer);
  if (directory.identity.role !== 'coordinator') serveFollower(context, opened);
}

function serveFollower(context: ServiceContext, opened: OpenLog): void {
  const { server, handlers, logins } = context;
  const onCopy =
    <Request, Reply>(handle: (copy: EmbeddedLog, request: Request) => Reply) =>
    (request: Request, call: IncomingCall): Reply => {
      logins.requireNode(call);
      return handle(copyFor(opened, call), request);
    };
  server.addService(node.FollowerService, {
    append: handlers.duplex(
      onCopy((copy, requests: AsyncIterable<node.AppendRequest>) => answeringEach(copy.append.bind(copy))(requests)),
    ),
    inspect: handlers.unary(onCopy((copy) => copy.inspect())),
    fence: handlers.unary(onCopy((copy, request: node.FenceRequest) => copy.fence(request))),
    fetch: handlers.unary(onCopy((copy, position: node.LogPosition) => copy.fetch(position))),
    promote: handlers.unary(onCopy((copy, promotion: node.Promotion) => copy.promote(promotion))),
  } satisfies node.FollowerServer);
}

/** A copy of another generation is no second disk, since its node is about to delete it or has already. */
function copyFor({ self, backEnd, embedded }: OpenLog, { metadata }: IncomingCall): EmbeddedLog {
  const { generation } = backEnd.home;
  const meant = Number(metadata.get(GENERATION_HEADER)[0] ?? generation);
  // This node must not pass for one that is down, which a promotion could declare lost.
  if (meant < generation) {
    throw new ColonnadeError('55000', `node "${self.name}" knows that the commit log has moved`, {
      hint: 'A node that runs learns of that by itself. See: colonnade failover status',
    });
  }
  if (meant === generation && embedded) return embedded;
  throw new ColonnadeError('08001', `node "${self.name}" has no copy of the commit log just now`);
}

function answeringEach<Request, Reply>(
  answer: (request: Request) => Promise<Reply>,
): (requests: AsyncIterable<Request>) => AsyncGenerator<Reply> {
  return async function* (requests) {
    for await (const request of requests) yield await answer(request);
  };
}

async function join({ directory, transactions }: ServiceContext, request: node.JoinRequest): Promise<JoiningNode> {
  if (!directory.secret.verify('join', request.token)) {
    throw new ColonnadeError('28000', 'the join token has expired, or was altered', {
      hint: 'Get a new one with: colonnade token',
    });
  }
  return transactions.autocommit((transaction) => {
    const joining = joiningNode(transaction.state, request);
    transaction.add([put('nodes', joining)]);
    return joining;
  });
}
