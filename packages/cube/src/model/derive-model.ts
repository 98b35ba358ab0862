import {
  type BaseMeasure,
  type Catalog,
  type CubeColumn,
  type CubeModel,
  type CubeTable,
  type DataCube,
  type Hierarchy,
  hashFamily,
  hasSegments,
  type Level,
  type LevelDefinition,
  type Measure,
  type SqlType,
  sameName,
  type Table,
  type TableColumn,
  TEXT,
  TIMESTAMP,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { COUNT_MEASURE, hierarchyName } from './names.ts';

const NUMBERS = ['smallint', 'integer', 'bigint', 'real', 'double', 'decimal', 'numeric'];

export function isNumber(type: SqlType): boolean {
  return NUMBERS.includes(type.kind) && !type.domain;
}

export const COUNT: BaseMeasure = { name: COUNT_MEASURE, aggregate: 'count', type: 'boolean' };
export const UPDATED: BaseMeasure = { name: 'update.TIMESTAMP', aggregate: 'timestamp', type: 'timestamptz' };

/** What users have added takes the place of what the columns give under the same name. */
export function modelOf(catalog: Catalog, cube: DataCube): CubeModel {
  const own = ownModel(catalog, cube);
  const given = cube.tables.flatMap((table) => givenBy(catalog, cube, table));
  const hierarchies = given
    .filter((item) => 'levels' in item)
    .filter((item) => !own.hierarchies.some((other) => sameName(hierarchyName(other), hierarchyName(item))));
  const measures = [
    COUNT,
    { ...COUNT, name: `${COUNT_MEASURE}.${cube.name}`, application: cube.name },
    ...given.filter((item) => 'aggregate' in item),
    UPDATED,
  ].filter(({ name }) => !own.measures.some((other) => sameName(other.name, name)));
  return { hierarchies: [...hierarchies, ...own.hierarchies], measures: [...measures, ...own.measures] };
}

export function tableOf(catalog: Catalog, cube: DataCube, dimension: string): Table {
  return present(catalog.tables.get(present(cube.tables.find((table) => table.dimension === dimension)).table));
}

export function columnOf(catalog: Catalog, cube: DataCube, { dimension, column }: CubeColumn): TableColumn {
  const found = tableOf(catalog, cube, dimension).columns.find(({ id }) => id === column);
  if (found) return found;
  throw new ColonnadeError('42703', `a column of "${dimension}" that cube "${cube.name}" uses has been dropped`);
}

/** The columns that the cube's joins, and what users have added, depend on. */
export function columnsUsed({ tables, hierarchies, measures }: DataCube): CubeColumn[] {
  return [
    ...tables.flatMap(({ dimension, on }) => on.flatMap(({ column, equals }) => [{ dimension, column }, equals])),
    ...hierarchies.flatMap(({ levels }) => levels.map(({ source }) => source)),
    ...measures.flatMap((measure) => ('source' in measure ? [measure.source] : [])),
  ];
}

function ownModel(catalog: Catalog, cube: DataCube): CubeModel {
  const hierarchies = cube.hierarchies.map((hierarchy) => ({
    ...hierarchy,
    levels: hierarchy.levels.map((level) => levelOf(level, columnOf(catalog, cube, level.source))),
  }));
  const measures = cube.measures.map((measure): Measure => {
    if ('formula' in measure) return measure;
    const { name, type } = columnOf(catalog, cube, measure.source);
    return { ...measure, source: { ...measure.source, column: name }, type: typeName(type) };
  });
  return { hierarchies, measures };
}

function givenBy(catalog: Catalog, cube: DataCube, { dimension, on }: CubeTable): (Hierarchy | BaseMeasure)[] {
  const table = tableOf(catalog, cube, dimension);
  const keys = [
    ...((hasSegments(table) && table.indexes.find(({ kind }) => kind === 'primaryKey')?.columns) || []),
    ...cube.tables.flatMap((other) =>
      other.on.flatMap(({ equals }) => (equals.dimension === dimension ? [equals.column] : [])),
    ),
  ];
  return table.columns.flatMap((column): (Hierarchy | BaseMeasure)[] => {
    const { id, name, type } = column;
    if (on.some((pair) => pair.column === id) || !hashFamily(type) || type.kind === 'array') return [];
    if (!isNumber(type) || keys.includes(id))
      return [{ dimension, name, levels: [levelOf({ name, source: { dimension, column: id } }, column)] }];
    // A dimension's numbers would be counted once for each fact.
    if (on.length > 0) return [];
    return (['sum', 'mean'] as const).map((aggregate) => ({
      name: `${name}.${aggregate.toUpperCase()}`,
      aggregate,
      source: { dimension, column: name },
      type: typeName(type),
    }));
  });
}

function levelOf({ name, source, part }: LevelDefinition, column: TableColumn): Level {
  const type = part ? (part === 'date' ? 'date' : 'integer') : typeName(memberType(column.type));
  return { name, source: { ...source, column: column.name }, ...(part && { part }), type };
}

/** A member is known by its text, which must be the same in any session. */
function memberType(type: SqlType): SqlType {
  if (type.kind === 'timestamptz') return TIMESTAMP;
  return isNumber(type) || ['boolean', 'date', 'time', 'timestamp', 'interval'].includes(type.kind) ? type : TEXT;
}
