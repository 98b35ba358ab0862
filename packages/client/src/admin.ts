import { setTimeout as sleep } from 'node:timers/promises';
import { admin, toColonnadeError } from '@colonnade/protocol';
import { Backups } from './backups.ts';
import type { Route } from './connection/route.ts';

export type ClusterDescription = admin.ClusterDescription;
export type JobDescription = admin.JobDescription;
export type FailoverDescription = admin.FailoverDescription;
export type RotationDescription = admin.RotationDescription;
export type CheckReport = admin.CheckReport;
export type CheckOptions = Partial<admin.CheckRequest>;

export interface NewDatabase {
  readonly locale?: string | undefined;
  /** The database that it starts as a copy of, and the moment of that if it is not the present. */
  readonly clone?: string | undefined;
  readonly asOf?: string | undefined;
}

export interface WaitOptions {
  /** Called for as long as the job runs. */
  readonly onProgress?: (job: JobDescription) => void;
  readonly signal?: AbortSignal;
}

const POLL_MS = 200;
/** How long the cluster may be out of reach while a job is waited for. */
const PATIENCE_MS = 60_000;

const service = admin.AdminService;

/** The cluster's administration. Every call needs an admin's login. */
export class Admin {
  readonly backups: Backups;
  readonly #route: Route;

  constructor(route: Route) {
    this.#route = route;
    this.backups = new Backups(route);
  }

  /** A new database is locked: only admins may enter it until it is released. */
  async createDatabase(name: string, { locale, clone, asOf }: NewDatabase = {}): Promise<void> {
    await this.#route.unary(service.createDatabase, { name, locale, clone, asOf }, { writes: true });
  }

  async releaseDatabase(name: string): Promise<void> {
    await this.#route.unary(service.releaseDatabase, { name }, { writes: true });
  }

  async lockDatabase(name: string): Promise<void> {
    await this.#route.unary(service.lockDatabase, { name }, { writes: true });
  }

  /** Only a locked database is destroyed. */
  async destroyDatabase(name: string): Promise<void> {
    await this.#route.unary(service.destroyDatabase, { name }, { writes: true });
  }

  async createJoinToken(): Promise<string> {
    return (await this.#route.unary(service.createJoinToken, {}, { writes: false })).token;
  }

  describeCluster(): Promise<ClusterDescription> {
    return this.#route.unary(service.describeCluster, {}, { writes: false });
  }

  /** `nodes` is the number of copies of each new shard, and `on` names the nodes to choose from. */
  addShards({ shards = 1, nodes, on = [] }: Partial<admin.AddShards> = {}): Promise<JobDescription> {
    return this.#startJob({ $case: 'addShards', value: { shards, nodes, on } });
  }

  rebalance(): Promise<JobDescription> {
    return this.#startJob({ $case: 'rebalance', value: {} });
  }

  setCopies(copies: number): Promise<JobDescription> {
    return this.#startJob({ $case: 'setCopies', value: { copies } });
  }

  replaceNode(node: string, replacement: string): Promise<JobDescription> {
    return this.#startJob({ $case: 'removeNode', value: { node, replacement, lost: false } });
  }

  /** `lost` gives up the rows of which the node has the last copy. */
  removeNode(node: string, { lost = false }: { readonly lost?: boolean } = {}): Promise<JobDescription> {
    return this.#startJob({ $case: 'removeNode', value: { node, lost } });
  }

  async listJobs(): Promise<JobDescription[]> {
    return (await this.#route.unary(service.listJobs, {}, { writes: false })).jobs;
  }

  describeJob(id: number): Promise<JobDescription> {
    return this.#route.unary(service.describeJob, { id }, { writes: false });
  }

  cancelJob(id: number): Promise<JobDescription> {
    return this.#route.unary(service.cancelJob, { id }, { writes: true });
  }

  /** Gives the job once it has ended, in whichever way. A job outlives a restart, and so does the wait. */
  async waitForJob(id: number, { onProgress, signal }: WaitOptions = {}): Promise<JobDescription> {
    for (let seenAt = Date.now(); ; await sleep(POLL_MS, undefined, { signal })) {
      const job = await this.describeJob(id).catch((error: unknown) => {
        if (!toColonnadeError(error).code.startsWith('08') || Date.now() - seenAt > PATIENCE_MS) throw error;
      });
      if (!job) continue;
      if (job.status !== 'running') return job;
      seenAt = Date.now();
      onProgress?.(job);
    }
  }

  check({ repair = false, discardLost = false }: CheckOptions = {}): Promise<CheckReport> {
    return this.#route.unary(service.check, { repair, discardLost }, { writes: discardLost });
  }

  /** Without `etcd`, the data nodes run their own. The log has moved once `describeFailover` gives no `progress`. */
  async setFailover(on: boolean, { etcd }: { readonly etcd?: admin.EtcdLogin | undefined } = {}): Promise<void> {
    await this.#route.unary(service.setFailover, { on, etcd }, { writes: true });
  }

  describeFailover(): Promise<FailoverDescription> {
    return this.#route.unary(service.describeFailover, {}, { writes: false });
  }

  /** It is over once `describeRotation` gives the phase `done`, or with `prepare` the phase `prepared`. */
  startRotation(
    of: 'secret' | 'ca',
    { prepare = false }: { readonly prepare?: boolean } = {},
  ): Promise<RotationDescription> {
    return this.#route.unary(service.startRotation, { of, prepare }, { writes: true });
  }

  describeRotation(): Promise<RotationDescription> {
    return this.#route.unary(service.describeRotation, {}, { writes: false });
  }

  #startJob(task: admin.JobRequest['task']): Promise<JobDescription> {
    return this.#route.unary(service.startJob, { task }, { writes: true });
  }
}
