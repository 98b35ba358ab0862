// etcd may have been put back to an older state, with nothing in it to show that. The data nodes know how far it went.
import { type ClusterState, dataNodes } from '@colonnade/catalog';
import type { node } from '@colonnade/protocol';
import type { BackEndOptions } from '../back-end.ts';
import type { Sighting } from './seen.ts';

/** No longer than a new leader waits for the last one's lease. */
const ANSWER_MS = 1000;

/** What the other data nodes have seen of the log, as far as they answer. */
export async function askWitnesses(
  { self, book, transport }: BackEndOptions,
  state: ClusterState,
): Promise<Sighting[]> {
  const ask = async (target: node.NodeAddress): Promise<Sighting[]> => {
    const { seen } = await transport(book.latest(target)).locate(self, AbortSignal.timeout(ANSWER_MS));
    return seen ? [{ name: target.name, point: seen }] : [];
  };
  const others = dataNodes(state).filter(({ name }) => name !== self.name);
  return (await Promise.all(others.map((other) => ask(other).catch(() => [])))).flat();
}
