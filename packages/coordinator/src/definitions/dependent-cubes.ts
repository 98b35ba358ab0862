// What becomes of cubes when something that they need is dropped.
import { type Cube, cubesIn, drop, type Table } from '@colonnade/catalog';
import { columnsUsed } from '@colonnade/cube';
import { ColonnadeError } from '@colonnade/protocol';
import type { DefinitionContext } from '../session/contexts.ts';

/** For a table that is dropped, or one of its columns. */
export function dropDependentCubes(context: DefinitionContext, table: Table, cascade: boolean, column?: string): void {
  const id = table.columns.find(({ name }) => name === column)?.id;
  for (const cube of cubesIn(context.state, context.database.id)) {
    if (cube.kind !== 'data') continue;
    const dimensions = cube.tables.flatMap((used) => (used.table === table.id ? [used.dimension] : []));
    const uses =
      column === undefined
        ? dimensions.length > 0
        : columnsUsed(cube).some((used) => used.column === id && dimensions.includes(used.dimension));
    if (uses)
      dropDependentCube(
        context,
        cube,
        column === undefined ? `"${table.name}"` : `column ${column} of table ${table.name}`,
        cascade,
      );
  }
}

export function dropDependentCube(context: DefinitionContext, cube: Cube, needed: string, cascade: boolean): void {
  if (!cascade) {
    throw new ColonnadeError('2BP01', `cannot drop ${needed} because cube "${cube.name}" depends on it`, {
      hint: 'Drop the cube first, or use DROP … CASCADE.',
    });
  }
  context.notices.push(`drop cascades to cube "${cube.name}"`);
  context.transaction.add([drop('cubes', cube.id)]);
}
