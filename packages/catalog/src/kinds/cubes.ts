import {
  type Cube,
  type CubeCluster,
  type CubeLink,
  type CubeMember,
  cubeClusterRecord,
  cubeLinkRecord,
  cubeMemberRecord,
  cubeRecord,
  stayingOut,
} from '../cubes.ts';
import { inDatabase, type Kind, type ObjectKind } from './kind.ts';

export const cubeClusters: ObjectKind<CubeCluster> = {
  record: cubeClusterRecord,
  exclusive: true,
  label: ({ name }) => `cube cluster "${name}"`,
  key: ({ database, name, dropped, sealedToken }) => `${database}.${name}.${dropped && sealedToken}`,
  adapt(cluster, _, notice) {
    if (!cluster.dropped) notice(stayingOut(cluster));
    return { ...cluster, restored: true };
  },
};

export const cubes: ObjectKind<Cube> = {
  record: cubeRecord,
  ...inDatabase('cube'),
  key: ({ database, name }) => `${database}.${name.toLowerCase()}`,
};

export const cubeMembers: ObjectKind<CubeMember> = {
  record: cubeMemberRecord,
  exclusive: true,
  label: ({ application }) => `data cube "${application}"`,
  key: ({ queryCube, dataCube }) => `${queryCube}.${dataCube}`,
  partOf: ({ queryCube }) => [queryCube],
};

/** A link outlasts its data cube until the other servers have been told, and is in no backup. */
export const cubeLinks: Kind<CubeLink> = { record: cubeLinkRecord };
