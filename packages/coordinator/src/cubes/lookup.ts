import {
  type Cube,
  type CubeCluster,
  cubeClustersIn,
  type DataCube,
  findCube,
  PUBLIC_ROLE,
  type QueryCube,
  type Table,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { permissionDenied, requireAdmin } from '../names/lookup.ts';
import type { NameContext, StatementContext } from '../session/contexts.ts';

export function requireCube(context: NameContext, name: string, position?: number): Cube {
  const cube = findCube(context.state, context.database.id, name);
  if (cube) return cube;
  throw new ColonnadeError('42704', `cube "${name}" does not exist`, { position });
}

export function requireQueryCube(context: NameContext, name: string, hint?: string): QueryCube {
  const cube = requireCube(context, name);
  if (cube.kind === 'query') return cube;
  throw new ColonnadeError('42809', `"${cube.name}" is not a query cube`, { hint });
}

export function findCubeCluster({ state, database }: NameContext, name: string): CubeCluster | undefined {
  return cubeClustersIn(state, database.name).find((cluster) => cluster.name === name);
}

export function requireCubeCluster(context: NameContext, name: string): CubeCluster {
  const cluster = findCubeCluster(context, name);
  if (cluster) return cluster;
  throw new ColonnadeError('42704', `cube cluster "${name}" does not exist`);
}

export function tablesOf({ state }: Pick<StatementContext, 'state'>, cube: DataCube): Table[] {
  return cube.tables.map(({ table }) => present(state.tables.get(table)));
}

/** A data cube is read with SELECT on all its tables. A query cube has none, and so grants of its own. */
export function refusalToRead(context: NameContext, cube: Cube): ColonnadeError | undefined {
  const { rights } = context;
  if (cube.kind === 'data') {
    const closed = tablesOf(context, cube).find((table) => !rights.onTable(table, 'select'));
    return closed && permissionDenied(closed, `Cube "${cube.name}" reads it.`);
  }
  if (rights.admin || cube.readers.some((role) => role === PUBLIC_ROLE || rights.actsAs(role))) return undefined;
  return new ColonnadeError('42501', `permission denied for query cube ${cube.name}`, {
    hint: `An admin can allow it with GRANT SELECT ON CUBE ${cube.name}.`,
  });
}

export function requireReadable(context: NameContext, cube: Cube): void {
  const refusal = refusalToRead(context, cube);
  if (refusal) throw refusal;
}

/** A data cube belongs to whoever controls its facts, as an index does. */
export function requireCubeControl(context: NameContext, cube: Cube): void {
  if (cube.kind === 'query') requireAdmin(context, 'change a query cube');
  else if (!context.rights.controls(present(tablesOf(context, cube)[0])))
    throw new ColonnadeError('42501', `must be owner of the fact table of cube ${cube.name}`);
}

/** How other servers know a cube of this cluster. */
export function cubeId(cluster: string, cube: number): string {
  return `${cluster}:${cube}`;
}
