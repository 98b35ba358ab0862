// A folder of backups: a manifest for each, and the segments that they share (docs/formats.md).
import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { BACKUP_CONTENTS, type BackupContents, type BackupSegment, readContents } from '@colonnade/jobs';
import { ColonnadeError } from '@colonnade/protocol';
import { bucketAt, isInBucket } from '../target/bucket.ts';
import { bucketStorage } from './bucket-storage.ts';
import { diskStorage } from './disk-storage.ts';
import type { LockedKey } from './login-key.ts';
import { type BackupStorage, LOCK, segmentPath } from './storage.ts';

export interface Manifest {
  readonly contents: BackupContents;
  readonly loginKey?: LockedKey | undefined;
}

const MANIFEST_NAME = /^backup-([1-9]\d*)\.json$/;
const manifestName = (number: number): string => `backup-${number}.json`;

export class BackupFolder {
  readonly path: string;
  readonly storage: BackupStorage;
  /** Those at its top, as of the last look. */
  #names: readonly string[] = [];

  private constructor(path: string, storage: BackupStorage) {
    this.path = path;
    this.storage = storage;
  }

  /** A folder on this machine, or an `s3://` prefix. */
  static async open(path: string): Promise<BackupFolder> {
    const folder = new BackupFolder(path, isInBucket(path) ? bucketStorage(await bucketAt(path)) : diskStorage(path));
    await folder.look();
    return folder;
  }

  async look(): Promise<void> {
    this.#names = await this.storage.names();
  }

  /** Makes it this backup's alone, until what it gives is called. */
  async claim(): Promise<() => void> {
    if (this.#names.length > 0 && !this.#names.some((name) => name === LOCK || MANIFEST_NAME.test(name)))
      throw new ColonnadeError('58P02', `${this.path} is neither empty nor a folder of backups`);
    const unlock = await this.storage.claim();
    await this.look();
    return unlock;
  }

  /** Of the backups that were finished, oldest first. */
  numbers(): number[] {
    return this.#names.flatMap((name) => Number(MANIFEST_NAME.exec(name)?.[1]) || []).sort((a, b) => a - b);
  }

  requireNumbers(): number[] {
    const numbers = this.numbers();
    if (numbers.length > 0) return numbers;
    throw new ColonnadeError('58P01', `there is no backup in ${this.path}`, {
      detail: this.#names.includes('segments') ? 'One was begun there, and was not finished.' : undefined,
    });
  }

  async read(number: number): Promise<Manifest> {
    if (!this.numbers().includes(number))
      throw new ColonnadeError('58P01', `there is no backup ${number} in ${this.path}`, {
        hint: `It has ${this.requireNumbers().join(', ')}.`,
      });
    const { sha256, ...manifest } = await this.storage.readManifest(manifestName(number));
    if (sha256 === digestOf(manifest)) return { ...manifest, contents: readContents(manifest.contents) };
    throw this.#damaged(manifestName(number));
  }

  /** With this the backup exists, so its segments must be stored already. */
  async write(number: number, manifest: Manifest): Promise<void> {
    const stored = { ...manifest, contents: BACKUP_CONTENTS.stored(manifest.contents) };
    await this.storage.writeManifest(manifestName(number), { sha256: digestOf(stored), ...stored });
    await this.look();
  }

  remove(number: number): Promise<void> {
    return this.storage.removeManifest(manifestName(number));
  }

  /** Throws, after the last of its bytes, if they are not those that were backed up. */
  async *readSegment({ id, bytes, checksum }: BackupSegment): AsyncGenerator<Uint8Array> {
    const found = { bytes: 0, checksum: 0 };
    for await (const piece of this.storage.readSegment(checkedId(id))) {
      found.bytes += piece.length;
      found.checksum = crc32(piece, found.checksum);
      yield piece;
    }
    if (found.bytes !== bytes || found.checksum !== checksum) throw this.#damaged(segmentPath(id));
  }

  /** Says what is wrong with a segment's file, if anything. */
  async faultOf(segment: BackupSegment): Promise<string | undefined> {
    try {
      for await (const _ of this.readSegment(segment));
      return undefined;
    } catch (error) {
      return (error as Error).message;
    }
  }

  #damaged(file: string): ColonnadeError {
    return new ColonnadeError(
      'XX001',
      `${this.path.replace(/\/$/, '')}/${file} is damaged: its checksum does not match`,
    );
  }
}

/** Each once, although clones and history share some. */
export function segmentsOf({ data, history }: BackupContents): BackupSegment[] {
  const all = [...[...data, ...(history?.eras ?? [])].flatMap(({ segments }) => segments), ...(history?.journal ?? [])];
  return [...new Map(all.map((segment) => [segment.id, segment])).values()];
}

export function bytesIn(segments: readonly BackupSegment[]): number {
  return segments.reduce((sum, { bytes }) => sum + bytes, 0);
}

/** An id comes from a server or a manifest, and becomes a file's name. */
export function checkedId(id: string): string {
  if (/^[\w-]+$/.test(id)) return id;
  throw new ColonnadeError('22023', `invalid segment id ${JSON.stringify(id)}`);
}

function digestOf({ contents, loginKey }: Omit<Manifest, 'contents'> & { readonly contents: unknown }): string {
  return createHash('sha256')
    .update(JSON.stringify([loginKey, contents]))
    .digest('hex');
}
