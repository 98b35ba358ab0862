import { ColonnadeError } from '@colonnade/protocol';
import { type Relation, type RowMessage, type Tuple, UNCHANGED } from './pgoutput.ts';

export type Key = readonly (string | null)[];

/** A value counts for its characters, and this many more. */
const VALUE_SIZE = 32;

export function sizeOf(values: Tuple): number {
  return values.reduce((size, value) => size + VALUE_SIZE + (typeof value === 'string' ? value.length : 0), 0);
}

export function keyNames({ columns, key }: Relation): string[] {
  return columns.filter((_, at) => key.includes(at));
}

export function oldKey(relation: Relation, message: RowMessage & { kind: 'update' | 'delete' }): Key {
  if (relation.key.length === 0)
    throw new ColonnadeError('55000', `table "${relation.name}" has no replica identity at the publisher`, {
      detail: 'A partitioned table needs one that all its partitions have, such as a primary key.',
    });
  return keyOf(relation, message.kind === 'delete' ? message.old : (message.old ?? message.row));
}

/** An old row has NULL for what is no part of the key, and a value that is left out is never NULL. */
export function newValues({ old, row }: RowMessage & { kind: 'update' }, earlier?: Tuple): Tuple {
  return row.map((value, at) => (value === UNCHANGED ? (old?.[at] ?? earlier?.[at] ?? value) : value));
}

export function keyOf(relation: Relation, values: Tuple): Key {
  const key = relation.key.map((at) => values[at] ?? null);
  return complete(relation, key);
}

export function complete(relation: Relation, values: Tuple): Key {
  if (values.includes(UNCHANGED)) throw leftOut(relation);
  return values as Key;
}

export function leftOut({ name }: Relation): ColonnadeError {
  return new ColonnadeError('P0002', `the publisher left a large value out of a new row or key of "${name}"`, {
    detail: 'It can no longer be read there.',
  });
}
