import type { ClusterState } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { node } from '@colonnade/protocol';

const TIMEOUT_MS = 1000;

/** By the node's name. One that does not answer is left out. */
export async function askLoads(state: ClusterState, peers: Peers): Promise<[string, node.NodeLoad][]> {
  const ask = async (target: node.NodeAddress): Promise<[string, node.NodeLoad]> => {
    const options = { signal: AbortSignal.timeout(TIMEOUT_MS) };
    return [target.name, await peers.get(target).unary(node.WorkerService.load, {}, options)];
  };
  const answers = await Promise.allSettled(
    [...state.nodes.values()].filter(({ status }) => status !== 'lost').map(ask),
  );
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
}
