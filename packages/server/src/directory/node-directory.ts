import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { ColonnadeError, formatAddress } from '@colonnade/protocol';
import { z } from 'zod';
import { ClusterSecret } from '../security/cluster-secret.ts';
import { JsonFile } from './json-file.ts';
import { localNodes, readLocalCluster } from './local-cluster.ts';
import { checkSettingName, localHost, parseSettings, type Settings, type SettingTexts } from './settings.ts';

const identitySchema = z.object({
  name: z.string(),
  id: z.string().optional(),
  role: z.enum(['data', 'coordinator', 'both']),
  cluster: z.string(),
  admin: z.string(),
  secret: z.string(),
  caCertificate: z.string(),
  caKey: z.string(),
  forked: z.boolean().optional(),
  /** During a rotation, the key that is accepted too: first the new one, and then the old. */
  otherSecret: z.string().optional(),
  otherAuthority: z.object({ caCertificate: z.string(), caKey: z.string() }).optional(),
});

/** Who a node is, and the cluster's keys. Only a fork or a rotation changes it. */
export type Identity = z.infer<typeof identitySchema>;

const knownNodeSchema = identitySchema.pick({ name: true, role: true }).extend({ address: z.string() });
type KnownNode = z.infer<typeof knownNodeSchema>;

export const KNOWN_NODES_FILE = new JsonFile(1, z.object({ nodes: z.array(knownNodeSchema) }), { checksummed: true });
export const IDENTITY_FILE = new JsonFile(1, identitySchema, { checksummed: true });
export const SETTINGS_FILE = new JsonFile(1, z.object({ settings: z.record(z.string(), z.string()) }));

/** The files of a node's directory. */
const FILES = {
  identity: 'node.json',
  settings: 'settings.json',
  log: 'commit-log.sqlite',
  mark: 'commit-log.mark',
  etcd: 'etcd.json',
  home: 'log-home.json',
  staged: 'staged-logs',
  member: 'etcd-member.json',
  memberTrusted: 'etcd-member.trusted',
  etcdFolder: 'etcd',
  etcdData: 'etcd/data',
  nodes: 'known-nodes.json',
  lineage: 'incarnations.json',
  segments: 'segments',
  spill: 'spill',
  queryHistory: 'query-history',
  lock: 'daemon.lock',
  pid: 'daemon.pid',
  output: 'daemon.log',
};

export function fileIn(directory: string, file: keyof typeof FILES): string {
  return join(directory, FILES[file]);
}

export function isNodeDirectory(path: string): boolean {
  return existsSync(fileIn(path, 'identity'));
}

function notANode(path: string): ColonnadeError {
  const local = readLocalCluster(path);
  if (!local) {
    return new ColonnadeError('58P01', `${path} is not a node's directory, or this user may not read it`, {
      hint: 'Make one with colonnade init or colonnade join.',
    });
  }
  const names = localNodes(local).map(({ name }) => name);
  return new ColonnadeError('58P01', `${path} holds a whole local cluster, and not one node`, {
    hint: `Name one of its folders (${names.join(', ')}). colonnade local up and local down start and stop them all.`,
  });
}

export class NodeDirectory {
  readonly path: string;
  /** It follows a rotation. */
  readonly secret = new ClusterSecret('');
  #identity: Identity;

  constructor(path: string) {
    this.path = resolve(path);
    if (!isNodeDirectory(this.path)) throw notANode(this.path);
    this.#identity = IDENTITY_FILE.read(this.file('identity'));
    this.secret.change(this.identity.secret, this.identity.otherSecret);
  }

  get identity(): Identity {
    return this.#identity;
  }

  /** The CAs that the node accepts, as PEM. The one in use comes first. */
  get trusted(): string {
    const { caCertificate, otherAuthority } = this.identity;
    return otherAuthority ? `${caCertificate.trimEnd()}\n${otherAuthority.caCertificate}` : caCertificate;
  }

  /** Makes an empty directory that only its owner can enter. */
  static prepare(path: string): void {
    mkdirSync(path, { recursive: true });
    if (isNodeDirectory(path)) throw new ColonnadeError('58P02', `${resolve(path)} is already a node's directory`);
    if (readdirSync(path).some((name) => name !== 'lost+found'))
      throw new ColonnadeError('58P02', `${resolve(path)} is not empty`);
    chmodSync(path, 0o700);
  }

  /** The identity goes last: with it, the directory is a node's. */
  static complete(path: string, identity: Identity, settings: SettingTexts): NodeDirectory {
    SETTINGS_FILE.write(fileIn(path, 'settings'), { settings });
    IDENTITY_FILE.write(fileIn(path, 'identity'), identity);
    return new NodeDirectory(path);
  }

  /** The first release wrote the identity without one. */
  addChecksum(): void {
    if (!readFileSync(this.file('identity'), 'utf8').includes('"checksum"')) this.rewriteIdentity({});
  }

  rewriteIdentity(changes: Partial<Identity>): void {
    const identity = { ...this.identity, ...changes };
    IDENTITY_FILE.write(this.file('identity'), identity);
    this.#identity = identity;
    this.secret.change(identity.secret, identity.otherSecret);
  }

  file(name: keyof typeof FILES): string {
    return fileIn(this.path, name);
  }

  /** The cluster's nodes, as this one last saw them. It is only a hint of where to ask, so it may be missing or damaged. */
  knownNodes(): KnownNode[] {
    return KNOWN_NODES_FILE.readIfSound(this.file('nodes'))?.nodes ?? [];
  }

  rememberNodes(current: readonly KnownNode[]): void {
    const nodes = current.map(({ name, role, address }) => ({ name, role, address }));
    if (!isDeepStrictEqual(nodes, this.knownNodes())) KNOWN_NODES_FILE.write(this.file('nodes'), { nodes });
  }

  /** Only those that have been set. */
  settingTexts(): SettingTexts {
    return SETTINGS_FILE.read(this.file('settings')).settings;
  }

  settings(): Settings {
    return parseSettings(this.settingTexts());
  }

  /** An empty value returns a setting to its default. */
  changeSettings(changes: SettingTexts): void {
    Object.keys(changes).forEach(checkSettingName);
    const settings = Object.fromEntries(
      Object.entries({ ...this.settingTexts(), ...changes }).filter(([, text]) => text !== ''),
    );
    parseSettings(settings);
    SETTINGS_FILE.write(this.file('settings'), { settings });
  }

  /** Logs in as the first admin, with a password that whoever can read this directory can derive. */
  url(): string {
    const { role, admin } = this.identity;
    const settings = this.settings();
    const address =
      role === 'data' ? this.#coordinators() : formatAddress({ host: localHost(settings), port: settings.port });
    return `colonnade://${encodeURIComponent(admin)}:${this.secret.directoryPassword()}@${address}/main`;
  }

  #coordinators(): string {
    const known = this.knownNodes().filter(({ role }) => role !== 'data');
    return known.map(({ address }) => address).join(',') || (this.settings().contact?.address ?? '');
  }
}
