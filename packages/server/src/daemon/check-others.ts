import { alreadyLive } from '@colonnade/catalog';
import { hasCode, node } from '@colonnade/protocol';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { advertisedAddress } from '../directory/settings.ts';
import { nodeConnector } from '../network/connect.ts';
import { OTHER_PROTOCOL } from '../network/node-protocol.ts';

const TIMEOUT_MS = 3000;

/**
 * Throws if a running node speaks another protocol, or is this very node. That comes before this one opens the log, which
 * it must not write to then. A node that is down finds out when it starts.
 */
export async function checkOthers(directory: NodeDirectory): Promise<void> {
  const { name } = directory.identity;
  const connect = nodeConnector(directory);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const ask = async (other: node.NodeAddress): Promise<void> => {
    const peer = connect(other);
    const answers = await peer
      .unary(node.WorkerService.ping, {}, { signal })
      .catch((error: unknown) => (hasCode(error, OTHER_PROTOCOL) ? Promise.reject(error) : undefined))
      .finally(() => peer.close());
    if (answers && other.name === name) throw alreadyLive(other);
  };
  await Promise.all([...directory.knownNodes(), { name, address: advertisedAddress(directory.settings()) }].map(ask));
}
