import { isDeepStrictEqual } from 'node:util';
import { type ClusterState, dataNodes, logGenerationOf } from '@colonnade/catalog';
import { repeat } from '@colonnade/log';
import { ColonnadeError, present, SHUTTING_DOWN, steward } from '@colonnade/protocol';
import type { Logger } from 'pino';
import type { Home } from '../directory/log-home.ts';
import type { Supervisor } from '../own-etcd/supervisor.ts';
import { identityFor } from '../security/key-changes.ts';
import type { NodeCertificates } from '../security/node-certificates.ts';
import { copyLog } from './copy-log.ts';
import { homeIn } from './homes.ts';
import { membersOf } from './members.ts';
import type { StewardParts } from './round.ts';

const WATCH_MS = 1000;
const TELL_MS = 3000;

export interface SettlerParts extends StewardParts {
  readonly supervisor: Supervisor;
  readonly certificates: NodeCertificates;
  readonly logger: Logger;
}

/** Keeps this node's keys, back end and member of etcd as the log says. It makes one change at a time. */
export class Settler {
  readonly #parts: SettlerParts;
  readonly #closing = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #moving: Promise<void> | undefined;
  #latest: ClusterState | undefined;
  /** The CA that signed the certificate which the node shows. */
  #issuer: string;

  constructor(parts: SettlerParts) {
    this.#parts = parts;
    this.#issuer = parts.directory.identity.caCertificate;
    parts.opened.backEnd.mover = {
      copy: (log, state) => copyLog(parts, log, state),
      moved: (state) => {
        this.#moving ??= this.#move(state)
          .catch(() => {})
          .finally(() => {
            this.#moving = undefined;
          });
      },
    };
    void repeat(() => this.#watch(), WATCH_MS, this.#closing.signal);
  }

  /** Resolves once the node has done what this state asks, or a later one. */
  follow(state: ClusterState, { key, restart }: Partial<steward.SettleRequest> = {}): Promise<void> {
    return this.#inTurn(async () => {
      const { directory, supervisor } = this.#parts;
      if (state.version > (this.#latest?.version ?? 0)) this.#latest = state;
      const latest = present(this.#latest);
      await this.#changeKeys(latest, key);
      await this.#changeHome(latest);
      // A state from before the move knows nothing of the members that have the log now.
      if (logGenerationOf(latest) < this.#parts.opened.backEnd.home.generation) return;
      await supervisor.follow(membersOf(latest).find(({ node }) => node === directory.identity.name));
      if (restart) await supervisor.refresh();
    });
  }

  /** The home must be one that a commit has named. */
  adopt(home: Home): Promise<void> {
    return this.#inTurn(() => this.#adopt(home));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#queue;
  }

  async #move(state: ClusterState): Promise<void> {
    const { self, peerOf } = this.#parts.opened;
    const home = await homeIn(this.#parts, state);
    const options = { signal: AbortSignal.timeout(TELL_MS) };
    const told = dataNodes(state)
      .filter(({ name }) => name !== self.name)
      .map((other) => peerOf(other).unary(steward.StewardService.adoptHome, { json: JSON.stringify(home) }, options));
    const anyTold = Promise.any(told).catch(() => {});
    // The leader of an embedded log would refuse commits until it had a follower.
    if (home.kind === 'embedded') await anyTold;
    await this.adopt(home);
  }

  async #watch(): Promise<void> {
    const { log, backEnd } = this.#parts.opened;
    const state = await log.head(AbortSignal.timeout(WATCH_MS)).catch(() => undefined);
    if (state) return this.follow(state);
    // The leader may be waiting for this very node, in a home that this one has not heard of.
    const homes = [backEnd.home, ...(await this.#askOthers())];
    await this.adopt(homes.reduce((a, b) => (b.generation > a.generation ? b : a)));
  }

  async #askOthers(): Promise<Home[]> {
    const { self, book, peerOf } = this.#parts.opened;
    const options = { signal: AbortSignal.timeout(WATCH_MS) };
    const others = book.all.filter(({ name }) => name !== self.name);
    const answers = await Promise.allSettled(
      others.map((other) => peerOf(other).unary(steward.StewardService.describeHome, {}, options)),
    );
    return answers.flatMap((answer) => ('value' in answer ? [JSON.parse(answer.value.json) as Home] : []));
  }

  async #changeKeys({ rotations }: ClusterState, offered: steward.NewKey | undefined): Promise<void> {
    const { directory, certificates, logger } = this.#parts;
    const rotation = rotations.get(1);
    if (!rotation) return;
    const identity = identityFor(directory.identity, rotation, offered);
    if (JSON.stringify(identity) !== JSON.stringify(directory.identity)) {
      directory.rewriteIdentity(identity);
      logger.info({ of: rotation.of, phase: rotation.phase }, 'changed its keys');
    }
    if (this.#issuer === identity.caCertificate) return;
    await certificates.reissue();
    this.#issuer = identity.caCertificate;
  }

  async #changeHome(state: ClusterState): Promise<void> {
    const { backEnd } = this.#parts.opened;
    const [generation, own] = [logGenerationOf(state), backEnd.home];
    // The access to the user's etcd is the node's to change, by set-etcd.
    if (generation < own.generation || (generation === own.generation && own.kind !== 'own')) return this.#adopt(own);
    const home = await homeIn(this.#parts, state);
    await this.#adopt(home);
    if (home.access && !isDeepStrictEqual(home.access, backEnd.home.access)) backEnd.changeAccess(home.access);
  }

  async #adopt(home: Home): Promise<void> {
    const { opened, logger } = this.#parts;
    const isNew = home.generation > opened.backEnd.home.generation;
    await opened.backEnd.adopt(home);
    if (isNew) logger.info({ generation: home.generation, log: home.kind }, 'the commit log has moved');
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.#queue.then(() => {
      if (this.#closing.signal.aborted) throw new ColonnadeError(SHUTTING_DOWN, 'the node is stopping');
      return work();
    });
    this.#queue = done.catch(() => {});
    return done;
  }
}
