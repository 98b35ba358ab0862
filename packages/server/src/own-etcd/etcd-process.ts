import { type ChildProcess, spawn } from 'node:child_process';
import { lookup } from 'node:dns/promises';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { EtcdMember } from '@colonnade/catalog';
import { clientUrlOf, nameOf, peerUrlOf } from './addresses.ts';
import type { Credentials } from './credentials.ts';
import { requireEtcd } from './program.ts';

/** However the node ends, the system closes its end of descriptor 3. The watcher then kills its own process group. */
const WATCHED = '(read line <&3; kill -9 0) >/dev/null 2>&1 & exec "$0" 3<&-';
/** Enough for a leader of etcd to hand over. */
const STOP_MS = 1000;
const KEPT_OUTPUT = 8000;

/** They go in the environment, where a release of etcd that lacks one ignores it. */
const TUNING = {
  heartbeat_interval: 50,
  election_timeout: 500,
  pre_vote: true,
  // The leader makes its own check before a change of members, without etcd's wait of five seconds.
  strict_reconfig_check: false,
  snapshot_count: 5000,
  quota_backend_bytes: 8 * 2 ** 30,
  auto_compaction_mode: 'periodic',
  auto_compaction_retention: '5m',
  client_cert_auth: true,
  peer_client_cert_auth: true,
  // A machine may call from another address than it advertises. Only the cluster's nodes have its certificates.
  experimental_peer_skip_client_san_verification: true,
  enable_grpc_gateway: false,
  logger: 'zap',
  log_level: 'warn',
  ...(process.arch === 'arm64' && { unsupported_arch: 'arm64' }),
};

export interface Launch {
  readonly member: EtcdMember;
  /** For its certificates. */
  readonly folder: string;
  readonly data: string;
  readonly listenaddr: string;
  readonly credentials: Credentials;
}

/** One run of etcd, which does not outlive this process. */
export class EtcdProcess {
  readonly credentials: Credentials;
  /** Gives its last complaint. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;

  private constructor(child: ChildProcess, credentials: Credentials) {
    this.#child = child;
    this.credentials = credentials;
    let output = '';
    child.stderr?.on('data', (data) => {
      output = (output + data).slice(-KEPT_OUTPUT);
    });
    child.once('exit', () => child.stdio[3]?.destroy());
    this.ended = new Promise((resolve) => {
      child.once('error', ({ message }) => resolve(message));
      child.once('close', (code, signal) => resolve(signal ? `it was ended by ${signal}` : complaintIn(output, code)));
    });
  }

  static async start({ member, folder, data, listenaddr, credentials }: Launch): Promise<EtcdProcess> {
    const listening = { host: (await lookup(listenaddr)).address, port: member.port };
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const fileOf = (name: keyof Credentials): string => {
      const path = join(folder, `${name}.pem`);
      writeFileSync(path, credentials[name], { mode: 0o600 });
      return path;
    };
    const tls = { trusted_ca_file: fileOf('ca'), cert_file: fileOf('certificate'), key_file: fileOf('key') };
    const settings = {
      ...TUNING,
      ...tls,
      ...Object.fromEntries(Object.entries(tls).map(([name, path]) => [`peer_${name}`, path])),
      name: nameOf(member),
      data_dir: data,
      listen_client_urls: clientUrlOf(listening),
      listen_peer_urls: peerUrlOf(listening),
      advertise_client_urls: clientUrlOf(member),
      initial_advertise_peer_urls: peerUrlOf(member),
      initial_cluster: member.peers,
      initial_cluster_token: member.ensemble,
      initial_cluster_state: member.founder ? 'new' : 'existing',
    };
    const env = Object.fromEntries(
      Object.entries(settings).map(([name, value]) => [`ETCD_${name.toUpperCase()}`, String(value)]),
    );
    const child = spawn('/bin/sh', ['-c', WATCHED, requireEtcd()], {
      env: { ...env, PATH: process.env.PATH },
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    });
    return new EtcdProcess(child, credentials);
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGTERM');
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), STOP_MS);
    await this.ended;
    clearTimeout(timer);
  }
}

function complaintIn(output: string, code: number | null): string {
  const lines = output.trim().split('\n');
  const line = lines.findLast((some) => /^panic|"level":"(fatal|panic)"/.test(some)) ?? lines.at(-1);
  return line?.replace(/,"stacktrace":.*/, '}').slice(0, 500) || `it ended with status ${code}`;
}
