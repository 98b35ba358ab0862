import { put } from '@colonnade/catalog';
import { type EmbeddedLog, serveLog } from '@colonnade/log';
import { ColonnadeError, node } from '@colonnade/protocol';
import type { OpenLog } from '../daemon/open-log.ts';
import { readEtcdAccess } from '../directory/etcd-access.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { ClusterSecret } from '../security/cluster-secret.ts';
import { admitStarted } from './admission.ts';
import { type JoiningNode, joiningNode } from './membership.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

export function serveLogCalls(context: ServiceContext, opened: OpenLog, directory: NodeDirectory): void {
  const { server, handlers } = context;
  const { self, leadership, book, embedded } = opened;
  const service = serveLog(self, leadership, book);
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
      return { ...context.identity, name, id, contact: self, etcd: readEtcdAccess(directory.path) };
    }),
  } satisfies node.LeaderServer);
  if (embedded) serveFollower(context, embedded);
}

function serveFollower(context: ServiceContext, copy: EmbeddedLog): void {
  const { server, handlers } = context;
  server.addService(node.FollowerService, {
    append: handlers.duplex(forNodes(context, answeringEach(copy.append.bind(copy)))),
    inspect: handlers.unary(forNodes(context, copy.inspect.bind(copy))),
    fence: handlers.unary(forNodes(context, copy.fence.bind(copy))),
    fetch: handlers.unary(forNodes(context, copy.fetch.bind(copy))),
    promote: handlers.unary(forNodes(context, copy.promote.bind(copy))),
  } satisfies node.FollowerServer);
}

function answeringEach<Request, Reply>(
  answer: (request: Request) => Promise<Reply>,
): (requests: AsyncIterable<Request>) => AsyncGenerator<Reply> {
  return async function* (requests) {
    for await (const request of requests) yield await answer(request);
  };
}

async function join({ identity, transactions }: ServiceContext, request: node.JoinRequest): Promise<JoiningNode> {
  if (!new ClusterSecret(identity.secret).verify('join', request.token)) {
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
