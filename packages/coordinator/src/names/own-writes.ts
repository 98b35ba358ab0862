// In PostgreSQL a VOLATILE function sees the rows that its statement has written so far. Here a statement reads one
// snapshot, so it may not both write a table and read it through such a function.
import { closureOf, type Table } from '@colonnade/catalog';
import { unsupported } from '@colonnade/protocol';
import type { NameContext } from '../session/contexts.ts';

type Access = 'written' | 'watched';

/** By the statement's `rights`, which the contexts that are derived from it share. */
const accesses = new WeakMap<object, Record<Access, Set<Table>>>();

export function noteAccess({ state, rights }: NameContext, table: Table, access: Access): void {
  const noted = accesses.get(rights) ?? { written: new Set(), watched: new Set() };
  accesses.set(rights, noted);
  noted[access].add(table);
  if (noted.watched.size === 0 || noted.written.size === 0) return;
  const reached = (tables: Set<Table>): Table[] => [...tables].flatMap((own) => closureOf(state, own));
  const written = new Set(reached(noted.written).map(({ id }) => id));
  const both = reached(noted.watched).find(({ id }) => written.has(id));
  if (!both) return;
  throw unsupported(`reading "${both.name}" through a VOLATILE function in a statement that writes it`, {
    hint: 'Declare the function STABLE, if it is to see the table as it was before the statement.',
  });
}
