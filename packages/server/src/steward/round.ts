import { randomUUID } from 'node:crypto';
import type { Action, ClusterState, Node } from '@colonnade/catalog';
import type { Leader } from '@colonnade/log';
import { ColonnadeError, type node, steward, toColonnadeError } from '@colonnade/protocol';
import type { OpenLog } from '../daemon/open-log.ts';
import type { NodeDirectory } from '../directory/node-directory.ts';
import type { EtcdCredentials } from '../own-etcd/credentials.ts';

const ANSWER_MS = 4000;
const RESTART_MS = 20_000;
/** What the steward's decisions rest on. */
const PREMISES = ['nodes', 'logWishes', 'logHomes', 'etcdMembers', 'rotations'] as const;

export function havePremisesChanged(before: ClusterState, after: ClusterState): boolean {
  return PREMISES.some((some) => before[some] !== after[some]);
}

export interface StewardParts {
  readonly directory: NodeDirectory;
  readonly opened: OpenLog;
  readonly credentials: EtcdCredentials;
}

/** One look that the leader takes at the cluster, and the step that it then takes. */
export interface Round extends StewardParts {
  readonly leader: Leader;
  readonly state: ClusterState;
  readonly signal: AbortSignal;
}

/** What a round has done or waits for. With nothing, there is no more to do. */
export type Progress = string | undefined;

export interface Answers {
  readonly reports: ReadonlyMap<string, steward.Settled>;
  /** Why each of the others gave none. */
  readonly failures: readonly string[];
}

export async function settle(
  { opened, signal }: Pick<Round, 'opened' | 'signal'>,
  target: node.NodeAddress,
  request: Partial<steward.SettleRequest> = {},
): Promise<steward.Settled> {
  const patience = AbortSignal.timeout(request.restart || request.probe ? RESTART_MS : ANSWER_MS);
  const whole = { restart: false, offer: false, ...request };
  signal.throwIfAborted();
  return opened
    .peerOf(target)
    .unary(steward.StewardService.settle, whole, { signal: patience })
    .catch((error: unknown) => {
      if (patience.aborted) throw new ColonnadeError('08001', `node "${target.name}" does not answer`);
      const { code, message, hint } = toColonnadeError(error);
      const named = message.includes(`node "${target.name}"`) ? message : `node "${target.name}": ${message}`;
      throw new ColonnadeError(code, named, { hint });
    });
}

export async function settleAll(
  round: Pick<Round, 'opened' | 'signal'>,
  targets: readonly Node[],
  request?: Partial<steward.SettleRequest>,
): Promise<Answers> {
  const reports = new Map<string, steward.Settled>();
  const failures: string[] = [];
  const ask = (target: Node): Promise<unknown> =>
    settle(round, target, request).then(
      (report) => reports.set(target.name, report),
      (error: Error) => failures.push(error.message),
    );
  await Promise.all(targets.map(ask));
  return { reports, failures };
}

/** It is tried once. Users' definitions since the round began do not hold it up, unless it changes some itself. */
export async function record(
  { leader, state, signal }: Round,
  actions: readonly Action[],
  { definitions = false } = {},
): Promise<void> {
  signal.throwIfAborted();
  const { latest } = leader;
  const { version } = definitions || havePremisesChanged(state, latest) ? state : latest;
  await leader.commit({ transaction: randomUUID(), startedAt: version, snapshot: version, created: [], actions });
}
