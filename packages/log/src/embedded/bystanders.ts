import { type ClusterState, coordinators, dataNodes } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';

const ASK_MS = 1000;

/**
 * Asks the nodes that keep no log whether this one has been declared lost. If the cluster has any, one must answer, and
 * none may say so.
 */
export async function isStillCounted(
  { self, book, transport }: Pick<BackEndOptions, 'book' | 'transport'> & { readonly self: node.NodeAddress },
  state: ClusterState,
): Promise<boolean> {
  const storing = dataNodes(state);
  const others = coordinators(state).filter((other) => !storing.includes(other));
  const asked = others.map((other) => transport(book.latest(other)).locate(self, AbortSignal.timeout(ASK_MS)));
  const answers = (await Promise.allSettled(asked)).flatMap((answer) => ('value' in answer ? answer.value : []));
  return others.length === 0 || (answers.length > 0 && answers.every(({ disowned }) => !disowned));
}
