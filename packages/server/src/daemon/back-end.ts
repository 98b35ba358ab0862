import { existsSync, rmSync } from 'node:fs';
import {
  type BackEndOptions,
  EmbeddedLog,
  type EtcdKeys,
  EtcdLog,
  type Leadership,
  LogFile,
  MarkFile,
  type Mover,
  Seen,
  Tenancy,
} from '@colonnade/log';
import { ColonnadeError, type node, toColonnadeError } from '@colonnade/protocol';
import { type Home, moveIn, readHome, stage, stagedPath, writeHome } from '../directory/log-home.ts';
import { openMemoryMark } from '../directory/memory-mark.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { nodeConnector } from '../network/connect.ts';
import { etcdKeysOf } from '../network/etcd.ts';
import { logTransport } from '../network/log-transport.ts';
import { Closers } from './closers.ts';

/** With which a call to a copy of the embedded log says which generation of it is meant. */
export const GENERATION_HEADER = 'colonnade-log-generation';
/** How long the leader may be silent, if the nodes run etcd. */
const OWN_ELECTION_SECONDS = 2;

interface Shared extends Omit<BackEndOptions, 'leadership' | 'gate' | 'transport'> {
  readonly leadership: Leadership;
  readonly hindrance: (() => ColonnadeError | undefined) | undefined;
}

interface Parts {
  readonly file?: LogFile;
  readonly embedded?: EmbeddedLog;
  readonly seen?: Seen;
  readonly keys?: EtcdKeys;
}

/** This node's part in the back end that has the log now. A coordinator only knows which that is. */
export class BackEnd {
  /** A process that is no daemon moves nothing. */
  mover: Mover | undefined;
  readonly #directory: NodeDirectory;
  readonly #shared: Shared;
  #closers = new Closers();
  #home: Home;
  #parts: Parts = {};
  #isOpen = false;

  constructor(directory: NodeDirectory, shared: Shared) {
    this.#directory = directory;
    this.#shared = shared;
    this.#home = readHome(directory.path);
  }

  get home(): Home {
    return this.#home;
  }

  get parts(): Parts {
    return this.#parts;
  }

  open(): void {
    const directory = this.#directory;
    moveIn(directory.path, this.#home);
    if (directory.identity.role !== 'coordinator') this.#parts = this.#openParts(this.#home);
    this.#isOpen = true;
  }

  /** The home must be one that a commit has named. Calls must not overlap. If one fails, the next makes up for it. */
  async adopt(home: Home): Promise<void> {
    const { path, identity } = this.#directory;
    if (home.generation > this.#home.generation) {
      // A node that was given no copy starts as one that has just joined.
      if (home.kind === 'embedded' && identity.role !== 'coordinator' && !existsSync(stagedPath(path, home.copy)))
        await stage(path, home.copy, (empty) => LogFile.create(empty));
      await this.close();
      // A mark is of one home.
      if (this.#home.kind !== 'embedded') rmSync(this.#directory.file('mark'), { force: true });
      writeHome(path, home);
      this.#home = home;
    }
    if (this.#isOpen) return;
    this.open();
    void this.#parts.embedded?.start().catch((error: unknown) => {
      this.#shared.leadership.obstacle = toColonnadeError(error);
    });
  }

  changeAccess(access: node.EtcdAccess): void {
    const home = { ...this.#home, access };
    writeHome(this.#directory.path, home);
    this.#home = home;
    this.#parts.keys?.client.changeAccess(access);
  }

  async close(): Promise<void> {
    const closers = this.#closers;
    [this.#closers, this.#parts, this.#isOpen] = [new Closers(), {}, false];
    await closers.close();
  }

  #openParts(home: Home): Parts {
    const directory = this.#directory;
    const owned = <T extends { close(): unknown } | undefined>(part: T): T => {
      this.#closers.add(() => part?.close());
      return part;
    };
    const { transport } = owned(logTransport(nodeConnector(directory, { [GENERATION_HEADER]: `${home.generation}` })));
    const { self, leadership } = this.#shared;
    const gate = owned(
      new Tenancy(self.name, home.generation, leadership, {
        copy: async (log, state) => this.mover?.copy(log, state) ?? Promise.reject(noDaemon()),
        moved: (state) => this.mover?.moved(state),
      }),
    );
    const options = { ...this.#shared, transport, gate, leadership: gate };
    if (!home.access) {
      const file = owned(new LogFile(directory.file('log')));
      return { file, embedded: owned(new EmbeddedLog({ ...options, file, memory: owned(openMemoryMark(directory)) })) };
    }
    const seen = new Seen(self.name, owned(new MarkFile(directory.file('mark'))));
    const keys = etcdKeysOf(directory, home.access, home.copy);
    const tuning =
      home.kind === 'own'
        ? { compaction: 'on' as const, electionSeconds: OWN_ELECTION_SECONDS }
        : { compaction: directory.settings().etcd_compaction };
    owned(new EtcdLog({ ...options, ...tuning, seen }, keys));
    return { seen, keys };
  }
}

function noDaemon(): ColonnadeError {
  return new ColonnadeError('55000', 'the node has yet to start');
}
