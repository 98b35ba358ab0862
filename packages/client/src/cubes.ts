import { quoteText } from '@colonnade/protocol';
import type { StatementOptions } from './statement.ts';

/** A column of the facts, or a dimension and its column. */
export type CubeColumn = string | readonly [dimension: string, column: string];

export interface CubeDefinition {
  /** A table or view, or its schema and name. */
  readonly table: string | readonly [schema: string, name: string];
  /** What MDX calls it: the table's name by default. */
  readonly dimension?: string | undefined;
  readonly joins?: readonly CubeJoin[] | undefined;
}

export interface CubeJoin extends Omit<CubeDefinition, 'joins'> {
  /** For each of its key columns, the column that it equals. */
  readonly on: Readonly<Record<string, CubeColumn>>;
}

export interface CubeLevel {
  readonly column: CubeColumn;
  readonly part?: 'year' | 'quarter' | 'month' | 'week' | 'day' | 'hour' | 'date' | undefined;
  readonly name?: string | undefined;
}

/** An MDX formula, or an aggregate of a column. */
export type CubeMeasure = string | { readonly aggregate: keyof typeof AGGREGATES; readonly column: CubeColumn };

export interface CubeClusterDefinition {
  readonly applications: readonly string[];
  readonly token: string;
  /** The URL of a PostgreSQL or Colonnade database. */
  readonly discovery?: string | undefined;
  /** Instead, the URLs of the hosts of query cubes. */
  readonly members?: readonly string[] | undefined;
}

export interface QueryCubeDefinition {
  readonly cluster: string;
  /** Such as `[sales].[region].[region]`. */
  readonly distributingLevels?: readonly string[] | undefined;
  readonly copies?: boolean | undefined;
}

export interface CubeModel {
  readonly hierarchies: { dimension: string; name: string; levels: string[] }[];
  readonly measures: string[];
}

const AGGREGATES = { sum: 'sum(', mean: 'avg(', min: 'min(', max: 'max(', distinctCount: 'count(DISTINCT ' };

const name = (parts: string | readonly string[]): string =>
  [parts]
    .flat()
    .map((part) => `"${part.replaceAll('"', '""')}"`)
    .join('.');
const dimensionOf = ({ table, dimension }: CubeDefinition): string =>
  dimension ?? (typeof table === 'string' ? table : table[1]);

interface Statements {
  execute(sql: string, parameters?: readonly string[], options?: StatementOptions): Promise<unknown>;
  rows<Shape extends object>(sql: string, parameters: readonly string[]): Promise<Shape[]>;
}

/** The cube statements as calls. Names are taken as they are, with no folding to lower case. */
export class Cubes {
  readonly #db: Statements;

  constructor(db: Statements) {
    this.#db = db;
  }

  async create(cube: string, facts: CubeDefinition): Promise<void> {
    const source = (table: CubeDefinition): string => `${name(table.table)} AS ${name(dimensionOf(table))}`;
    const joins = (facts.joins ?? []).map((join) => {
      const pairs = Object.entries(join.on).map(
        ([key, other]) =>
          `${name([dimensionOf(join), key])} = ${name(typeof other === 'string' ? [dimensionOf(facts), other] : other)}`,
      );
      return ` JOIN ${source(join)} ON ${pairs.join(' AND ')}`;
    });
    await this.#db.execute(`CREATE CUBE ${name(cube)} ON ${source(facts)}${joins.join('')}`);
  }

  async addHierarchy(cube: string, hierarchy: string, levels: readonly (string | CubeLevel)[]): Promise<void> {
    const written = levels.map((level) => {
      if (typeof level === 'string') return name(level);
      const value = level.part ? `${encodeURIComponent(level.part)}(${name(level.column)})` : name(level.column);
      return level.name === undefined ? value : `${value} AS ${name(level.name)}`;
    });
    await this.#db.execute(`ALTER CUBE ${name(cube)} ADD HIERARCHY ${name(hierarchy)} (${written})`);
  }

  async addMeasure(cube: string, measure: string, definition: CubeMeasure): Promise<void> {
    const value =
      typeof definition === 'string'
        ? quoteText(definition)
        : `${AGGREGATES[definition.aggregate]}${name(definition.column)})`;
    await this.#db.execute(`ALTER CUBE ${name(cube)} ADD MEASURE ${name(measure)} AS ${value}`);
  }

  /** A data cube leaves its query cubes. */
  async drop(cube: string): Promise<void> {
    await this.#db.execute(`DROP CUBE ${name(cube)}`);
  }

  async createCluster(
    cluster: string,
    { applications, token, discovery = '', members = [] }: CubeClusterDefinition,
  ): Promise<void> {
    const options = Object.entries({ applications: applications.join(), token, discovery, members: members.join() });
    await this.#db.execute(
      `CREATE CUBE CLUSTER ${name(cluster)} OPTIONS (${options.map(([key, value]) => `${key} ${quoteText(value)}`)})`,
    );
  }

  async dropCluster(cluster: string): Promise<void> {
    await this.#db.execute(`DROP CUBE CLUSTER ${name(cluster)}`);
  }

  async createQueryCube(
    cube: string,
    { cluster, distributingLevels = [], copies }: QueryCubeDefinition,
  ): Promise<void> {
    const levels = distributingLevels.length > 0 ? ` DISTRIBUTING LEVELS (${distributingLevels.map(quoteText)})` : '';
    await this.#db.execute(
      `CREATE QUERY CUBE ${name(cube)} IN CLUSTER ${name(cluster)}${levels}${copies ? ' WITH COPIES' : ''}`,
    );
  }

  /** A query cube has those of its data cubes. */
  async model(cube: string): Promise<CubeModel> {
    const [levels, measures] = await Promise.all([
      this.#listed<{ dimension: string; hierarchy: string; level: string; depth: number }>('cube_levels', cube),
      this.#listed<{ measure: string }>('cube_measures', cube),
    ]);
    const hierarchies: CubeModel['hierarchies'] = [];
    for (const { dimension, hierarchy, level, depth } of levels) {
      if (depth === 1) hierarchies.push({ dimension, name: hierarchy, levels: [] });
      hierarchies.at(-1)?.levels.push(level);
    }
    return { hierarchies, measures: measures.map(({ measure }) => measure) };
  }

  /** The ids of a query cube's data cubes, or of the query cubes that a data cube has joined. */
  async memberIds(cube: string): Promise<string[]> {
    return (await this.#listed<{ member_id: string | null }>('cube_members', cube)).flatMap(
      (row) => row.member_id ?? [],
    );
  }

  /** One call, which the server answers once there are `count` of them. It throws if a data cube is refused. */
  async waitForMembers(
    cube: string,
    { count = 1, signal }: { readonly count?: number } & Pick<StatementOptions, 'signal'> = {},
  ): Promise<string[]> {
    await this.#db.execute(`WAIT FOR CUBE ${name(cube)} MEMBERS ${Number(count)}`, [], { signal });
    return this.memberIds(cube);
  }

  #listed<Row extends object>(table: string, cube: string): Promise<Row[]> {
    return this.#db.rows<Row>(`SELECT * FROM sys.${table} WHERE lower(cube) = lower($1)`, [cube]);
  }
}
