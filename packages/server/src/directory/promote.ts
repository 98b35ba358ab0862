import { existsSync, writeFileSync } from 'node:fs';
import { ColonnadeError, formatAddress, node, present } from '@colonnade/protocol';
import { checkOthers } from '../daemon/check-others.ts';
import { Closers } from '../daemon/closers.ts';
import { openLog } from '../daemon/open-log.ts';
import { nodeConnector } from '../network/connect.ts';
import { readLineage } from './lineage.ts';
import { isRunning, lockDirectory } from './lock.ts';
import { readHome } from './log-home.ts';
import type { NodeDirectory } from './node-directory.ts';
import { localHost } from './settings.ts';

/**
 * A node that is running does this itself. For one that is not, this process stands in. Gives nothing if it has only let
 * the node's member of etcd start.
 */
export async function promoteNode(
  directory: NodeDirectory,
  promotion: node.Promotion,
): Promise<node.Promoted | undefined> {
  const { name, role } = directory.identity;
  const { kind } = readHome(directory.path);
  if (kind === 'own' && promotion.acceptLoss && existsSync(directory.file('member')))
    return void writeFileSync(directory.file('memberTrusted'), '');
  if (kind !== 'embedded')
    throw new ColonnadeError('55000', 'this cluster keeps its commit log in etcd, and elects its leader by itself');
  if (role === 'coordinator')
    throw new ColonnadeError('55000', `node "${name}" is a coordinator, and only a data node can keep the commit log`);
  const closers = new Closers();
  try {
    if (!isRunning(directory)) {
      closers.add(lockDirectory(directory));
      await checkOthers(directory);
      return await present(openLog(directory, readLineage(directory), closers).embedded).promote(promotion);
    }
    const settings = directory.settings();
    const address = formatAddress({ host: localHost(settings), port: settings.port });
    const daemon = nodeConnector(directory)({ name, address });
    closers.add(() => daemon.close());
    return await daemon.unary(node.FollowerService.promote, promotion);
  } finally {
    await closers.close();
  }
}
