import {
  type CubeCluster,
  type CubeModel,
  cubeClustersIn,
  type DataCube,
  isApplicationOf,
  put,
  sameName,
  typeName,
} from '@colonnade/catalog';
import { checkFormula, findMeasure, hierarchyName, isNumber, modelOf, resultTypeOf } from '@colonnade/cube';
import { ColonnadeError, present, toColonnadeError, unsupported } from '@colonnade/protocol';
import { type CubeChange, checkComparable } from '@colonnade/sql';
import type { DefinitionContext, NameContext } from '../../session/contexts.ts';
import { requireCube, requireCubeControl } from '../lookup.ts';
import { type CommandOf, checkNewCubeName, findColumn } from './data-cubes.ts';

type Change<Kind extends CubeChange['kind']> = CubeChange & { readonly kind: Kind };

const MAX_LEVELS = 16;
const MAX_FORMULA = 10_000;

export function alterCube(context: DefinitionContext, { name, changes }: CommandOf<'alter'>): void {
  const old = requireCube(context, name);
  requireCubeControl(context, old);
  if (old.kind !== 'data')
    throw new ColonnadeError('42809', `"${old.name}" is a query cube`, {
      hint: 'It takes its model from its data cubes: alter those.',
    });
  const cube = changes.reduce((soFar, change) => changed(context, soFar, change), old);
  checkFormulas(modelOf(context.state, old), modelOf(context.state, cube));
  context.transaction.add([put('cubes', cube)]);
}

export function renameCube(context: DefinitionContext, { name, to }: CommandOf<'rename'>): void {
  const { state, database } = context;
  const cube = requireCube(context, name);
  requireCubeControl(context, cube);
  checkNewCubeName(context, to);
  const knowsName = (cluster: CubeCluster): boolean =>
    isApplicationOf(cluster, cube.name) || isApplicationOf(cluster, to);
  if (cube.kind === 'query' || cubeClustersIn(state, database.name).some(knowsName))
    throw unsupported('renaming a cube that other servers know by its name');
  context.transaction.add([put('cubes', { ...cube, name: to })]);
}

function changed(context: NameContext, cube: DataCube, change: CubeChange): DataCube {
  switch (change.kind) {
    case 'addHierarchy':
      return { ...cube, hierarchies: [...cube.hierarchies, newHierarchy(context, cube, change)] };
    case 'addFormula':
    case 'addAggregate':
      return { ...cube, measures: [...cube.measures, newMeasure(context, cube, change)] };
    case 'dropHierarchy': {
      const { dimension, name } = change.hierarchy;
      const isIt = (other: DataCube['hierarchies'][number]): boolean =>
        sameName(other.name, name) && sameName(other.dimension, dimension ?? other.dimension);
      return { ...cube, hierarchies: without(cube.hierarchies, isIt, `hierarchy "${name}"`) };
    }
    case 'dropMeasure':
      return {
        ...cube,
        measures: without(cube.measures, ({ name }) => sameName(name, change.name), `measure "${change.name}"`),
      };
  }
}

function without<Item>(items: readonly Item[], isIt: (item: Item) => boolean, label: string): Item[] {
  const rest = items.filter((item) => !isIt(item));
  if (rest.length === items.length) throw new ColonnadeError('42704', `no ${label} has been added to the cube`);
  if (rest.length < items.length - 1) throw new ColonnadeError('42702', `${label} is ambiguous`);
  return rest;
}

function newHierarchy(
  context: NameContext,
  cube: DataCube,
  change: Change<'addHierarchy'>,
): DataCube['hierarchies'][number] {
  if (change.levels.length > MAX_LEVELS)
    throw new ColonnadeError('54001', `a hierarchy can have at most ${MAX_LEVELS} levels`);
  const levels = change.levels.map(({ name, column, part }, at) => {
    const {
      source,
      column: { type },
    } = findColumn(context, cube.tables, column);
    if (part && !['date', 'timestamp', 'timestamptz'].includes(type.kind))
      throw new ColonnadeError(
        '42804',
        `${part}() needs a date or a timestamp, and "${column.name}" is of type ${typeName(type)}`,
      );
    if (change.levels.slice(0, at).some((other) => sameName(other.name, name)))
      throw new ColonnadeError('42701', `level "${name}" specified more than once`);
    return { name, source, part };
  });
  const { name, dimension = present(levels[0]).source.dimension } = change.hierarchy;
  const label = hierarchyName({ dimension, name });
  if (cube.hierarchies.some((other) => sameName(hierarchyName(other), label)))
    throw new ColonnadeError('42710', `hierarchy ${label} already exists`);
  return { dimension, name, levels };
}

function newMeasure(
  context: NameContext,
  cube: DataCube,
  change: Change<'addFormula' | 'addAggregate'>,
): DataCube['measures'][number] {
  const { name } = change;
  if (findMeasure(modelOf(context.state, cube), name))
    throw new ColonnadeError('42710', `measure "${name}" already exists`);
  if (change.kind === 'addFormula') {
    if (change.formula.length > MAX_FORMULA)
      throw new ColonnadeError('54000', `a measure's formula can have at most ${MAX_FORMULA} characters`);
    return { name, formula: change.formula };
  }
  const { aggregate } = change;
  const {
    source,
    column: { type },
  } = findColumn(context, cube.tables, change.column);
  if (type.kind === 'array' || ((aggregate === 'sum' || aggregate === 'mean') && !isNumber(type)))
    throw new ColonnadeError('42804', `measure "${name}" cannot be made of values of type ${typeName(type)}`);
  checkComparable(type, 'equality');
  resultTypeOf({ name, aggregate, type: typeName(type) });
  return { name, aggregate, source };
}

/** A formula that was broken already, as by the renaming of a column, does not stand in the way. */
function checkFormulas(before: CubeModel, after: CubeModel): void {
  for (const measure of after.measures.filter((candidate) => 'formula' in candidate)) {
    const fault = faultIn(after, measure.name);
    if (!fault) continue;
    if (!before.measures.includes(measure)) throw fault;
    if (faultIn(before, measure.name)) continue;
    throw new ColonnadeError('2BP01', `measure "${measure.name}" depends on what would change: ${fault.message}`);
  }
}

function faultIn(model: CubeModel, measure: string): ColonnadeError | undefined {
  try {
    return void checkFormula(model, measure);
  } catch (error) {
    return toColonnadeError(error);
  }
}
