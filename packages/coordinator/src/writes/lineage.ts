// Whoever has waited for a row must find its new version. A small update says in the log which is whose, unless that is plain.
import type { Segment, Table } from '@colonnade/catalog';
import { type Chunk, cellAt, chunkOf, integersOf } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { decodeInline } from '@colonnade/storage';
import type { Stage } from '../session/stages.ts';
import type { Written } from './store.ts';

/**
 * `rows` has the target's new values, and then the old row's id. Rows are matched by those values, since it makes no
 * difference which of two equal ones is whose.
 */
export function withLineage(target: Table, rows: Stage, written: readonly Written[]): readonly Written[] {
  if (!written.every(({ segments }) => segments.every(({ inline }) => inline))) return written;
  const valuesIn = (chunk: Chunk, positions: readonly number[]): string[] =>
    Array.from({ length: chunk.rows }, (_, row) => {
      const cells = target.columns.map(({ type }, at) =>
        cellAt(present(chunk.columns[present(positions[at])]), type, row),
      );
      return JSON.stringify(cells, (_, cell) => (['bigint', 'number'].includes(typeof cell) ? String(cell) : cell));
    });
  const olds = new Map<string, number[]>();
  for (const batch of rows.batches) {
    const ids = integersOf(batch, rows.types, target.columns.length);
    for (const [row, values] of valuesIn(chunkOf(batch, rows.types), [...target.columns.keys()]).entries())
      olds.set(values, [...(olds.get(values) ?? []), present(ids[row])]);
  }
  return written.map(({ table, segments }) => {
    const ids = target.columns.map(({ name }) => table.columns.find((column) => column.name === name)?.id);
    const oldsOf = (segment: Segment): (number | undefined)[] => {
      const inline = present(segment.inline);
      const positions = ids.map((id) => inline.columns.findIndex((column) => column.id === id));
      return valuesIn(decodeInline(inline).chunk, positions).map((values) => olds.get(values)?.pop());
    };
    const replaces = segments.flatMap(oldsOf);
    return replaces.every((id) => id !== undefined) ? { table, segments, replaces } : { table, segments };
  });
}
