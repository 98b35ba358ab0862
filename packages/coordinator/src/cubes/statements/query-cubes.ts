import { drop, membersOfCube, PUBLIC_ROLE, put } from '@colonnade/catalog';
import { parseLevelName } from '@colonnade/cube';
import { ColonnadeError } from '@colonnade/protocol';
import { withoutPosition } from '@colonnade/sql';
import { requireAdmin, requireRole } from '../../names/lookup.ts';
import type { DefinitionContext } from '../../session/contexts.ts';
import { requireCubeCluster, requireQueryCube } from '../lookup.ts';
import { type CommandOf, checkNewCubeName } from './data-cubes.ts';

const MAX_DISTRIBUTING_LEVELS = 4;

export async function createQueryCube(
  context: DefinitionContext,
  { name, cluster, levels, copies }: CommandOf<'createQuery'>,
): Promise<void> {
  requireAdmin(context, 'create a query cube');
  checkNewCubeName(context, name);
  if (levels.length > MAX_DISTRIBUTING_LEVELS)
    throw new ColonnadeError('54001', `a query cube can have at most ${MAX_DISTRIBUTING_LEVELS} distributing levels`);
  const cube = {
    kind: 'query' as const,
    database: context.database.id,
    name,
    cluster: requireCubeCluster(context, cluster).id,
    distributingLevels: withoutPosition(() => levels.map(parseLevelName)),
    copies,
    readers: [],
  };
  context.transaction.add([put('cubes', { ...cube, id: await context.newId() })]);
}

/** For a data cube that is gone for good, and so cannot leave. */
export function dropMember(context: DefinitionContext, { name, member }: CommandOf<'dropMember'>): void {
  requireAdmin(context, 'change a query cube');
  const found = membersOfCube(context.state, requireQueryCube(context, name).id).find(
    ({ dataCube }) => dataCube === member,
  );
  if (!found) {
    throw new ColonnadeError('42704', `query cube "${name}" has no member "${member}"`, {
      hint: 'sys.cube_members has their ids.',
    });
  }
  context.transaction.add([drop('cubeMembers', found.id)]);
}

export function grantOnCube(context: DefinitionContext, { name, revoke, grantees }: CommandOf<'grant'>): void {
  const cube = requireQueryCube(context, name, 'A data cube is read with SELECT on its tables.');
  requireAdmin(context, 'grant on a query cube');
  const roles = grantees.map((grantee) => (grantee === 'public' ? PUBLIC_ROLE : requireRole(context, grantee).id));
  const readers = revoke
    ? cube.readers.filter((role) => !roles.includes(role))
    : [...new Set([...cube.readers, ...roles])];
  context.transaction.add([put('cubes', { ...cube, readers })]);
}
