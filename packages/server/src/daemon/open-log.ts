import { existsSync } from 'node:fs';
import type { Peers } from '@colonnade/executor';
import { Keeper, LogFile, RemoteLog } from '@colonnade/log';
import { ColonnadeError, node } from '@colonnade/protocol';
import { keeperValidator } from '@colonnade/transaction';
import type { NodeDirectory } from '../directory/node-directory.ts';
import type { Closers } from './closers.ts';

/** The commit log as this node has it. A coordinator has no file, and keeps its cache in memory. */
export function openLog(
  directory: NodeDirectory,
  peers: Peers,
  closers: Closers,
): { log: Keeper | RemoteLog; file: LogFile | undefined } {
  const { name, role, keeper } = directory.identity;
  const path = directory.file('log');
  if (directory.isKeeper && !existsSync(path)) throw new ColonnadeError('58P01', `the commit log ${path} is missing`);
  const file = role === 'coordinator' ? undefined : new LogFile(path);
  closers.add(() => file?.close());
  if (file && directory.isKeeper) {
    const log = new Keeper({
      name,
      file,
      validate: keeperValidator(Date.now),
      append: (follower, request) => peers.get(follower).unary(node.FollowerService.append, request),
    });
    return { log, file };
  }
  const peer = peers.get({ name: keeper, address: directory.settings().keeper });
  const log = new RemoteLog({
    follow: (positions) => peer.duplex(node.KeeperService.follow, positions),
    commit: (proposal) => peer.unary(node.KeeperService.commit, proposal),
  });
  closers.add(() => log.close());
  return { log, file };
}
