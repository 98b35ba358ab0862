import type { CubeCommand } from '@colonnade/sql';
import type { StatementContext } from '../../session/context.ts';
import type { Result, StatementOf } from '../../statements/result.ts';
import { alterCube } from './alter-cube.ts';
import { alterCubeCluster, createCubeCluster, dropCubeCluster } from './cube-clusters.ts';
import { type CommandOf, createCube, dropCube } from './data-cubes.ts';
import { createQueryCube, dropMember, grantOnCube } from './query-cubes.ts';
import { waitForCube } from './wait.ts';

type Handler<Kind extends CubeCommand['kind']> = (
  context: StatementContext,
  command: CommandOf<Kind>,
) => void | Promise<void>;

const HANDLERS: { readonly [Kind in CubeCommand['kind']]: readonly [tag: string, Handler<Kind>] } = {
  create: ['CREATE CUBE', createCube],
  alter: ['ALTER CUBE', alterCube],
  drop: ['DROP CUBE', dropCube],
  createCluster: ['CREATE CUBE CLUSTER', createCubeCluster],
  alterCluster: ['ALTER CUBE CLUSTER', alterCubeCluster],
  dropCluster: ['DROP CUBE CLUSTER', dropCubeCluster],
  createQuery: ['CREATE QUERY CUBE', createQueryCube],
  dropMember: ['ALTER QUERY CUBE', dropMember],
  grant: ['GRANT', grantOnCube],
  wait: ['WAIT', waitForCube],
};

export async function cube(context: StatementContext, { command }: StatementOf<'cube'>): Promise<Result> {
  const [tag, handle] = HANDLERS[command.kind];
  await (handle as Handler<CubeCommand['kind']>)(context, command);
  return { tag: command.kind === 'grant' && command.revoke ? 'REVOKE' : tag };
}
