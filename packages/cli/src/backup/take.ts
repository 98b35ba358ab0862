import { PassThrough } from 'node:stream';
import type { Admin } from '@colonnade/client';
import { type BackupContents, type BackupSegment, following, readContents } from '@colonnade/jobs';
import { type backup, ColonnadeError, counted, formatSize } from '@colonnade/protocol';
import { startProgress } from '../output/progress.ts';
import { report } from '../output/streams.ts';
import { BackupFolder, bytesIn, checkedId, segmentsOf } from './folder.ts';
import { lockKey } from './login-key.ts';
import type { BackupStorage } from './storage.ts';

export interface BackupOptions {
  readonly keyFile?: string;
  readonly keep?: number;
}

type Pieces = AsyncGenerator<backup.BackupPiece>;

/** The replica failed, and the segment comes again from another. */
const NOT_WHOLE = new Error('not whole');

export async function takeBackup(admin: Admin, path: string, { keyFile, keep }: BackupOptions): Promise<void> {
  const folder = await BackupFolder.open(path);
  const unlock = await folder.claim();
  const wanted = new PassThrough({ objectMode: true });
  const pieces = admin.backups.take(wanted);
  try {
    const { contents: whole, key } = await receiveContents(pieces);
    const contents = following(whole, await previousIn(folder, whole.cluster));
    const loginKey = key === '' ? undefined : lockKey(key, keyFile, path);
    const segments = segmentsOf(contents);
    const lacking = await lackingFrom(folder, segments);
    await receiveSegments(lacking, folder.storage, (id) => wanted.write({ id }), pieces);
    const number = (folder.numbers().at(-1) ?? 0) + 1;
    await folder.write(number, { contents, loginKey });
    const sizes = `${formatSize(bytesIn(segments))}, of which ${formatSize(bytesIn(lacking))} was copied`;
    report(`Made backup ${number} in ${path}: ${counted(contents.data.length, 'table')}, ${sizes}.`);
    if (keep !== undefined) await prune(folder, keep);
  } finally {
    await pieces.return(undefined);
    unlock();
  }
}

/** It must be of this cluster. Otherwise a new, empty cluster's backup would become the latest, and --keep would remove those of the lost one. */
async function previousIn(folder: BackupFolder, cluster: string): Promise<BackupContents | undefined> {
  for (const number of folder.numbers().reverse()) {
    const earlier = await readable(folder, number);
    if (earlier?.cluster === cluster) return earlier;
    if (earlier)
      throw new ColonnadeError('55000', `${folder.path} holds the backups of another cluster`, {
        hint: 'Give each cluster a folder of its own.',
      });
  }
  return undefined;
}

async function readable(folder: BackupFolder, number: number): Promise<BackupContents | undefined> {
  try {
    return (await folder.read(number)).contents;
  } catch (error) {
    report(`WARNING: ${(error as Error).message}`);
    return undefined;
  }
}

/** A file that is there is read through: a new backup must not rest on one that has gone bad. */
async function lackingFrom(folder: BackupFolder, segments: BackupSegment[]): Promise<BackupSegment[]> {
  const lacking: BackupSegment[] = [];
  const stored = new Set(await folder.storage.segmentIds());
  for (const segment of segments) {
    const there = stored.has(checkedId(segment.id));
    const fault = there ? await folder.faultOf(segment) : undefined;
    if (fault) report(`WARNING: ${fault}. It is copied again.`);
    if (fault || !there) lacking.push(segment);
  }
  return lacking;
}

async function nextOf(pieces: Pieces): Promise<backup.BackupPiece['piece']> {
  const { done, value } = await pieces.next();
  if (done) throw new ColonnadeError('08P01', 'the server broke off the backup');
  return value.piece;
}

async function receiveContents(pieces: Pieces): Promise<{ contents: BackupContents; key: string }> {
  const parts: Uint8Array[] = [];
  let piece = await nextOf(pieces);
  for (; piece?.$case === 'bytes'; piece = await nextOf(pieces)) parts.push(piece.value);
  return { contents: readContents(JSON.parse(Buffer.concat(parts).toString())), key: String(piece?.value) };
}

async function receiveSegments(
  segments: readonly BackupSegment[],
  storage: BackupStorage,
  ask: (id: string) => void,
  pieces: Pieces,
): Promise<void> {
  async function* oneCopy(): AsyncGenerator<Uint8Array> {
    let piece = await nextOf(pieces);
    for (; piece?.$case === 'bytes'; piece = await nextOf(pieces)) yield piece.value;
    if (piece?.value !== true) throw NOT_WHOLE;
  }
  const store = (id: string, bytes: number): Promise<void> =>
    storage
      .writeSegment(id, oneCopy(), bytes)
      .catch((error: unknown) => (error === NOT_WHOLE ? store(id, bytes) : Promise.reject(error)));
  const progress = startProgress(bytesIn(segments));
  try {
    for (const { id } of segments) ask(id);
    for (const { id, bytes } of segments) {
      await store(id, bytes);
      progress.increment(bytes);
    }
  } finally {
    progress.stop();
  }
}

/** Manifests go before their segments, so no backup is ever left without some. */
async function prune(folder: BackupFolder, keep: number): Promise<void> {
  const numbers = folder.numbers();
  const used = new Set<string>();
  for (const kept of numbers.slice(-keep))
    for (const { id } of segmentsOf((await folder.read(kept)).contents)) used.add(id);
  const old = numbers.slice(0, -keep);
  for (const number of old) await folder.remove(number);
  await folder.storage.removeSegments((await folder.storage.segmentIds()).filter((id) => !used.has(id)));
  if (old.length > 0) report(`Removed backup ${old.join(', ')}.`);
}
