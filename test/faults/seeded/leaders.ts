// Finds out from outside who acts as the leader, by asking every data node for the head as a coordinator would.
import { setTimeout as sleep } from 'node:timers/promises';
import { node } from '@colonnade/protocol';
import { NodeDirectory } from '@colonnade/server';
import { epochOf } from '../../../packages/log/src/terms.ts';
import { nodeConnector } from '../../../packages/server/src/network/connect.ts';
import type { LeaderAnswer } from './leader-history.ts';
import type { NodeMachine } from './machines.ts';

const INTERVAL_MS = 150;

export function watchLeaders(dataNodes: NodeMachine[]) {
  const answers: LeaderAnswer[] = [];
  let running = true;
  async function watch({ name, address, dir }: NodeMachine) {
    const keysIn = ({ trusted, secret } = new NodeDirectory(dir)) => ({ trusted, secret });
    const keys = keysIn();
    const peer = nodeConnector(keys)({ name, address: `${address}:50000` });
    async function ask() {
      // They may have been rotated.
      Object.assign(keys, keysIn());
      const askedAt = performance.now();
      const end = { version: Number.MAX_SAFE_INTEGER, checkpointPart: 0 };
      for await (const { head, afterTerm } of peer.duplex(node.LeaderService.follow, [end]))
        answers.push({ name, epoch: epochOf(afterTerm), head, askedAt, answeredAt: performance.now() });
    }
    // No question waits for the last, so a node that wakes from a pause finds some that were asked after its time.
    for (; running; await sleep(INTERVAL_MS)) ask().catch(() => {});
    peer.close();
  }
  const watching = Promise.all(dataNodes.map(watch));
  return {
    answers,
    current: () => dataNodes.find(({ name }) => name === answers.at(-1)?.name) ?? dataNodes[0]!,
    async stop() {
      running = false;
      await watching;
    },
  };
}

export type Leaders = ReturnType<typeof watchLeaders>;
