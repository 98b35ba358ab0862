import {
  allFeatures,
  type CallServices,
  CubePeers,
  type Processes,
  QueryHistory,
  RoleTurns,
  RunningQueries,
} from '@colonnade/coordinator';
import type { Worker } from '@colonnade/executor';
import { type OpenPublisher, replicationFeature } from '@colonnade/replication';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Settings } from '../directory/settings.ts';
import type { ClusterSecret } from '../security/cluster-secret.ts';
import type { ServiceContext } from '../services/service-context.ts';
import type { Closers } from './closers.ts';

interface Parts {
  readonly worker: Worker;
  readonly processes: Processes;
  readonly secret: ClusterSecret;
  readonly settings: Settings;
  readonly openPublisher: OpenPublisher;
}

/** What statements run with. A node that takes no clients has them too, since as the leader it applies subscriptions. */
export function openStatementServices(context: ServiceContext, parts: Parts, closers: Closers): CallServices {
  const { worker, secret, settings, openPublisher } = parts;
  const unseal = (sealed: string): string => secret.unseal(sealed);
  const queries = new RunningQueries(context.peers, (ended) => context.activity.statement(ended));
  context.drain.waitWhile('clients', () => queries.size > 0);
  const retention = { ageMs: settings.query_history, bytes: settings.query_history_size };
  const folder = context.directory.file('queryHistory');
  const history = new QueryHistory(context.peers, folder, retention, context.activity.unrecorded);
  closers.add(() => history.close());
  context.logins.events.on('login', (who, failure) => history.recordLogin(who, failure));
  const cubePeers = new CubePeers(context.identity.cluster, unseal);
  closers.add(() => cubePeers.close());
  return {
    cluster: context.identity.cluster,
    version: manifest.version,
    transactions: context.transactions,
    counters: context.counters,
    worker,
    sources: worker.sources,
    cubePeers,
    queries,
    history,
    turns: new RoleTurns(settings.queue_timeout),
    processes: parts.processes,
    draining: context.drain.closedTo('clients'),
    logDisks(): number | undefined {
      const members = context.opened.backEnd.home.access?.endpoints.length;
      // A majority of etcd's members, of which one may not vote yet.
      return members && Math.ceil(members / 2);
    },
    seal: (password) => secret.seal(password),
    statementTimeoutMs: settings.statement_timeout,
    features: allFeatures([replicationFeature(openPublisher)]),
  };
}
