import type { CubeCommand } from '@colonnade/sql';
import { SYSTEM_SCHEMA } from '../names/search-path.ts';
import type { StatementContext } from '../session/contexts.ts';
import type { Feature } from '../statements/features.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { mdx } from './mdx.ts';
import { alterCube, renameCube } from './statements/alter-cube.ts';
import { alterCubeCluster, createCubeCluster, dropCubeCluster } from './statements/cube-clusters.ts';
import { type CommandOf, createCube, dropCube } from './statements/data-cubes.ts';
import { createQueryCube, dropMember, grantOnCube } from './statements/query-cubes.ts';
import { waitForCube } from './statements/wait.ts';
import { CUBE_TABLES } from './system-tables.ts';

type Handler<Kind extends CubeCommand['kind']> = (
  context: StatementContext,
  command: CommandOf<Kind>,
) => void | Promise<void>;

const HANDLERS: { readonly [Kind in CubeCommand['kind']]: readonly [tag: string, Handler<Kind>] } = {
  create: ['CREATE CUBE', createCube],
  alter: ['ALTER CUBE', alterCube],
  rename: ['ALTER CUBE', renameCube],
  drop: ['DROP CUBE', dropCube],
  createCluster: ['CREATE CUBE CLUSTER', createCubeCluster],
  alterCluster: ['ALTER CUBE CLUSTER', alterCubeCluster],
  dropCluster: ['DROP CUBE CLUSTER', dropCubeCluster],
  createQuery: ['CREATE QUERY CUBE', createQueryCube],
  dropMember: ['ALTER QUERY CUBE', dropMember],
  grant: ['GRANT', grantOnCube],
  wait: ['WAIT', waitForCube],
};

async function cube(context: StatementContext, { command }: StatementOf<'cube'>): Promise<Result> {
  const [tag, handle] = HANDLERS[command.kind];
  await (handle as Handler<CubeCommand['kind']>)(context, command);
  return { tag: command.kind === 'grant' && command.revoke ? 'REVOKE' : tag };
}

export const cubes: Feature = {
  statements: {
    cube: {
      writes: ({ command }) => command.kind !== 'wait',
      listed: ({ command }) => ('options' in command ? 'CREATE or ALTER of a cube cluster' : undefined),
      run: cube,
    },
    mdx: { writes: false, traffic: 'read', run: mdx },
  },
  systemTables: { [SYSTEM_SCHEMA]: CUBE_TABLES },
};
