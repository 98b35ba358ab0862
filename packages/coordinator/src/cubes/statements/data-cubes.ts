import {
  type CubeColumn,
  type CubeTable,
  cubeClustersIn,
  type DataCube,
  drop,
  findCube,
  isApplicationOf,
  put,
  sameName,
  type TableColumn,
} from '@colonnade/catalog';
import { MEASURES } from '@colonnade/cube';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { CubeCommand, CubeTableName, DimensionName } from '@colonnade/sql';
import { missing, requireAdmin, requireSelectable, requireTable, schemaOf } from '../../names/lookup.ts';
import type { BindingContext, DefinitionContext, NameContext } from '../../session/contexts.ts';
import { factsOf } from '../data-cube.ts';
import { requireCubeControl, requireQueryCube } from '../lookup.ts';

export type CommandOf<Kind extends CubeCommand['kind']> = CubeCommand & { readonly kind: Kind };

const MAX_TABLES = 32;

export function checkNewCubeName(context: NameContext, name: string): void {
  const cube = findCube(context.state, context.database.id, name);
  if (cube) throw new ColonnadeError('42710', `cube "${cube.name}" already exists`);
}

export async function createCube(
  context: BindingContext & DefinitionContext,
  { name, ifNotExists, tables: names }: CommandOf<'create'>,
): Promise<void> {
  const { state, database } = context;
  if (ifNotExists && findCube(state, database.id, name))
    return void context.notices.push(`cube "${name}" already exists, skipping`);
  checkNewCubeName(context, name);
  if (names.length > MAX_TABLES) throw new ColonnadeError('54001', `a cube can have at most ${MAX_TABLES} tables`);
  const clusters = cubeClustersIn(state, database.name);
  const joined = clusters.find((cluster) => isApplicationOf(cluster, name));
  if (joined) requireAdmin(context, `create a cube that joins cube cluster "${joined.name}"`);
  const tables: CubeTable[] = [];
  for (const next of names) tables.push(cubeTable(context, tables, next));
  const cube: DataCube = {
    kind: 'data',
    id: await context.newId(),
    database: database.id,
    name,
    tables,
    hierarchies: [],
    measures: [],
  };
  // Planning the joins finds columns that cannot be compared.
  factsOf(context, cube).plan(tables.map(({ dimension }) => dimension));
  if (!joined && clusters.length > 0) context.notices.push(notAnApplication(name));
  context.transaction.add([put('cubes', cube)]);
}

export function notAnApplication(cube: string): string {
  return `cube "${cube}" joins no query cube, since no cube cluster here has it among its applications`;
}

function cubeTable(
  context: NameContext,
  earlier: readonly CubeTable[],
  { table: name, dimension, on, using }: CubeTableName,
): CubeTable {
  const table = earlier.length === 0 ? requireTable(context, name, 'control') : requireSelectable(context, name);
  if (schemaOf(context, table).session) throw unsupported('a cube on a temporary table');
  if ([MEASURES, ...earlier.map((other) => other.dimension)].some((taken) => sameName(taken, dimension)))
    throw new ColonnadeError('42712', `dimension "${dimension}" is taken`, {
      hint: 'Give the table another name, with AS.',
    });
  const own = { dimension, table: table.id, on: [] };
  const find = (tables: readonly CubeTable[], column: DimensionName): CubeColumn =>
    findColumn(context, tables, column).source;
  const pairs = [
    ...using.map((column) => [[own], earlier].map((tables) => find(tables, { dimension: undefined, name: column }))),
    ...on.map((pair) => pair.map((column) => find([...earlier, own], column))),
  ];
  return {
    ...own,
    on: pairs.map((pair) => {
      const [column, equals] = [true, false].map((isOwn) =>
        pair.find((side) => (side.dimension === dimension) === isOwn),
      );
      if (column && equals) return { column: column.column, equals };
      throw new ColonnadeError(
        '42P10',
        `each condition of the join must compare a column of "${dimension}" with one of an earlier table`,
      );
    }),
  };
}

export function findColumn(
  { state }: NameContext,
  tables: readonly CubeTable[],
  { dimension, name }: DimensionName,
): { source: CubeColumn; column: TableColumn } {
  const [found, other] = tables
    .filter((table) => (dimension ?? table.dimension) === table.dimension)
    .flatMap((table) => {
      const column = present(state.tables.get(table.table)).columns.find((candidate) => candidate.name === name);
      return column ? [{ source: { dimension: table.dimension, column: column.id }, column }] : [];
    });
  if (other) throw new ColonnadeError('42702', `column reference "${name}" is ambiguous`);
  if (found) return found;
  throw new ColonnadeError(
    '42703',
    `column "${dimension === undefined ? name : `${dimension}.${name}`}" does not exist`,
  );
}

export function dropCube(context: DefinitionContext, { name, ifExists, query }: CommandOf<'drop'>): void {
  const cube = findCube(context.state, context.database.id, name);
  if (!cube) return void missing(context, ifExists, '42704', `cube "${name}"`);
  if (query) requireQueryCube(context, name, 'Use DROP CUBE.');
  requireCubeControl(context, cube);
  context.transaction.add([drop('cubes', cube.id)]);
}
