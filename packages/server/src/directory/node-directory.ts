import { chmodSync, existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ColonnadeError, formatAddress } from '@colonnade/protocol';
import { z } from 'zod';
import { ClusterSecret } from '../security/cluster-secret.ts';
import { JsonFile } from './json-file.ts';
import { checkSettingName, localHost, parseSettings, type Settings, type SettingTexts } from './settings.ts';

const identitySchema = z.object({
  name: z.string(),
  role: z.enum(['data', 'coordinator', 'both']),
  cluster: z.string(),
  keeper: z.string(),
  admin: z.string(),
  secret: z.string(),
  caCertificate: z.string(),
  caKey: z.string(),
});

/** Who a node is, and the cluster's keys. It never changes. */
export type Identity = z.infer<typeof identitySchema>;

const IDENTITY_FILE = new JsonFile(1, identitySchema);
const SETTINGS_FILE = new JsonFile(1, z.object({ settings: z.record(z.string(), z.string()) }));

/** The files of a node's directory. */
const FILES = {
  identity: 'node.json',
  settings: 'settings.json',
  log: 'commit-log.sqlite',
  segments: 'segments',
  spill: 'spill',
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

export class NodeDirectory {
  readonly path: string;
  readonly identity: Identity;

  constructor(path: string) {
    this.path = resolve(path);
    if (!isNodeDirectory(this.path)) {
      throw new ColonnadeError('58P01', `${this.path} is not a node's directory, or this user may not read it`, {
        hint: 'Make one with colonnade init or colonnade join.',
      });
    }
    this.identity = IDENTITY_FILE.read(this.file('identity'));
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

  file(name: keyof typeof FILES): string {
    return fileIn(this.path, name);
  }

  get isKeeper(): boolean {
    return this.identity.name === this.identity.keeper;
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
    if (this.isKeeper === Boolean(parseSettings(settings).keeper)) {
      throw new ColonnadeError(
        '22023',
        `the setting keeper ${this.isKeeper ? 'does not apply to the keeper itself' : 'cannot be empty'}`,
      );
    }
    SETTINGS_FILE.write(this.file('settings'), { settings });
  }

  /** Logs in as the first admin, with a password that whoever can read this directory can derive. */
  url(): string {
    const { role, admin, secret } = this.identity;
    const settings = this.settings();
    const address =
      role === 'data' ? settings.keeper : formatAddress({ host: localHost(settings), port: settings.port });
    return `colonnade://${encodeURIComponent(admin)}:${new ClusterSecret(secret).directoryPassword()}@${address}/main`;
  }
}
