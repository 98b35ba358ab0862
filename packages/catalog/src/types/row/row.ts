import type { SqlType } from '../../types.ts';
import { definedPgType } from '../defined.ts';
import { type Cast, pgType, type TypeDescription } from '../description.ts';
import type { RowType } from './fields.ts';
import { type Describe, specificationOf } from './shape.ts';

/** Whether the fields fit is seen when the cast is made. */
function cast(from: SqlType, to: SqlType): Cast | undefined {
  const isOpen = from.kind === 'row' && to.kind === 'row' && (from.id === undefined || to.id === undefined);
  return isOpen ? { context: 'implicit' } : undefined;
}

const described = new WeakMap<RowType, TypeDescription>();

export function describeRow(type: RowType, describe: Describe): TypeDescription {
  const description = described.get(type) ?? newDescription(type, describe);
  described.set(type, description);
  return description;
}

function newDescription(type: RowType, describe: Describe): TypeDescription {
  const { id, name = 'record', spelling = name, parts = [] } = type;
  const within = parts.map((part) => describe(part.type.kind === 'array' ? part.type.element : part.type));
  const isZoned = within.some(({ zoned, physical }) => zoned || physical === 'timestamptz');
  const shape = specificationOf(type, describe, true);
  const zone = isZoned ? '$2' : "'UTC'";
  return {
    ...(id === undefined ? pgType(name, 2249, 2287, -1) : definedPgType({ id, name }, -1)),
    type,
    category: 'C',
    spell: () => spelling,
    physical: 'bytes',
    // A node keeps each codec for good, so rows that queries make share theirs as far as they can.
    codec: id === undefined ? specificationOf(type, describe, false) : shape,
    shape,
    key: 'codec',
    equality: within.some(({ equality }) => equality === 'none') ? 'none' : 'loose',
    hashFamily: `row ${id ?? shape}`,
    unbounded: true,
    local: true,
    lacksExtremes: true,
    cast,
    input: (text) => `pg_row_read(${text}, '${shape}', ${zone})`,
    output: (value) => `pg_row_write(${value}, '${shape}', ${zone})`,
    ...(isZoned && { zoned: 'text' }),
  };
}
