// A leader need not wait out the lease of a node that is down. It ends that node's tenure by a commit, and then frees its
// locks. Should the node still run, it reads that in any later head, and nothing that relied on those locks can commit.
import { randomUUID } from 'node:crypto';
import type { ClusterState, Proposal } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';

const counterOf = (node: string): string => `locks of ${node}`;

export function tenureOf({ counters }: ClusterState, node: string): number {
  return counters.get(counterOf(node)) ?? 0;
}

export function endingTenure(state: ClusterState, node: string): Proposal {
  const [{ version }, from] = [state, tenureOf(state, node)];
  const actions = [{ kind: 'count', counter: counterOf(node), from, to: from + 1 } as const];
  return { transaction: randomUUID(), startedAt: version, snapshot: version, created: [], actions };
}

export function requireTenure(state: ClusterState, { locks }: Proposal): void {
  if (locks && locks.tenure !== tenureOf(state, locks.node)) throw lockLost();
}

export function lockLost(): ColonnadeError {
  return new ColonnadeError('40001', 'the transaction may have lost a lock', {
    detail: 'Its coordinator was out of touch with the leader.',
    hint: 'Run the transaction again.',
  });
}
