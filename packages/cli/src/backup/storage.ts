import { JsonFile } from '@colonnade/server';
import { z } from 'zod';
import { type LockedKey, lockedKeySchema } from './login-key.ts';

export const LOCK = 'backup.lock';
export const segmentPath = (id: string): string => `segments/${id}.arrow`;

/** Its contents are read once they match their checksum. */
export const MANIFEST_FILE = new JsonFile(
  2,
  z.object({ sha256: z.string(), loginKey: lockedKeySchema.optional(), contents: z.custom<unknown>() }),
);

/** A manifest, with its contents as they are stored. */
export interface StoredManifest {
  readonly sha256: string;
  readonly loginKey?: LockedKey | undefined;
  readonly contents: unknown;
}

/** Where backups are kept. A manifest or a segment is there whole, or not at all. */
export interface BackupStorage {
  /** Of the files and folders at its top. */
  names(): Promise<string[]>;
  /** Keeps any other backup from writing, until what it gives is called. */
  claim(): Promise<() => void>;
  readManifest(name: string): Promise<StoredManifest>;
  writeManifest(name: string, manifest: StoredManifest): Promise<void>;
  removeManifest(name: string): Promise<void>;
  segmentIds(): Promise<string[]>;
  readSegment(id: string): AsyncIterable<Uint8Array>;
  writeSegment(id: string, pieces: AsyncIterable<Uint8Array>, bytes: number): Promise<void>;
  removeSegments(ids: readonly string[]): Promise<void>;
}
