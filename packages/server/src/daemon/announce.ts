import type { Peers } from '@colonnade/executor';
import { type ColonnadeError, hasCode, node, toColonnadeError } from '@colonnade/protocol';
import { admitStarted } from '../services/admission.ts';
import type { Closers } from './closers.ts';
import type { OpenLog } from './open-log.ts';

const RETRY_MS = 1000;
/** The leader cannot be reached, or cannot commit just now. */
const PASSING = ['08001', '08006', '08007', '53000', '53100', '58030'];

/**
 * Tells the leader that this node serves. If that has to wait for another node, it goes on in the background and the
 * reason is returned, since nodes may start in any order.
 */
export async function announce(peers: Peers, opened: OpenLog, closers: Closers): Promise<ColonnadeError | undefined> {
  const { self, log, electionMs } = opened;
  const tell = (leader: node.NodeAddress): Promise<unknown> =>
    leader.name === self.name
      ? admitStarted(peers, opened, self)
      : peers.get(leader).unary(node.LeaderService.announce, self);
  // Following the log, it learns where the other nodes are before it can lose this leader.
  const attempt = (): Promise<unknown> => log.callLeader(tell, electionMs).then(() => log.head());
  let timer: NodeJS.Timeout | undefined;
  let closed = false;
  closers.add(() => {
    closed = true;
    clearTimeout(timer);
  });
  const retry = (error?: unknown): void => {
    // A copy that has been refused must not slip in when the node itself next stops.
    if (!closed && !hasCode(error, '57P03', '42710')) timer = setTimeout(() => attempt().catch(retry), RETRY_MS);
  };
  try {
    await attempt();
    return undefined;
  } catch (error) {
    if (!hasCode(error, ...PASSING)) throw error;
    retry();
    return toColonnadeError(error);
  }
}
