import { z } from 'zod';
import type { Catalog } from './cluster.ts';
import { flag, type Infer, number, objectId, text } from './records/fields.ts';

export const DATE_PARTS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'date'] as const;
export type DatePart = (typeof DATE_PARTS)[number];

export const COLUMN_AGGREGATES = ['sum', 'mean', 'min', 'max', 'distinct'] as const;
export type ColumnAggregate = (typeof COLUMN_AGGREGATES)[number];

/** A column of one of a cube's tables. A cube stores it by id, so that it may be renamed, and a model has its name. */
export const cubeColumnRecord = z.object({
  dimension: text,
  column: number,
});
export type CubeColumn = Infer<typeof cubeColumnRecord>;

export const cubeTableRecord = z.object({
  dimension: text,
  table: objectId,
  /** Its columns that equal those of earlier tables. The first table has the facts, and no such columns. */
  on: z.array(z.object({ column: number, equals: cubeColumnRecord })),
});
export type CubeTable = Infer<typeof cubeTableRecord>;

export const levelDefinitionRecord = z.object({
  name: text,
  source: cubeColumnRecord,
  part: z.enum(DATE_PARTS).optional(),
});
export type LevelDefinition = Infer<typeof levelDefinitionRecord>;

export const hierarchyDefinitionRecord = z.object({
  dimension: text,
  name: text,
  levels: z.array(levelDefinitionRecord),
});

export const calculatedMeasureRecord = z.object({
  name: text,
  formula: text,
});

export const measureDefinitionRecord = z.union([
  calculatedMeasureRecord,
  z.object({ name: text, aggregate: z.enum(COLUMN_AGGREGATES), source: cubeColumnRecord }),
]);

/** It has only what users have added: the rest of its model follows from its tables' columns. */
export const dataCubeRecord = z.object({
  kind: z.literal('data'),
  id: objectId,
  database: objectId,
  name: text,
  tables: z.array(cubeTableRecord),
  hierarchies: z.array(hierarchyDefinitionRecord),
  measures: z.array(measureDefinitionRecord),
});
export type DataCube = Infer<typeof dataCubeRecord>;

export const levelNameRecord = z.object({
  dimension: text,
  hierarchy: text,
  level: text,
});
export type LevelName = Infer<typeof levelNameRecord>;

export const queryCubeRecord = z.object({
  kind: z.literal('query'),
  id: objectId,
  database: objectId,
  name: text,
  cluster: objectId,
  distributingLevels: z.array(levelNameRecord),
  /** Whether data cubes that hold the same distributing member hold the same facts for it. */
  copies: flag,
  /** The ids of the roles that may query it, besides admins. */
  readers: z.array(objectId),
});
export type QueryCube = Infer<typeof queryCubeRecord>;

export const cubeRecord = z.discriminatedUnion('kind', [dataCubeRecord, queryCubeRecord]);
export type Cube = Infer<typeof cubeRecord>;

export const modelColumnRecord = z.object({ dimension: text, column: text });
export type ModelColumn = Infer<typeof modelColumnRecord>;

/** A level of a model. `type` is the SQL name of its members' type. */
export const levelRecord = levelDefinitionRecord.extend({ source: modelColumnRecord, type: text });
export type Level = Infer<typeof levelRecord>;
export const hierarchyRecord = hierarchyDefinitionRecord.extend({ levels: z.array(levelRecord) });
export type Hierarchy = Infer<typeof hierarchyRecord>;

export const baseMeasureRecord = z.object({
  name: text,
  aggregate: z.enum([...COLUMN_AGGREGATES, 'count', 'timestamp']),
  /** The SQL name of the type that is aggregated. */
  type: text,
  source: modelColumnRecord.optional(),
  /** Set on a count of only one application's facts. */
  application: text.optional(),
});
export type BaseMeasure = Infer<typeof baseMeasureRecord>;

export const measureRecord = z.union([baseMeasureRecord, calculatedMeasureRecord]);
export type Measure = Infer<typeof measureRecord>;

/** All that MDX can name in a cube. It means the same on any server. */
export const cubeModelRecord = z.object({
  hierarchies: z.array(hierarchyRecord),
  measures: z.array(measureRecord),
});
export type CubeModel = Infer<typeof cubeModelRecord>;

/** PostgreSQL's text for a level's member and its ancestors, from the top. The All member's is empty. */
export const memberPathRecord = z.array(text.nullable());
export type MemberPath = Infer<typeof memberPathRecord>;

/** Where a database of another cluster takes calls. */
export const cubeHostRecord = z.object({
  addresses: z.array(text),
  database: text,
});
export type CubeHost = Infer<typeof cubeHostRecord>;

export const cubeClusterRecord = z.object({
  id: objectId,
  /** By name, since the cluster outlives its database until its cubes have left. */
  database: text,
  name: text,
  applications: z.array(text),
  sealedToken: text,
  /** The URL of the database in which the hosts of query cubes list themselves. */
  sealedDiscovery: text.optional(),
  hosts: z.array(cubeHostRecord),
  /** Why discovery last failed. */
  problem: text.optional(),
  /** It comes from a backup, and its data cubes stay out until it is altered, as the originals may still be in it. */
  restored: flag.optional(),
  /** It is kept, unseen, until the other servers have been told. */
  dropped: flag.optional(),
});
export type CubeCluster = Infer<typeof cubeClusterRecord>;

/** What a data cube last told a query cube. */
export const cubeDescriptionRecord = z.object({
  model: cubeModelRecord,
  /** Each combination of distributing members that has facts. Absent if the model lacks a distributing level. */
  holdings: z.array(z.array(memberPathRecord)).optional(),
});
export type CubeDescription = Infer<typeof cubeDescriptionRecord>;

/** A data cube that has joined a query cube of this cluster. */
export const cubeMemberRecord = cubeDescriptionRecord.extend({
  id: objectId,
  queryCube: objectId,
  /** The id by which other servers know the data cube. */
  dataCube: text,
  application: text,
  host: cubeHostRecord,
  nodes: z.array(text),
});
export type CubeMember = Infer<typeof cubeMemberRecord>;

/** How a data cube of this cluster stands with one host of query cubes. */
export const cubeLinkRecord = z.object({
  id: objectId,
  cluster: objectId,
  dataCube: objectId,
  host: cubeHostRecord,
  /** Those that it has joined there, which go on counting on it while there is a `problem`. */
  queryCubes: z.array(z.object({ id: text, name: text })),
  problem: z.object({ refused: flag, message: text }).optional(),
});
export type CubeLink = Infer<typeof cubeLinkRecord>;

/** Application and MDX names match without regard to case. */
export function sameName(a: string, b: string): boolean {
  return a === b || a.toLowerCase() === b.toLowerCase();
}

/** A data cube ends with any of its tables, even one that was dropped while the cube was being made. */
export function cubesIn(catalog: Catalog, database: number): Cube[] {
  return [...catalog.cubes.values()].filter(
    (cube) =>
      cube.database === database &&
      (cube.kind === 'query' || cube.tables.every(({ table }) => catalog.tables.has(table))),
  );
}

export function findCube(catalog: Catalog, database: number, name: string): Cube | undefined {
  return cubesIn(catalog, database).find((cube) => sameName(cube.name, name));
}

export function cubeClustersIn(catalog: Catalog, database: string): CubeCluster[] {
  return [...catalog.cubeClusters.values()].filter((cluster) => cluster.database === database && !cluster.dropped);
}

export function isApplicationOf({ applications }: CubeCluster, name: string): boolean {
  return applications.some((application) => sameName(application, name));
}

export function membersOfCube(catalog: Catalog, queryCube: number): CubeMember[] {
  return [...catalog.cubeMembers.values()].filter((member) => member.queryCube === queryCube);
}

export function stayingOut({ name }: CubeCluster): string {
  return `restored data cubes join cube cluster "${name}" only after ALTER CUBE CLUSTER … OPTIONS (token '…')`;
}
