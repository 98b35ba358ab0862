import { createHash } from 'node:crypto';
import type { ClusterState, CubeCluster } from '@colonnade/catalog';
import { ColonnadeError, type CubeLogin, hasCode, makeVerifier, type ScramServer } from '@colonnade/protocol';
import type { ClusterSecret } from './cluster-secret.ts';
import type { FailedLogins } from './failed-logins.ts';

/** What a member of a cube cluster has proved. The stamp tells whether the token has changed since. */
export interface CubeClaims {
  readonly cluster: number;
  readonly stamp: string;
}

const stampOf = ({ sealedToken }: CubeCluster): string => createHash('sha256').update(sealedToken).digest('base64');

/** One that has been dropped still answers, to say that its cubes have left. */
function clusterNamed(
  { cubeClusters }: ClusterState,
  { database, cluster: name }: Omit<CubeLogin, 'caller'>,
): CubeCluster | undefined {
  const named = [...cubeClusters.values()].filter((cluster) => cluster.database === database && cluster.name === name);
  return named.find(({ dropped }) => !dropped) ?? named[0];
}

export async function challengeMember(
  state: ClusterState,
  { scram, login, peer }: { scram: ScramServer; login: CubeLogin; peer: string },
  { secret, failures }: { secret: ClusterSecret; failures: FailedLogins },
): Promise<{ first: string; finish(clientFinal: string): { claims: CubeClaims; final: string } }> {
  const cluster = clusterNamed(state, login);
  if (!cluster)
    throw new ColonnadeError('42704', `database "${login.database}" has no cube cluster "${login.cluster}"`);
  const { first, finish } = scram.challenge([await makeVerifier(secret.unseal(cluster.sealedToken))]);
  const claims = { cluster: cluster.id, stamp: stampOf(cluster) };
  return {
    first,
    finish(clientFinal) {
      try {
        return { claims, final: failures.attempt(peer, scram.user, clientFinal, () => finish(clientFinal)) };
      } catch (error) {
        throw hasCode(error, '28P01')
          ? new ColonnadeError('28P01', `the token is not that of cube cluster "${cluster.name}"`)
          : error;
      }
    },
  };
}

export function clusterOf(state: ClusterState, claims: CubeClaims | undefined): CubeCluster {
  const cluster = claims && state.cubeClusters.get(claims.cluster);
  if (
    cluster &&
    stampOf(cluster) === claims.stamp &&
    cluster === clusterNamed(state, { database: cluster.database, cluster: cluster.name })
  )
    return cluster;
  throw new ColonnadeError('28000', 'the call has no valid login to a cube cluster');
}
