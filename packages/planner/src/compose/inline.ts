import { type Expression, operandsOf, type Project } from '@colonnade/sql';
import { columnsIn } from '../analysis/columns.ts';
import { isMovable } from '../analysis/effects.ts';
import { memoized } from '../analysis/memoized.ts';
import { type Definitions, definitionsOf, substitute } from './substitute.ts';

/** Without a limit, each level of `SELECT x + x AS x FROM (…)` would double an expression. */
const GREATEST_SIZE = 200;

const sizeOf: (expression: Expression) => number = memoized((expression) =>
  operandsOf(expression).reduce((sum, operand) => sum + sizeOf(operand), 1),
);

export const isSmall = (expression: Expression): boolean => sizeOf(expression) <= GREATEST_SIZE;

const definitionsIn: (project: Project) => Definitions = memoized((project) => definitionsOf(project.items));

/** An expression over a project's columns as one over its input's, unless something must be computed just once. */
export function inline(expression: Expression, project: Project): Expression | undefined {
  const definitions = definitionsIn(project);
  const computed = columnsIn(expression)
    .flatMap((column) => definitions.get(column.id) ?? [])
    .filter((definition) => definition.kind === 'call' || definition.kind === 'subquery');
  if (!computed.every(isMovable)) return undefined;
  const inlined = substitute(expression, definitions);
  return computed.length === 0 || isSmall(inlined) ? inlined : undefined;
}
