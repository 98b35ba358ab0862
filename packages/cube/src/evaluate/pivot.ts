// The axes and cells of a query, as a table.
import { BOOLEAN, DOUBLE, type SqlType, sameType, TEXT } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import { formatValue } from '@colonnade/sql';
import type { BoundAxis, BoundQuery } from '../bind/bind-select.ts';
import { traitsOf } from '../bind/bound.ts';
import { checkCubeLimit } from '../limits.ts';
import { isNumber } from '../model/derive-model.ts';
import { MEASURES, NULL_MEMBER } from '../model/names.ts';
import { resultTypeOf } from '../plan/measures.ts';
import { calculatedAt, cellValue } from './cell-value.ts';
import { type Location, moveTo, originOf, type Space } from './location.ts';
import type { Member, Tree, Tuple } from './member.ts';

const TOTAL = 'Total';
const FORMULA_TYPES = { number: DOUBLE, any: DOUBLE, string: TEXT, boolean: BOOLEAN };

export interface PivotColumn {
  readonly name: string;
  readonly type: SqlType;
  /** PostgreSQL's text. */
  readonly values: readonly (string | null)[];
}

export type Axes = Pick<BoundQuery, 'columns' | 'rows'>;

/** What is settled before any facts are read, so that they change neither the level columns nor what a total is. */
export interface Shape {
  /** How deep the axes go in each tree. */
  readonly depths: readonly number[];
  /** Whether every cell is surely empty where there are no facts. */
  readonly needsFacts: boolean;
  /** The members on the rows that decide the type of a cell. */
  readonly rowMeasures: readonly Member[];
  readonly rowsCalculated: boolean;
  readonly totals: boolean;
}

const isCalculated = ({ tree, formula }: Member): boolean => !!(tree.model && formula);

export function shapeOf(dryRun: Space, { columns, rows }: Axes, totals: boolean): Shape {
  const [onColumns = [], onRows = []] = [columns, rows].map((axis) => [
    ...new Set(axis?.tuples(originOf(dryRun), true).flat()),
  ]);
  const onAxes = [...onColumns, ...onRows];
  const depths = dryRun.scope.trees.map((tree) =>
    onAxes.reduce((deepest, member) => Math.max(deepest, member.tree === tree ? member.depth : 0), 0),
  );
  const needsFacts = [...onAxes, ...dryRun.scope.origin].every((member) =>
    member.tree.model ? !member.formula : traitsOf(member).needsFacts,
  );
  const rowMeasures = onRows.filter(({ tree }) => !tree.model);
  return { depths, needsFacts, rowMeasures, rowsCalculated: onRows.some(isCalculated), totals };
}

export function pivot(space: Space, axes: Axes, shape: Shape): PivotColumn[] {
  const origin = originOf(space);
  const isDetail = ({ tree, depth, formula }: Member): boolean => depth === shape.depths[tree.index] || !!formula;
  const tuplesOf = (axis: BoundAxis | undefined): readonly Tuple[] => {
    const tuples = axis?.tuples(origin, axis.nonEmpty && shape.needsFacts) ?? [[]];
    return shape.totals ? tuples : tuples.filter((tuple) => tuple.every(isDetail));
  };
  const [columnTuples, rowTuples] = [tuplesOf(axes.columns), tuplesOf(axes.rows)];
  checkCubeLimit('cells', columnTuples.length * rowTuples.length);
  const read = columnReader(rowTuples, shape);
  const columns = columnTuples
    .map((tuple) => {
      const at = moveTo(origin, tuple);
      const type = typeOfColumn(at, shape);
      return { name: heading(tuple, at, shape), type, values: read(at, type) };
    })
    .filter(({ values }) => !axes.columns?.nonEmpty || values.some((value) => value !== null));
  checkCubeLimit('columns', columns.length);
  // Without ROWS, a lone empty row would say nothing.
  const kept = new Uint8Array(rowTuples.length).fill(axes.rows?.nonEmpty === false ? 1 : 0);
  for (const { values } of columns) {
    for (let row = 0; row < kept.length; row++) if (values[row] !== null) kept[row] = 1;
  }
  const keep = <Item>(items: readonly Item[]): readonly Item[] =>
    kept.includes(0) ? items.filter((_, row) => kept[row]) : items;
  return [
    ...levelColumns(axes.rows?.trees ?? [], keep(rowTuples), shape),
    ...columns.map((column) => ({ ...column, values: keep(column.values) })),
  ];
}

/** A column with no formula in it is read whole, and shares the search for its rows with the one before, if it can. */
function columnReader(
  rows: readonly Tuple[],
  { rowMeasures, rowsCalculated }: Shape,
): (at: Location, type: SqlType) => (string | null)[] {
  let last: { members: Tuple; read: ReturnType<Space['cells']> } | undefined;
  return (at, type) => {
    const { members } = at;
    if (rowMeasures.length > 0 || rowsCalculated || calculatedAt(at))
      return rows.map((row) => cellText(moveTo(at, row), type));
    if (!last || last.members.some((member, index) => index > 0 && member !== members[index]))
      last = { members, read: at.space.cells(at, rows) };
    return last.read(present(members[0]?.measure));
  };
}

function cellText(at: Location, type: SqlType): string | null {
  const measure = calculatedAt(at) ? undefined : at.members[0]?.measure;
  if (measure) return at.space.cell(at, measure);
  const value = cellValue(at);
  if (value === null || (typeof value === 'string' && type.kind === 'text')) return value;
  const own = typeof value === 'number' ? DOUBLE : typeof value === 'boolean' ? BOOLEAN : TEXT;
  if (type.kind === 'text' || type.kind === own.kind) return formatValue(value, own, 'UTC');
  throw new ColonnadeError('42804', `a formula gives a ${typeof value} in a column of another type`);
}

/** A base measure keeps its SQL type, unless it shares its column with others. */
function typeOfColumn({ members }: Location, { rowMeasures, rowsCalculated }: Shape): SqlType {
  const measures = rowMeasures.length > 0 ? rowMeasures : [present(members[0])];
  const types = measures.map((member) =>
    member.measure ? resultTypeOf(member.measure) : FORMULA_TYPES[traitsOf(member).type],
  );
  if (rowsCalculated || members.some(isCalculated)) types.push(DOUBLE);
  const first = present(types[0]);
  if (types.every((type) => sameType(type, first))) return first;
  return types.every(isNumber) ? DOUBLE : TEXT;
}

function captionAt(member: Member, depth: number): string | null {
  return member.depth < depth ? TOTAL : present(member.ancestorAt(depth)).name;
}

function heading(tuple: Tuple, at: Location, { depths, rowMeasures }: Shape): string {
  const captions = tuple.flatMap((member) =>
    Array.from(
      { length: present(depths[member.tree.index]) },
      (_, above) => captionAt(member, above + 1) ?? NULL_MEMBER,
    ),
  );
  if (rowMeasures.length === 0 && tuple.every(({ tree }) => tree.model)) captions.push(present(at.members[0]?.name));
  return captions.join(' / ') || 'value';
}

function levelColumns(trees: readonly Tree[], tuples: readonly Tuple[], { depths }: Shape): PivotColumn[] {
  const columns = trees.flatMap(({ model, index }, at) =>
    (model?.levels ?? [{ name: MEASURES }]).slice(0, depths[index]).map(({ name }, above) => ({
      name,
      qualified: `${model?.dimension}.${model?.name}.${name}`,
      values: tuples.map((tuple) => captionAt(tuple[at] as Member, above + 1)),
    })),
  );
  const isShared = (name: string): boolean => columns.filter((column) => column.name === name).length > 1;
  return columns.map(({ name, qualified, values }) => ({
    name: isShared(name) ? qualified : name,
    type: TEXT,
    values,
  }));
}
