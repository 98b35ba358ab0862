import { X509Certificate } from 'node:crypto';
import { statfs } from 'node:fs/promises';
import type { Coordinator } from '@colonnade/coordinator';
import type { Worker } from '@colonnade/executor';
import { Registry } from 'prom-client';
import { watchActivity } from '../../metrics/activity.ts';
import { BACKGROUND_FIGURES } from '../../metrics/background-figures.ts';
import { CLUSTER_FIGURES, type ClusterSample } from '../../metrics/cluster-figures.ts';
import { addFigures } from '../../metrics/figure.ts';
import { NODE_FIGURES } from '../../metrics/node-figures.ts';
import type { ServiceContext } from '../../services/service-context.ts';
import type { Reply, Route } from '../route.ts';

const LEADER_TIMEOUT_MS = 2000;

export interface Watched {
  readonly context: ServiceContext;
  readonly worker: Worker;
  /** Of the certificate that clients are shown now. */
  certificateExpiry(): Date;
}

export function metricsRoute(
  { context, worker, certificateExpiry }: Watched,
  coordinator: Coordinator | undefined,
): Route {
  const activity = watchActivity(context.transactions, coordinator);
  const answer = async (): Promise<Reply> => {
    const caExpiry = new Date(new X509Certificate(context.directory.identity.caCertificate).validTo);
    const cluster = await sampleCluster(context);
    const registry = Registry.merge([activity]);
    addFigures(registry, NODE_FIGURES, {
      usage: worker.usage(),
      limits: worker.limits,
      disk: await statfs(worker.limits.spillDirectory),
      connections: context.connections,
      expiries: { node: certificateExpiry(), ca: caExpiry },
      reachesLeader: cluster !== undefined,
    });
    if (cluster) {
      addFigures(registry, CLUSTER_FIGURES, cluster);
      addFigures(registry, BACKGROUND_FIGURES, cluster.state);
    }
    return { type: registry.contentType, body: await registry.metrics() };
  };
  return { method: 'GET', path: '/metrics', access: 'user', outlivesLeader: true, answer };
}

/** Nothing while the leader is out of reach: old figures would pass for new. */
async function sampleCluster({ log, peers }: ServiceContext): Promise<ClusterSample | undefined> {
  const state = await log.head(AbortSignal.timeout(LEADER_TIMEOUT_MS)).catch(() => undefined);
  if (!state) return undefined;
  const [status, answering] = await Promise.all([
    log.status(AbortSignal.timeout(2 * LEADER_TIMEOUT_MS)).catch(() => undefined),
    Promise.all([...state.nodes.values()].map(async (node) => ((await peers.ping(node)) ? [node.name] : []))),
  ]);
  return status && { self: peers.self, state, log: status, up: new Set(answering.flat()) };
}
