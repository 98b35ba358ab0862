// A folder of backups: a manifest for each, and the segments that they share (docs/formats.md).
import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { BACKUP_CONTENTS, type BackupContents, type BackupSegment, readContents } from '@colonnade/jobs';
import { ColonnadeError, fileError, PIECE_BYTES } from '@colonnade/protocol';
import { JsonFile } from '@colonnade/server';
import { z } from 'zod';
import { type LockedKey, lockedKeySchema } from './login-key.ts';

export interface Manifest {
  readonly contents: BackupContents;
  readonly loginKey?: LockedKey | undefined;
}

/** Its contents are read once they match their checksum. */
export const MANIFEST_FILE = new JsonFile(
  2,
  z.object({ sha256: z.string(), loginKey: lockedKeySchema.optional(), contents: z.custom<unknown>() }),
);
const MANIFEST_NAME = /^backup-([1-9]\d*)\.json$/;

export class BackupFolder {
  readonly path: string;
  readonly segments: string;

  constructor(path: string) {
    this.path = path;
    this.segments = join(path, 'segments');
  }

  /** Of the backups that were finished, oldest first. */
  numbers(): number[] {
    const names = existsSync(this.path) ? readdirSync(this.path) : [];
    return names.flatMap((name) => Number(MANIFEST_NAME.exec(name)?.[1]) || []).sort((a, b) => a - b);
  }

  requireNumbers(): number[] {
    const numbers = this.numbers();
    if (numbers.length > 0) return numbers;
    throw new ColonnadeError('58P01', `there is no backup in ${this.path}`, {
      detail: existsSync(this.segments) ? 'One was begun there, and was not finished.' : undefined,
    });
  }

  read(number: number): Manifest {
    const path = this.#manifest(number);
    if (!existsSync(path))
      throw new ColonnadeError('58P01', `there is no backup ${number} in ${this.path}`, {
        hint: `It has ${this.requireNumbers().join(', ')}.`,
      });
    const { sha256, ...manifest } = MANIFEST_FILE.read(path);
    if (sha256 === digestOf(manifest)) return { ...manifest, contents: readContents(manifest.contents) };
    throw new ColonnadeError('XX001', `${path} is damaged: its checksum does not match`);
  }

  /** With this the backup exists, so its segments must be on disk already. */
  write(number: number, manifest: Manifest): void {
    const stored = { ...manifest, contents: BACKUP_CONTENTS.stored(manifest.contents) };
    MANIFEST_FILE.write(this.#manifest(number), { sha256: digestOf(stored), ...stored });
  }

  remove(number: number): void {
    rmSync(this.#manifest(number));
  }

  /** Throws, after the last of its bytes, if they are not those that were backed up. */
  async *readSegment({ id, bytes, checksum }: BackupSegment): AsyncGenerator<Uint8Array> {
    const path = join(this.segments, `${checkedId(id)}.arrow`);
    const found = { bytes: 0, checksum: 0 };
    try {
      for await (const piece of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
        found.bytes += piece.length;
        found.checksum = crc32(piece, found.checksum);
        yield piece;
      }
    } catch (error) {
      throw fileError(path, error);
    }
    if (found.bytes !== bytes || found.checksum !== checksum)
      throw new ColonnadeError('XX001', `${path} is damaged: its checksum does not match`);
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

  #manifest(number: number): string {
    return join(this.path, `backup-${number}.json`);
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
