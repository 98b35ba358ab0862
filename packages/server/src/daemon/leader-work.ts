import { type CallServices, keepLiveViews, keepMemberships } from '@colonnade/coordinator';
import { startUpkeep } from '@colonnade/jobs';
import type { ClusterLog } from '@colonnade/log';
import type { ColonnadeError } from '@colonnade/protocol';
import { type OpenPublisher, startSubscribers } from '@colonnade/replication';
import type { Logger } from 'pino';
import type { Callers } from '../services/callers.ts';
import type { Closers } from './closers.ts';

interface Parts {
  readonly log: ClusterLog;
  readonly statements: CallServices;
  readonly callers: Callers;
  readonly openPublisher: OpenPublisher;
  readonly logger: Logger;
}

/** The background work that runs once in a cluster: on this node, whenever it keeps the log. */
export function startLeaderWork({ log, statements, callers, openPublisher, logger }: Parts, closers: Closers): void {
  const { transactions, worker } = statements;
  const report = (error: ColonnadeError): void =>
    logger.warn({ code: error.code }, `upkeep has to wait: ${error.message}`);
  // The message is in sys.subscriptions, as it may quote a row.
  const warn = (subscription: string, { code }: ColonnadeError): void =>
    logger.warn({ subscription, code }, 'a subscription has an error');
  closers.add(log.whileLeader((leader) => noteLeading(leader.epoch, logger)));
  closers.add(
    log.whileLeader((leader) => startUpkeep({ leader, transactions, worker, ownPins: () => callers.pins(), report })),
  );
  closers.add(log.whileLeader(() => startSubscribers({ services: statements, open: openPublisher, warn })));
  // The message may quote a row.
  closers.add(
    log.whileLeader(() =>
      keepLiveViews(statements, ({ code }) => logger.warn({ code }, 'a live view cannot be brought up to date')),
    ),
  );
  closers.add(log.whileLeader(() => keepMemberships(statements, (problem) => logger.warn(problem))));
}

function noteLeading(epoch: number, logger: Logger): () => void {
  logger.info({ epoch }, 'keeping the commit log');
  return () => logger.info({ epoch }, 'no longer keeping the commit log');
}
