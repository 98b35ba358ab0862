import { type Action, type ClusterState, dataNodes, historyBytes } from '@colonnade/catalog';
import {
  type CallServices,
  checkMembers,
  cloneDatabase,
  createDatabase,
  describeDatabases,
  describeHealth,
  describeJob,
  describeShards,
  destroyDatabase,
  lockDatabase,
  parseMoment,
  releaseDatabase,
  userOf,
} from '@colonnade/coordinator';
import { addressOf } from '@colonnade/executor';
import { cancelJob, checkCluster, requireJob, submitJob } from '@colonnade/jobs';
import { admin, ColonnadeError, type IncomingCall } from '@colonnade/protocol';
import { makeJoinToken } from '../security/join-token.ts';
import type { ServiceContext } from './service-context.ts';
import { describeFailover, describeRotation, setFailover, startRotation } from './steward-requests.ts';

export function serveAdmin(context: ServiceContext, services: CallServices): void {
  const { worker } = services;
  const { server, handlers, logins, log, transactions, counters, peers, identity, directory } = context;
  const asAdmin = async (call: IncomingCall): Promise<ClusterState> => {
    const login = logins.requireUser(call);
    const state = await log.head(call.signal);
    if (userOf(state, login).admin) return state;
    throw new ColonnadeError('42501', 'permission denied: only an admin may do this');
  };
  const change = (
    actionsFor: (
      state: ClusterState,
      name: string,
      request: admin.DatabaseName,
      call: IncomingCall,
    ) => Action[] | Promise<Action[]>,
  ): admin.AdminServer['lockDatabase'] =>
    handlers.unary(async (request, call) => {
      await asAdmin(call);
      await transactions.autocommit(
        async (transaction) => transaction.add(await actionsFor(transaction.state, request.name, request, call)),
        call.signal,
      );
      return {};
    });
  server.addService(admin.AdminService, {
    createDatabase: change((state, name, { locale, clone, asOf }, call) => {
      if (clone === undefined ? asOf !== undefined : locale !== undefined)
        throw new ColonnadeError('22023', 'only a clone is made as of a moment, and it has the locale of its source');
      if (clone === undefined) return createDatabase(state, name, counters, locale);
      const moment = asOf === undefined ? undefined : parseMoment(asOf);
      const wanted = { name, source: clone, moment, admin: userOf(state, logins.requireUser(call)).id };
      return cloneDatabase({ worker, counters, signal: call.signal }, state, wanted);
    }),
    releaseDatabase: change(releaseDatabase),
    lockDatabase: change(lockDatabase),
    destroyDatabase: change(destroyDatabase),
    createJoinToken: handlers.unary(async (_, call) => {
      const state = await asAdmin(call);
      const addresses = [addressOf(state, identity.name), ...dataNodes(state)].map(({ address }) => address);
      return { token: makeJoinToken(directory.identity, addresses) };
    }),
    describeCluster: handlers.unary(async (_, call) => {
      const state = await asAdmin(call);
      return {
        ...(await describeHealth(state, peers, log)),
        shards: describeShards(state),
        databases: describeDatabases(state),
        historyBytes: historyBytes(state),
        ca: directory.trusted,
      };
    }),
    startJob: handlers.unary(async (request, call) => {
      const { name: user } = userOf(await asAdmin(call), logins.requireUser(call));
      return describeJob(await submitJob(context, { ...request, user, labels: {} }, call.signal));
    }),
    describeJob: handlers.unary(async ({ id }, call) => describeJob(requireJob(await asAdmin(call), id))),
    cancelJob: handlers.unary(async ({ id }, call) => {
      await asAdmin(call);
      return describeJob(await cancelJob(transactions, id, call.signal));
    }),
    listJobs: handlers.unary(async (_, call) => ({ jobs: [...(await asAdmin(call)).jobs.values()].map(describeJob) })),
    check: handlers.unary(async (request, call) => {
      const state = await asAdmin(call);
      const report = await checkCluster({ transactions, worker, signal: call.signal }, request);
      return checkMembers(report, { services, state, login: logins.requireUser(call), signal: call.signal });
    }),
    setFailover: handlers.unary(async (request, call) => {
      await setFailover(context, await asAdmin(call), request, call.signal);
      return {};
    }),
    describeFailover: handlers.unary((_, call) => asAdmin(call).then(() => describeFailover(context, call.signal))),
    startRotation: handlers.unary((request, call) =>
      asAdmin(call).then(() => startRotation(context, request, call.signal)),
    ),
    describeRotation: handlers.unary((_, call) => asAdmin(call).then(() => describeRotation(context, call.signal))),
  } satisfies admin.AdminServer);
}
