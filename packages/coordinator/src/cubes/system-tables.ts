import {
  type Cube,
  type CubeModel,
  cubeClustersIn,
  cubesIn,
  INTEGER,
  isApplicationOf,
  membersOfCube,
  stayingOut,
  TEXT,
} from '@colonnade/catalog';
import { hierarchyName, MEASURES, mdxName, modelOf } from '@colonnade/cube';
import { present } from '@colonnade/protocol';
import type { NameContext, ReadContext, Using } from '../session/contexts.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';
import { hostUrl, linksOf } from './cluster/links.ts';
import { openQueryCube } from './cluster/query-cube.ts';
import { cubeId, refusalToRead, tablesOf } from './lookup.ts';
import { notAnApplication } from './statements/data-cubes.ts';

function visibleCubes(context: NameContext): Cube[] {
  return cubesIn(context.state, context.database.id).filter((cube) => !refusalToRead(context, cube));
}

/** A query cube's data cubes are asked for theirs. */
function modelsOf(
  context: ReadContext & Using<'cubePeers' | 'transactions'>,
): Promise<{ cube: string; model: CubeModel }[]> {
  return Promise.all(
    visibleCubes(context).map(async (cube) => {
      if (cube.kind === 'data') return { cube: cube.name, model: modelOf(context.state, cube) };
      const open = await openQueryCube(context, cube, undefined);
      open.close?.();
      return { cube: cube.name, model: open.vacant ? { hierarchies: [], measures: [] } : open.model };
    }),
  );
}

const cubes = systemTable(
  'cubes',
  { id: TEXT, name: TEXT, kind: TEXT, fact_table: TEXT, cluster: TEXT, distributing_levels: TEXT, problem: TEXT },
  (context) =>
    visibleCubes(context).map((cube) => {
      const all = cubeClustersIn(context.state, context.database.name);
      const own = all.filter((cluster) =>
        cube.kind === 'query' ? cluster.id === cube.cluster : isApplicationOf(cluster, cube.name),
      );
      const problems = [
        ...(all.length > 0 && own.length === 0 ? [notAnApplication(cube.name)] : []),
        ...own.map((cluster) => (cluster.restored && cube.kind === 'data' ? stayingOut(cluster) : cluster.problem)),
        ...linksOf(context.state, cube.id).map(({ problem }) => problem?.message),
      ];
      const levels = cube.kind === 'query' ? cube.distributingLevels : [];
      return {
        id: cubeId(context.services.cluster, cube.id),
        name: cube.name,
        kind: cube.kind,
        fact_table: cube.kind === 'data' ? present(tablesOf(context, cube)[0]).name : null,
        cluster: own.map(({ name }) => name).join(', ') || null,
        distributing_levels:
          levels.map(({ dimension, hierarchy, level }) => mdxName(dimension, hierarchy, level)).join(', ') || null,
        problem: problems.filter(Boolean).join('; ') || null,
      };
    }),
);

const members = systemTable(
  'cube_members',
  { cube: TEXT, member_id: TEXT, member_name: TEXT, member_kind: TEXT, url: TEXT, status: TEXT, problem: TEXT },
  (context) =>
    visibleCubes(context).flatMap(({ id, name: cube }) => [
      ...membersOfCube(context.state, id).map(({ dataCube, application, host }) => ({
        cube,
        member_id: dataCube,
        member_name: application,
        member_kind: 'data',
        url: hostUrl(host),
        status: 'joined',
        problem: null,
      })),
      ...linksOf(context.state, id).flatMap(({ queryCubes, host, problem }) =>
        (queryCubes.length === 0 && problem ? [undefined] : queryCubes).map((joined) => ({
          cube,
          member_id: joined?.id,
          member_name: joined?.name,
          member_kind: 'query',
          url: hostUrl(host),
          status: problem ? (problem.refused ? 'refused' : 'waiting') : 'joined',
          problem: problem?.message,
        })),
      ),
    ]),
);

const levels = systemTable(
  'cube_levels',
  {
    cube: TEXT,
    dimension: TEXT,
    hierarchy: TEXT,
    level: TEXT,
    depth: INTEGER,
    type: TEXT,
    hierarchy_name: TEXT,
    level_name: TEXT,
  },
  async (context) =>
    (await modelsOf(context)).flatMap(({ cube, model }) =>
      model.hierarchies.flatMap((hierarchy) =>
        hierarchy.levels.map(({ name, type }, above) => ({
          cube,
          dimension: hierarchy.dimension,
          hierarchy: hierarchy.name,
          level: name,
          depth: above + 1,
          type,
          hierarchy_name: hierarchyName(hierarchy),
          level_name: mdxName(hierarchy.dimension, hierarchy.name, name),
        })),
      ),
    ),
);

const measures = systemTable(
  'cube_measures',
  { cube: TEXT, measure: TEXT, aggregate: TEXT, formula: TEXT, measure_name: TEXT },
  async (context) =>
    (await modelsOf(context)).flatMap(({ cube, model }) =>
      model.measures.map((measure) => ({
        cube,
        measure: measure.name,
        aggregate: 'formula' in measure ? null : measure.aggregate,
        formula: 'formula' in measure ? measure.formula : null,
        measure_name: mdxName(MEASURES, measure.name),
      })),
    ),
);

export const CUBE_TABLES: readonly SystemTable[] = [cubes, members, levels, measures];
