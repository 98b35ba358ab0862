// The leader takes the log to where an admin has asked for it.
import { type ClusterState, dataNodes, FAILOVER_NODES, type HomeKind, type LogHome, put } from '@colonnade/catalog';
import type { EtcdKeys } from '@colonnade/log';
import { hasCode } from '@colonnade/protocol';
import { compactTo } from '../own-etcd/space.ts';
import { accessTo, type Place, presentPlace, withKeys } from './homes.ts';
import { disband, foundEtcd, tendMembers } from './members.ts';
import { type Progress, type Round, record, settleAll } from './round.ts';

/** Two members of etcd would stop with either one, which the embedded log does not. */
export function wantedKind(state: ClusterState, now: HomeKind): HomeKind {
  const wish = state.logWishes.get(1)?.kind ?? now;
  if (wish !== 'own' || dataNodes(state).length >= FAILOVER_NODES) return wish;
  return now === 'own' ? 'embedded' : now;
}

export async function placeLog(round: Round): Promise<Progress> {
  const { state, opened } = round;
  const [wish, home] = [state.logWishes.get(1), state.logHomes.get(1)];
  const now = opened.backEnd.home.kind;
  const wanted = wantedKind(state, now);
  if (home?.left) return moveOut(round, home, home.left);
  if (wanted === 'own') {
    const { reports } = await settleAll(round, dataNodes(state));
    if (now === 'own') return tendMembers(round, reports);
    return (await foundEtcd(round, reports)) ?? moveLog(round, { kind: 'own' });
  }
  if (wanted === 'embedded' && now !== 'embedded') {
    // Commits would wait while a copy that cannot succeed is tried.
    const { reports, failures } = await settleAll(round, dataNodes(state));
    if (reports.size < 2 && failures.length > 0)
      return `the embedded log needs a second data node: ${failures.join('; ')}`;
    return moveLog(round, { kind: 'embedded' });
  }
  if (wish?.kind === 'etcd' && wish.request !== home?.request) return moveLog(round, wish);
  if (state.etcdMembers.size === 0) return undefined;
  await disband(round);
  await settleAll(round, dataNodes(state));
  return 'etcd is being stopped';
}

export async function moveLog(round: Round, { kind, sealedAccess }: Place): Promise<Progress> {
  const { state, leader, opened } = round;
  const access = await accessTo(round, state, { kind, sealedAccess });
  if (access) await withKeys(round, access, '', (keys) => keys.read(keys.head, 0));
  const generation = opened.backEnd.home.generation + 1;
  const copy = [generation, leader.epoch, Date.now()].map((number) => `${number}`.padStart(14, '0')).join('-');
  const [wish, before] = [state.logWishes.get(1), state.logHomes.get(1)];
  const request = wish?.sealedAccess === sealedAccess ? wish?.request : before?.request;
  await record(round, [
    put('logHomes', { id: 1, generation, copy, kind, sealedAccess, request, left: presentPlace(round) }),
  ]);
  // Being asked, it finds that the log has left.
  await leader.head().catch(() => {});
  return 'the commit log is moving';
}

/** Tells the nodes of the new home, and erases what came before it. */
async function moveOut(round: Round, home: LogHome, left: Place): Promise<Progress> {
  const { state, opened } = round;
  await settleAll(round, dataNodes(state));
  const { keys } = opened.backEnd.parts;
  if (keys) await erase(round, keys, home.kind);
  // The user may have shut that etcd down already.
  const old = left.kind === 'etcd' && (await accessTo(round, state, left));
  if (old) await withKeys(round, old, home.copy, (there) => erase(round, there, 'etcd')).catch(() => {});
  await record(round, [put('logHomes', { ...home, left: undefined })]);
  return 'the commit log has moved';
}

async function erase({ directory }: Round, keys: EtcdKeys, kind: HomeKind): Promise<void> {
  const revision = await keys.eraseEarlier();
  const compaction = kind === 'own' ? 'on' : directory.settings().etcd_compaction;
  if (compaction === 'off' || (compaction === 'auto' && (await keys.isShared()))) return;
  // Only root may.
  await compactTo(keys.client, revision).catch((error) =>
    hasCode(error, '08004') ? undefined : Promise.reject(error),
  );
}
