import { requireLeader } from '@colonnade/log';
import { type node, steward } from '@colonnade/protocol';
import type { Closers } from '../daemon/closers.ts';
import type { Home } from '../directory/log-home.ts';
import { offerPort } from '../own-etcd/addresses.ts';
import { findEtcd } from '../own-etcd/program.ts';
import { receiveCopy } from '../steward/copy-log.ts';
import { withKeys } from '../steward/homes.ts';
import { Settler, type SettlerParts } from '../steward/settler.ts';
import { Steward } from '../steward/steward.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

/** Has this node follow moves of the log and rotations, and lead them whenever it is the leader. */
export function serveSteward(context: ServiceContext, parts: SettlerParts, closers: Closers): Settler {
  const { server, handlers, transactions } = context;
  const { directory, opened, supervisor, logger } = parts;
  const settler = new Settler(parts);
  closers.add(() => settler.close());
  let leading: Steward | undefined;
  closers.add(
    opened.log.whileLeader((leader) => {
      const started = new Steward(parts, leader, (progress) => logger.info(progress));
      leading = started;
      return () => started.stop();
    }),
  );
  const settle = async (request: steward.SettleRequest, signal: AbortSignal): Promise<steward.Settled> => {
    await settler.follow(await opened.log.head(signal), request);
    if (request.probe) await withKeys(parts, request.probe, '', (keys) => keys.read(keys.head, 0));
    return {
      oldestPin: transactions.oldestPin(),
      unable: findEtcd() ? undefined : 'has no program "etcd" on its PATH',
      offeredPort: request.offer ? await offerPort(directory.settings()) : undefined,
      memberUp: await supervisor.isUp(),
      memberFault: supervisor.fault,
    };
  };
  const progress = async (): Promise<steward.StewardProgress> => {
    requireLeader(opened.self.name, opened.leadership);
    return leading?.progress ?? {};
  };
  const adopt = ({ json }: steward.HomeText): Promise<node.Nothing> =>
    settler.adopt(JSON.parse(json) as Home).then(() => ({}));
  const stage = (pieces: AsyncIterable<steward.StagedPiece>): AsyncGenerator<node.Nothing> =>
    receiveCopy(directory, pieces);
  server.addService(steward.StewardService, {
    settle: handlers.unary(forNodes(context, settle)),
    describeHome: handlers.unary(forNodes(context, async () => ({ json: JSON.stringify(opened.backEnd.home) }))),
    adoptHome: handlers.unary(forNodes(context, adopt)),
    stage: handlers.duplex(forNodes(context, stage)),
    describeMember: handlers.unary(forNodes(context, () => supervisor.describe())),
    describeProgress: handlers.unary(forNodes(context, progress)),
  } satisfies steward.StewardServer);
  return settler;
}
