import { columnsOf, type Join, type Plan } from '@colonnade/sql';
import { isMovable } from '../analysis/effects.ts';
import { inline } from '../compose/inline.ts';
import { passOn } from '../compose/operators.ts';

/** Opens a view or a subquery that joins, so that its tables are ordered together with those around it. */
export function pullProjectAboveJoin(join: Join): Plan | undefined {
  if (join.lateral || join.type === 'full') return undefined;
  return pull(join, 'left') ?? (join.type === 'inner' ? pull(join, 'right') : undefined);
}

function pull(join: Join, side: 'left' | 'right'): Plan | undefined {
  const project = join[side];
  if (project.kind !== 'project' || project.input.kind !== 'join') return undefined;
  if (project.items.some(({ expression }) => !isMovable(expression))) {
    return undefined;
  }
  const condition = inline(join.condition, project);
  if (!condition) return undefined;
  const items = new Map(project.items.map((item) => [item.column.id, item]));
  return {
    kind: 'project',
    input: { ...join, [side]: project.input, condition },
    items: columnsOf(join).map((column) => items.get(column.id) ?? passOn(column)),
  };
}
