import type { Action, ClusterState } from '@colonnade/catalog';
import {
  createDatabase,
  describeNodes,
  describeShards,
  destroyDatabase,
  lockDatabase,
  releaseDatabase,
  userOf,
} from '@colonnade/coordinator';
import { addressOf } from '@colonnade/executor';
import { admin, ColonnadeError, type IncomingCall } from '@colonnade/protocol';
import { makeJoinToken } from '../security/join-token.ts';
import type { ServiceContext } from './service-context.ts';

export function serveAdmin({
  server,
  handlers,
  logins,
  log,
  transactions,
  counters,
  peers,
  identity,
}: ServiceContext): void {
  const asAdmin = async (call: IncomingCall): Promise<ClusterState> => {
    const login = logins.requireUser(call);
    const state = await log.head(call.signal);
    if (userOf(state, login).admin) return state;
    throw new ColonnadeError('42501', 'permission denied: only an admin may do this');
  };
  const change = (
    actionsFor: (state: ClusterState, name: string) => Action[] | Promise<Action[]>,
  ): admin.AdminServer['lockDatabase'] =>
    handlers.unary(async ({ name }, call) => {
      await asAdmin(call);
      await transactions.autocommit(
        async (transaction) => transaction.add(await actionsFor(transaction.state, name)),
        call.signal,
      );
      return {};
    });
  server.addService(admin.AdminService, {
    createDatabase: change((state, name) => createDatabase(state, name, counters)),
    releaseDatabase: change(releaseDatabase),
    lockDatabase: change(lockDatabase),
    destroyDatabase: change(destroyDatabase),
    createJoinToken: handlers.unary(async (_, call) => ({
      token: makeJoinToken(identity, addressOf(await asAdmin(call), identity.keeper).address),
    })),
    describeCluster: handlers.unary(async (_, call) => {
      const state = await asAdmin(call);
      const nodes = await describeNodes(state, peers);
      return {
        nodes,
        shards: describeShards(state),
        databases: [...state.databases.values()],
        ca: identity.caCertificate,
      };
    }),
  } satisfies admin.AdminServer);
}
