import { isDeepStrictEqual } from 'node:util';
import {
  type Action,
  type ClusterState,
  type CubeCluster,
  type CubeHost,
  type CubeLink,
  coordinators,
  type DataCube,
  drop,
  OBJECT_IDS,
  put,
} from '@colonnade/catalog';
import { hasCode, toColonnadeError } from '@colonnade/protocol';
import type { Services } from '../../session/services.ts';
import { cubeId } from '../lookup.ts';
import { queryCubesIn } from './admit-members.ts';
import { Discovery } from './discovery.ts';
import { dataCubesIn, hostUrl } from './links.ts';

/** A host shuts out a caller for ten wrong tokens in a minute. */
const WRONG_TOKEN_PAUSE_MS = 10_000;
const CALL_TIMEOUT_MS = 10_000;
/** A host reads a data cube's distributing members before it lets it join. */
const JOIN_TIMEOUT_MS = 300_000;

type Standing = Pick<CubeLink, 'queryCubes' | 'problem'>;

/** Keeps this database's place in one cube cluster: its listing for discovery, and its data cubes' links. */
export class Membership {
  readonly #services: Services;
  readonly #report: (problem: string) => void;
  readonly #discovery: Discovery | undefined;
  /** When each host that has refused the token may be tried again. */
  readonly #pausedUntil = new Map<string, number>();
  readonly #cluster: CubeCluster;

  /** It serves for one set of the cluster's options. */
  constructor(services: Services, cluster: CubeCluster, report: (problem: string) => void) {
    const { sealedDiscovery, name, database } = cluster;
    this.#services = services;
    this.#cluster = cluster;
    this.#report = report;
    this.#discovery = sealedDiscovery
      ? new Discovery(services.cubePeers.unseal(sealedDiscovery), name, `${services.cluster}/${database}`)
      : undefined;
  }

  async run(state: ClusterState, signal: AbortSignal): Promise<void> {
    const cluster = this.#cluster;
    const links = [...state.cubeLinks.values()].filter((link) => link.cluster === cluster.id);
    const cubes = dataCubesIn(state, cluster);
    const isGone = (link: CubeLink): boolean => !cubes.some(({ id }) => id === link.dataCube);
    await Promise.all(links.filter(isGone).map((link) => this.#leave(link, signal)));
    const discovered = await this.#discover(state, signal);
    // While discovery is down, the hosts that are known go on being kept in touch with.
    const hosts = new Map(
      [...cluster.hosts, ...(discovered ?? links.map(({ host }) => host))].map((host) => [hostUrl(host), host]),
    );
    for (const link of links.filter((some) => !isGone(some) && !hosts.has(hostUrl(some.host)))) {
      // A host that discovery no longer lists has no query cube, or has a new address.
      await (this.#discovery ? this.#commit(() => [drop('cubeLinks', link.id)], signal) : this.#leave(link, signal));
    }
    const linkOf = (cube: DataCube, url: string): CubeLink | undefined =>
      links.find((link) => link.dataCube === cube.id && hostUrl(link.host) === url);
    await Promise.all(
      cubes.flatMap((cube) =>
        [...hosts].map(([url, host]) => this.#join(state, cube, host, linkOf(cube, url), signal)),
      ),
    );
    if (cluster.dropped && links.length === 0) await this.#commit(() => [drop('cubeClusters', cluster.id)], signal);
  }

  close(): void {
    this.#discovery?.close();
  }

  /** Gives nothing if it fails. */
  async #discover(state: ClusterState, signal: AbortSignal): Promise<CubeHost[] | undefined> {
    const { id, database } = this.#cluster;
    if (!this.#discovery) return [];
    const self =
      queryCubesIn(state, this.#cluster).length > 0 ? { addresses: addressesOf(state), database } : undefined;
    let problem: string | undefined;
    const hosts = await this.#discovery.exchange(self, within(CALL_TIMEOUT_MS, signal)).catch((error: unknown) => {
      problem = `discovery failed: ${messageOf(error, signal)}`;
      return undefined;
    });
    if (problem === state.cubeClusters.get(id)?.problem) return hosts;
    if (problem) this.#report(problem);
    await this.#commit(
      ({ cubeClusters }) => [cubeClusters.get(id) ?? []].flat().map((now) => put('cubeClusters', { ...now, problem })),
      signal,
    );
    return hosts;
  }

  async #join(
    state: ClusterState,
    cube: DataCube,
    host: CubeHost,
    link: CubeLink | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    const { cluster: own, cubePeers, counters } = this.#services;
    const url = hostUrl(host);
    if (link && Date.now() < (this.#pausedUntil.get(url) ?? 0)) return;
    // The link comes first, so that whatever the host may have recorded is later told to forget.
    const known = link ?? {
      id: await counters.take(OBJECT_IDS),
      cluster: this.#cluster.id,
      dataCube: cube.id,
      host,
      queryCubes: [],
    };
    if (!link) await this.#commit(() => [put('cubeLinks', known)], signal);
    const nodes = coordinators(state).map(({ name }) => name);
    const request = {
      dataCube: cubeId(own, cube.id),
      application: cube.name,
      database: this.#cluster.database,
      addresses: addressesOf(state),
      nodes,
    };
    const standing: Standing = await cubePeers
      .get(this.#cluster, host)
      .join(request, within(JOIN_TIMEOUT_MS, signal))
      .then(
        ({ queryCubes }) => ({ queryCubes, problem: undefined }),
        (error: unknown) => {
          const wrongToken = hasCode(error, '28P01', '28000');
          if (wrongToken) this.#pausedUntil.set(url, Date.now() + WRONG_TOKEN_PAUSE_MS);
          const problem = {
            refused: wrongToken || hasCode(error, '42501'),
            message: `${url}: ${messageOf(error, signal)}`,
          };
          return { queryCubes: hasCode(error, '42501', '42704') ? [] : known.queryCubes, problem };
        },
      );
    if (isDeepStrictEqual(standing, { queryCubes: known.queryCubes, problem: link?.problem })) return;
    if (standing.problem) this.#report(`cube "${cube.name}" cannot join ${standing.problem.message}`);
    await this.#commit(() => [put('cubeLinks', { ...known, ...standing })], signal);
  }

  /** The link stays while a host that may count on the cube cannot be told. */
  async #leave(link: CubeLink, signal: AbortSignal): Promise<void> {
    const { cluster: own, cubePeers } = this.#services;
    const settled = await cubePeers
      .get(this.#cluster, link.host)
      .leave(cubeId(own, link.dataCube), within(CALL_TIMEOUT_MS, signal))
      .then(
        () => true,
        (error: unknown) => link.queryCubes.length === 0 || hasCode(error, '28P01', '42704'),
      );
    if (settled) await this.#commit(() => [drop('cubeLinks', link.id)], signal);
  }

  async #commit(actions: (state: ClusterState) => Action[], signal: AbortSignal): Promise<void> {
    await this.#services.transactions.autocommit((transaction) => transaction.add(actions(transaction.state)), signal);
    this.#services.cubePeers.changed();
  }
}

function addressesOf(state: ClusterState): string[] {
  return coordinators(state).map(({ address }) => address);
}

function within(milliseconds: number, signal: AbortSignal): AbortSignal {
  return AbortSignal.any([signal, AbortSignal.timeout(milliseconds)]);
}

function messageOf(error: unknown, signal: AbortSignal): string {
  signal.throwIfAborted();
  return error instanceof DOMException ? 'it did not answer in time' : toColonnadeError(error).message;
}
