// The leader copies the log to its next home, while commits wait.
import { type ClusterState, dataNodes } from '@colonnade/catalog';
import { copyToEtcd, type LogPiece, type MemoryLog, piecesOf, writeCopy } from '@colonnade/log';
import { ColonnadeError, type node, steward, toColonnadeError } from '@colonnade/protocol';
import { stage } from '../directory/log-home.ts';
import { openMemoryMark } from '../directory/memory-mark.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { homeIn, withKeys } from './homes.ts';
import type { StewardParts } from './round.ts';

const STAGE_MS = 30_000;
/** How long the others are waited for, once the copy is on two disks. One that has none fetches it afterwards. */
const COURTESY_MS = 1000;

export async function copyLog(parts: StewardParts, log: MemoryLog, state: ClusterState): Promise<void> {
  const { copy, access } = await homeIn(parts, state);
  if (!access) return copyToDisks(parts, log, state, copy);
  return withKeys(parts, access, copy, (keys) =>
    copyToEtcd(log, keys).catch(async (error: unknown) => {
      if (toColonnadeError(error).code !== '08001') await keys.eraseThis().catch(() => {});
      throw error;
    }),
  );
}

async function copyToDisks(
  { directory, opened }: StewardParts,
  log: MemoryLog,
  state: ClusterState,
  copy: string,
): Promise<void> {
  const nodes = dataNodes(state);
  const others = nodes.filter(({ name }) => name !== opened.self.name);
  if (others.length === nodes.length) throw new ColonnadeError('55000', 'its leader is leaving the cluster');
  const pieces = [...piecesOf(log)];
  const send = async (target: node.NodeAddress): Promise<void> => {
    const requests = pieces.map((piece) => ({ copy, piece }));
    const options = { signal: AbortSignal.timeout(STAGE_MS) };
    for await (const _ of opened.peerOf(target).duplex(steward.StewardService.stage, requests, options)) return;
    throw new ColonnadeError('08006', `node "${target.name}" did not store the commit log`);
  };
  const sent = others.map(send);
  if (sent.length > 0) await Promise.any(sent).catch(({ errors }: AggregateError) => Promise.reject(errors[0]));
  const mark = await stage(directory.path, copy, (path) => writeCopy(path, pieces));
  // So this node goes on as the leader without waiting to compare logs with every other.
  const memory = openMemoryMark(directory);
  memory?.write(mark);
  memory?.close();
  await Promise.race([Promise.allSettled(sent), new Promise((resolve) => setTimeout(resolve, COURTESY_MS))]);
}

export async function* receiveCopy(
  { path }: NodeDirectory,
  requests: AsyncIterable<steward.StagedPiece>,
): AsyncGenerator<node.Nothing> {
  const pieces: LogPiece[] = [];
  for await (const { copy, piece } of requests) {
    pieces.push(piece);
    if (piece?.$case !== 'chain') continue;
    if (!/^[\d-]+$/.test(copy)) throw new ColonnadeError('08P01', 'that cannot name a copy of the commit log');
    await stage(path, copy, (file) => writeCopy(file, pieces));
    yield {};
  }
}
