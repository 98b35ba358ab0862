// Findings about failover and rotations.
import { dataNodes, FAILOVER_NODES } from '@colonnade/catalog';
import { counted } from '@colonnade/protocol';
import type { Finding, Observed } from './conditions.ts';

export function noFailover({ state, log: { etcd, leader } }: Observed): Finding[] {
  const isOwn = state.logHomes.get(1)?.kind === 'own';
  if (dataNodes(state).length < FAILOVER_NODES || etcd.length >= (isOwn ? FAILOVER_NODES : 1)) return [];
  const cause = isOwn
    ? `etcd has ${counted(etcd.length, 'member')}, and needs both`
    : `it stops if node "${leader}" does`;
  const isAsked = (state.logWishes.get(1)?.kind ?? 'embedded') !== 'embedded';
  const remedy = isAsked ? 'See what that waits for: colonnade failover status' : 'Turn that on: colonnade failover on';
  return [
    { severity: 'notice', problem: `The cluster does not fail over by itself: ${cause}.`, remedy, advice: !isAsked },
  ];
}

export function openRotation({ state }: Observed): Finding[] {
  const rotation = state.rotations.get(1);
  if (!rotation || rotation.phase === 'done') return [];
  const problem = `The cluster's ${rotation.of === 'ca' ? 'CA' : 'secret'} is being rotated, and the old one may still be accepted.`;
  const advice = rotation.phase === 'prepared' ? 'Once clients have the new CA' : 'It goes on by itself. To follow it';
  return [{ severity: 'notice', problem, remedy: `${advice}: colonnade rotate ${rotation.of}` }];
}
