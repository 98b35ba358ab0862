// What a host of query cubes does when a data cube joins or leaves.
import { isDeepStrictEqual } from 'node:util';
import {
  type Catalog,
  type CubeCluster,
  type CubeMember,
  drop,
  isApplicationOf,
  membersOfCube,
  OBJECT_IDS,
  put,
  type QueryCube,
  sameName,
} from '@colonnade/catalog';
import { ColonnadeError, type cubes } from '@colonnade/protocol';
import type { Services } from '../../session/services.ts';
import { cubeId } from '../lookup.ts';
import { MemberReader } from './member-reader.ts';

export function queryCubesIn({ cubes }: Catalog, cluster: CubeCluster): QueryCube[] {
  return [...cubes.values()].filter((cube) => cube.kind === 'query').filter((cube) => cube.cluster === cluster.id);
}

export async function admitDataCube(
  services: Services,
  cluster: CubeCluster,
  request: cubes.JoinCubeRequest,
  signal: AbortSignal,
): Promise<cubes.JoinCubeReply> {
  if (!isApplicationOf(cluster, request.application)) {
    await releaseDataCube(services, cluster, request.dataCube, signal);
    const applications = cluster.applications.join(', ');
    throw new ColonnadeError(
      '42501',
      `application "${request.application}" is not one of cube cluster "${cluster.name}", which has ${applications}`,
    );
  }
  const state = await services.transactions.log.head(signal);
  const queryCubes = queryCubesIn(state, cluster);
  const host = { addresses: request.addresses, database: request.database };
  for (const cube of queryCubes) {
    const known = membersOfCube(state, cube.id).find(({ dataCube }) => dataCube === request.dataCube);
    if (isDeepStrictEqual(known?.host, host)) continue;
    const { dataCube, application, nodes } = request;
    const member = {
      id: await services.counters.take(OBJECT_IDS),
      queryCube: cube.id,
      dataCube,
      application,
      host,
      nodes,
    };
    const reader = new MemberReader(services.cubePeers, { cube, cluster }, member, signal);
    const description = await reader.describe().finally(() => reader.close());
    if (description) await record(services, { ...member, ...description }, signal);
  }
  return { queryCubes: queryCubes.map(({ id, name }) => ({ id: cubeId(services.cluster, id), name })) };
}

/** It takes the place of itself at another address, and of whatever had its name at this one. */
async function record({ transactions, cubePeers }: Services, member: CubeMember, signal: AbortSignal): Promise<void> {
  const isReplaced = ({ dataCube, application, host }: CubeMember): boolean =>
    dataCube === member.dataCube || (sameName(application, member.application) && isDeepStrictEqual(host, member.host));
  await transactions.autocommit((transaction) => {
    if (!transaction.state.cubes.has(member.queryCube)) return;
    const replaced = membersOfCube(transaction.state, member.queryCube).filter(isReplaced);
    transaction.add([...replaced.map(({ id }) => drop('cubeMembers', id)), put('cubeMembers', member)]);
  }, signal);
  cubePeers.changed();
}

export async function releaseDataCube(
  { transactions }: Services,
  cluster: CubeCluster,
  dataCube: string,
  signal: AbortSignal,
): Promise<void> {
  await transactions.autocommit((transaction) => {
    const members = queryCubesIn(transaction.state, cluster).flatMap(({ id }) => membersOfCube(transaction.state, id));
    transaction.add(members.filter((member) => member.dataCube === dataCube).map(({ id }) => drop('cubeMembers', id)));
  }, signal);
}
