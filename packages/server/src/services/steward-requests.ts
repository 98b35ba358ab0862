// What an admin asks of the steward, and is told by it.
import { randomUUID } from 'node:crypto';
import { type ClusterState, dataNodes, FAILOVER_NODES, type HomeKind, put, type Rotation } from '@colonnade/catalog';
import { type admin, ColonnadeError, hasCode, listOf, type node, steward } from '@colonnade/protocol';
import { checkEtcdAccess } from '../directory/etcd-access.ts';
import { clientUrlOf } from '../own-etcd/addresses.ts';
import { INSTALL_HINT } from '../own-etcd/program.ts';
import { membersOf } from '../steward/members.ts';
import { wantedKind } from '../steward/place-log.ts';
import { settle, settleAll } from '../steward/round.ts';
import type { ServiceContext } from './service-context.ts';

export async function setFailover(
  context: ServiceContext,
  state: ClusterState,
  { on, etcd }: admin.FailoverRequest,
  signal: AbortSignal,
): Promise<void> {
  const { transactions, directory, opened } = context;
  if (etcd && (!on || etcd.endpoints.length === 0))
    throw new ColonnadeError('22023', 'an etcd is named by its URLs, and only to turn failover on');
  const access = etcd && checkEtcdAccess(etcd);
  const kind: HomeKind = access ? 'etcd' : on ? 'own' : 'embedded';
  if (access) await requireReachable(context, state, access, signal);
  if (kind === 'own') {
    const { reports } = await settleAll({ opened, signal }, dataNodes(state));
    const lacking = [...reports].flatMap(([name, { unable }]) => (unable ? [`"${name}"`] : []));
    if (lacking.length > 0 && dataNodes(state).length - lacking.length < FAILOVER_NODES) {
      const message = `failover needs the program "etcd", which is not on the PATH of node ${listOf(lacking)}`;
      throw new ColonnadeError('58P01', message, { hint: INSTALL_HINT });
    }
  }
  await transactions.autocommit((transaction) => {
    const sealedAccess = access && directory.secret.seal(JSON.stringify(access));
    transaction.add([put('logWishes', { id: 1, request: randomUUID(), kind, sealedAccess })]);
  }, signal);
}

async function requireReachable(
  { opened, peers }: ServiceContext,
  state: ClusterState,
  probe: node.EtcdAccess,
  signal: AbortSignal,
): Promise<void> {
  const down = await peers.findDown(dataNodes(state));
  const up = dataNodes(state).filter(({ name }) => !down.includes(name));
  await Promise.all(up.map((target) => settle({ opened, signal }, target, { probe })));
}

export async function describeFailover(
  context: ServiceContext,
  signal: AbortSignal,
): Promise<admin.FailoverDescription> {
  const { log } = context;
  const { request, log: progress } = await progressOf(context, signal);
  const { leader, etcd } = await log.status(signal);
  const state = await log.head(signal);
  const kind = state.logHomes.get(1)?.kind ?? (etcd.length > 0 ? 'etcd' : 'embedded');
  const wish = state.logWishes.get(1);
  const isPending = request !== wish?.request || wantedKind(state, kind) !== kind;
  const nodeAt = (url: string): string | undefined =>
    membersOf(state).find((member) => clientUrlOf(member) === url)?.node;
  return {
    log: kind,
    wanted: wish?.kind ?? kind,
    leader,
    members: etcd.map((member) => ({ ...member, node: nodeAt(member.url) })),
    progress: wish && (progress ?? (isPending ? '' : undefined)),
  };
}

export function startRotation(
  { transactions }: ServiceContext,
  { of, prepare: pauses }: admin.RotationRequest,
  signal: AbortSignal,
): Promise<admin.RotationDescription> {
  if (of !== 'secret' && of !== 'ca') throw new ColonnadeError('22023', `"${of}" is not secret or ca`);
  if (pauses && of !== 'ca') throw new ColonnadeError('22023', 'only a new CA is prepared');
  return transactions.autocommit((transaction) => {
    const rotation = requested(transaction.state.rotations.get(1), of, pauses);
    transaction.add([put('rotations', rotation)]);
    return { serial: rotation.serial, of, phase: rotation.phase };
  }, signal);
}

/** A request for what is under way joins it. */
function requested(last: Rotation | undefined, of: Rotation['of'], pauses: boolean): Rotation {
  if (!last || last.phase === 'done') return { id: 1, serial: (last?.serial ?? 0) + 1, of, phase: 'accept', pauses };
  if (last.of === of) return { ...last, pauses, phase: last.phase === 'prepared' && !pauses ? 'accept' : last.phase };
  throw new ColonnadeError('55006', `the ${last.of === 'ca' ? 'CA' : 'secret'} is being rotated`, {
    hint: `Finish that first: colonnade rotate ${last.of}`,
  });
}

export async function describeRotation(
  context: ServiceContext,
  signal: AbortSignal,
): Promise<admin.RotationDescription> {
  const { serial = 0, of = '', phase = 'done' } = (await context.log.head(signal)).rotations.get(1) ?? {};
  return { serial, of, phase, progress: phase === 'done' ? undefined : (await progressOf(context, signal)).rotation };
}

function progressOf({ opened }: ServiceContext, signal: AbortSignal): Promise<steward.StewardProgress> {
  return opened.log
    .callLeader((leader) => opened.peerOf(leader).unary(steward.StewardService.describeProgress, {}, { signal }))
    .catch((error: unknown) => (hasCode(error, '08001', '08006') ? {} : Promise.reject(error)));
}
