// A member's write-ahead log. It is read here because etcd cannot be asked without being started, and then it votes.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { etcd, takingTurns } from '@colonnade/protocol';

const FRAME_BYTES = 8;
const [ENTRY, SNAPSHOT] = [2, 5];

export interface RaftPosition {
  readonly term: number;
  readonly index: number;
}

const NO_POSITION: RaftPosition = { term: 0, index: 0 };

/** What a copy of the files does not have in common with them, or has less of. */
export interface WalStamp {
  readonly identity: string;
  readonly writtenAt: number;
}

const folderIn = (data: string): string => join(data, 'member/wal');

/** The newest comes first. */
function filesIn(data: string): string[] {
  const folder = folderIn(data);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.wal')) : [];
  return names
    .sort()
    .reverse()
    .map((name) => join(folder, name));
}

export function stampOf(data: string): WalStamp {
  const [newest] = filesIn(data);
  if (!newest) return { identity: '', writtenAt: 0 };
  const { ino, birthtimeMs } = statSync(folderIn(data));
  return { identity: `${ino}/${birthtimeMs}`, writtenAt: statSync(newest).mtimeMs };
}

/** A snapshot that the member made itself is of an earlier entry, and one that it was sent takes the place of all. */
export async function lastPositionIn(data: string): Promise<RaftPosition> {
  const pause = takingTurns();
  let snapshot = NO_POSITION;
  for (const path of filesIn(data)) {
    let entry: RaftPosition | undefined;
    for (const { type, position } of positionsIn(await readFile(path))) {
      if (type === ENTRY) entry = position;
      else if (position.index > snapshot.index) snapshot = position;
      await pause();
    }
    if (entry) return entry.index >= snapshot.index ? entry : snapshot;
  }
  return snapshot;
}

/** Each record follows its length, and is padded to eight bytes. The room after the last is filled with zeros. */
function* positionsIn(file: Buffer): Generator<{ type: number; position: RaftPosition }> {
  try {
    for (let at = 0, length = file.readUInt32LE(at); length > 0; length = file.readUInt32LE(at)) {
      const { type, data } = etcd.WalRecord.decode(file.subarray(at + FRAME_BYTES, at + FRAME_BYTES + length));
      if (type === ENTRY) yield { type, position: etcd.WalEntry.decode(data) };
      if (type === SNAPSHOT) yield { type, position: etcd.WalSnapshot.decode(data) };
      at += FRAME_BYTES * (1 + Math.ceil(length / FRAME_BYTES));
    }
  } catch {
    // The file is full, or its last write was torn.
  }
}
