import { type ClusterState, dataNodes } from '@colonnade/catalog';
import type { Peers } from '@colonnade/executor';
import { type admin, node, toColonnadeError } from '@colonnade/protocol';

/** Has every data node read its file of the commit log. One that is damaged is always written anew, while memory has it. */
export async function checkLogs(
  state: ClusterState,
  peers: Peers,
  signal: AbortSignal,
): Promise<{ problems: admin.LogProblem[]; unchecked: string[] }> {
  const problems: admin.LogProblem[] = [];
  const unchecked: string[] = [];
  const check = async (target: node.NodeAddress): Promise<void> => {
    try {
      const { mendedLog, logFault } = await peers
        .get(target)
        .unary(node.WorkerService.condition, { scrub: true }, { signal });
      if (mendedLog) problems.push({ problem: `on node "${target.name}", ${mendedLog}`, remedy: '', repaired: true });
      if (logFault) problems.push({ ...logFault, repaired: false });
    } catch (error) {
      unchecked.push(toColonnadeError(error).message);
    }
  };
  await Promise.all(dataNodes(state).map(check));
  return { problems, unchecked };
}
