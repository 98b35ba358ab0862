import { randomInt } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { type EtcdMember, etcdMemberRecord } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { EtcdClient, repeat } from '@colonnade/log';
import { ColonnadeError, steward, toColonnadeError } from '@colonnade/protocol';
import type { Logger } from 'pino';
import { z } from 'zod';
import { JsonFile } from '../directory/json-file.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { clientUrlOf } from './addresses.ts';
import type { EtcdCredentials } from './credentials.ts';
import { EtcdProcess } from './etcd-process.ts';
import { MemberGate } from './member-gate.ts';
import { reclaimSpace } from './space.ts';

export const MEMBER_FILE = new JsonFile(1, z.object({ member: etcdMemberRecord, served: z.boolean() }), {
  checksummed: true,
});

const RESTART_MS = { first: 250, most: 5000 };
/** A member that ends so often in a row, each time so soon after its start, is given up. */
const HOPELESS = { ends: 4, withinMs: 20_000 };
const SERVING_MS = 15_000;
/** Each member draws its own, so that they seldom pause together. */
const SPACE_CHECK_MS = [20_000, 40_000] as const;

/** Runs this node's member of etcd, if it has one. It starts from a file, since the log cannot be read before it does. */
export class Supervisor {
  readonly #directory: NodeDirectory;
  readonly #credentials: EtcdCredentials;
  readonly #gate: MemberGate;
  readonly #logger: Logger;
  #stored: { readonly member: EtcdMember; readonly served: boolean } | undefined;
  #process: EtcdProcess | undefined;
  #running: { readonly stopping: AbortController; readonly stopped: Promise<unknown> } | undefined;
  #fault: string | undefined;

  constructor(directory: NodeDirectory, credentials: EtcdCredentials, peers: Peers, logger: Logger) {
    this.#directory = directory;
    this.#credentials = credentials;
    this.#gate = new MemberGate(directory, credentials, peers);
    this.#logger = logger;
    this.#stored = MEMBER_FILE.readIfSound(directory.file('member'));
    this.#start();
  }

  /** Why the member has to be replaced by a new one, if it does. */
  get fault(): string | undefined {
    return this.#fault;
  }

  get hindrance(): ColonnadeError | undefined {
    return this.#gate.hindrance;
  }

  /** One that cannot run has no part in an election, and nor has one that is still catching up. */
  async describe(): Promise<steward.MemberLog> {
    const { member, served } = this.#stored ?? {};
    if (member && served && !this.#fault) return this.#gate.describe(member);
    return steward.MemberLog.create({ url: member ? clientUrlOf(member) : '' });
  }

  /** Takes the member that the log gives this node. Calls must not overlap. */
  async follow(member: EtcdMember | undefined): Promise<void> {
    const [file, folder] = [this.#directory.file('member'), this.#directory.file('etcdFolder')];
    this.#gate.knowsHome = true;
    if (member?.id === this.#stored?.member.id) return;
    await this.close();
    // If it is only the file that was damaged, the data is this member's.
    if (this.#stored || !member) rmSync(folder, { recursive: true, force: true });
    if (member) MEMBER_FILE.write(file, { member, served: false });
    else rmSync(file, { force: true });
    this.#stored = member && { member, served: false };
    this.#start();
  }

  /** etcd reads which CAs it trusts only when it starts. Resolves once it serves with today's. */
  async refresh(): Promise<void> {
    if (!this.#stored || this.#process?.credentials === (await this.#credentials.current())) return;
    await this.close();
    this.#start();
    if (!(await this.awaitUp())) throw new ColonnadeError('53000', 'its member of etcd has not come back');
  }

  /** Gives false if there is no member, or it does not come up. */
  async awaitUp(patienceMs = SERVING_MS): Promise<boolean> {
    const deadline = performance.now() + patienceMs;
    for (; this.#stored && !this.#fault && performance.now() < deadline; await sleep(100))
      if (await this.isUp()) return true;
    return false;
  }

  async isUp(): Promise<boolean> {
    const stored = this.#stored;
    const [described] = (await this.#withClient((client) => client.describe('/'))) ?? [];
    if (!described?.up) return false;
    if (stored && stored === this.#stored && !stored.served) {
      MEMBER_FILE.write(this.#directory.file('member'), { ...stored, served: true });
      this.#stored = { ...stored, served: true };
    }
    return true;
  }

  async close(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    running?.stopping.abort();
    await running?.stopped;
  }

  #start(): void {
    this.#fault = undefined;
    if (!this.#stored) return;
    const stopping = new AbortController();
    void repeat(() => this.#withClient(reclaimSpace), randomInt(...SPACE_CHECK_MS), stopping.signal);
    this.#running = { stopping, stopped: this.#keepRunning(this.#stored.member, stopping.signal) };
  }

  async #keepRunning(member: EtcdMember, signal: AbortSignal): Promise<void> {
    for (let ends = 0; !signal.aborted; ) {
      // With no memory of its votes, it could help to elect a member that lacks commits.
      if (this.#stored?.served && !existsSync(this.#directory.file('etcdData'))) {
        this.#fault = 'its data is gone';
        return;
      }
      let startedAt = performance.now();
      const run = (): Promise<string> => {
        startedAt = performance.now();
        return this.#runOnce(member, signal);
      };
      const complaint = await this.#gate.pass(member, signal, run).catch((error) => toColonnadeError(error).message);
      if (signal.aborted) return;
      ends = performance.now() - startedAt < HOPELESS.withinMs ? ends + 1 : 1;
      if (ends <= HOPELESS.ends) this.#logger.warn(`etcd has ended, and is started again: ${complaint}`);
      this.#fault = ends >= HOPELESS.ends ? complaint : undefined;
      await sleep(Math.min(RESTART_MS.most, RESTART_MS.first * ends), undefined, { signal }).catch(() => {});
    }
  }

  async #runOnce(member: EtcdMember, signal: AbortSignal): Promise<string> {
    const running = await EtcdProcess.start({
      member,
      folder: this.#directory.file('etcdFolder'),
      data: this.#directory.file('etcdData'),
      listenaddr: this.#directory.settings().listenaddr,
      credentials: await this.#credentials.current(),
    });
    const stop = (): void => void running.stop();
    if (signal.aborted) stop();
    signal.addEventListener('abort', stop);
    this.#logger.info({ pid: running.pid, url: clientUrlOf(member) }, 'started etcd');
    this.#process = running;
    const complaint = await running.ended;
    this.#process = undefined;
    signal.removeEventListener('abort', stop);
    return complaint;
  }

  async #withClient<T>(work: (client: EtcdClient) => Promise<T>): Promise<T | undefined> {
    if (!this.#stored || !this.#process) return undefined;
    const client = new EtcdClient({ endpoints: [clientUrlOf(this.#stored.member)], ...this.#process.credentials });
    return work(client).finally(() => client.close());
  }
}
