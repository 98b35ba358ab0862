import { JsonFile } from '@colonnade/server';
import { z } from 'zod';
import { lockedKeySchema } from './login-key.ts';

export const LOCK = 'backup.lock';
export const segmentPath = (id: string): string => `segments/${id}.arrow`;

/** Its contents are read once they match their checksum. */
const manifestSchema = z.object({
  sha256: z.string(),
  loginKey: lockedKeySchema.optional(),
  contents: z.custom<unknown>(),
});
type StoredManifest = z.infer<typeof manifestSchema>;

export const MANIFEST_FILE = new JsonFile(2, manifestSchema);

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
