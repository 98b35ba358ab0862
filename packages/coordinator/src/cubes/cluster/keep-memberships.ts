import { setTimeout as sleep } from 'node:timers/promises';
import type { ClusterState, CubeCluster } from '@colonnade/catalog';
import { abortable, toColonnadeError } from '@colonnade/protocol';
import type { Services } from '../../session/services.ts';
import { Membership } from './membership.ts';

const TICK_MS = 200;
/** How often hosts are called while the catalog does not change. */
const ROUND_MS = 1000;
/** How long a node that is stopping waits for its dropped cubes to leave. */
const FAREWELL_MS = 2000;

interface Kept {
  readonly membership: Membership;
  readonly stop: AbortController;
  round?: Promise<void> | undefined;
  last?: { readonly at: number; readonly catalogVersion: number };
}

const optionsOf = (cluster: CubeCluster): string => JSON.stringify({ ...cluster, problem: undefined });

/** The leader's background work for cube clusters, each of which has rounds of its own. Gives a function that stops it. */
export function keepMemberships(services: Services, report: (problem: string) => void): () => Promise<void> {
  const stopping = new AbortController();
  const kept = new Map<string, Kept>();
  const retire = async (key: string, { stop, round, membership }: Kept): Promise<void> => {
    kept.delete(key);
    stop.abort();
    await round;
    membership.close();
  };
  const tick = async (signal: AbortSignal): Promise<void> => {
    const state = await services.transactions.log.head(signal);
    const clusters = new Map([...state.cubeClusters.values()].map((cluster) => [optionsOf(cluster), cluster]));
    for (const [key, old] of kept) if (!clusters.has(key)) await retire(key, old);
    for (const [key, cluster] of clusters) {
      const one = kept.get(key) ?? {
        membership: new Membership(services, cluster, report),
        stop: new AbortController(),
      };
      kept.set(key, one);
      startRound(one, state, report);
    }
  };
  const loop = (async (): Promise<void> => {
    // A log that cannot be read is reported by the rest of the upkeep.
    while (await sleep(TICK_MS, true, stopping).catch(() => false)) await tick(stopping.signal).catch(() => {});
  })();
  return async () => {
    stopping.abort();
    await loop;
    const rounds = (): Promise<unknown> => Promise.all([...kept.values()].map(({ round }) => round));
    const deadline = AbortSignal.timeout(FAREWELL_MS);
    await abortable(
      rounds().then(() => kept.size > 0 && tick(deadline).then(rounds)),
      deadline,
    ).catch(() => {});
    await Promise.all([...kept].map(([key, one]) => retire(key, one)));
  };
}

function startRound(one: Kept, state: ClusterState, report: (problem: string) => void): void {
  const { catalogVersion } = state;
  if (one.round || (one.last?.catalogVersion === catalogVersion && Date.now() - one.last.at < ROUND_MS)) return;
  one.last = { at: Date.now(), catalogVersion };
  // A signal for each round, since what is derived from a signal lives as long as it does.
  const round = new AbortController();
  const stop = (): void => round.abort();
  one.stop.signal.addEventListener('abort', stop);
  one.round = one.membership
    .run(state, round.signal)
    .catch((error: unknown) => void (round.signal.aborted || report(toColonnadeError(error).message)))
    .finally(() => {
      one.stop.signal.removeEventListener('abort', stop);
      one.round = undefined;
    });
}
