// What the catalog functions say of sequences.
import { oidOf, positionIn, type Sequence, type Value } from '@colonnade/catalog';
import { indexColumnKey, quoteIfNeeded } from '@colonnade/sql';
import { schemaOf } from '../../names/lookup.ts';
import type { NameContext, ReadContext } from '../../session/contexts.ts';
import { objectsOf } from './objects.ts';

function fullName(context: NameContext, sequence: Sequence): string {
  return `${quoteIfNeeded(schemaOf(context, sequence).name)}.${quoteIfNeeded(sequence.name)}`;
}

/** NULL until it has been called, and for a user who may not read it. */
export function lastValue({ rights, authority, positions }: ReadContext, sequence: Sequence): bigint | null {
  const { last, called } = positionIn(positions, authority.sequences.get(sequence.id) ?? sequence);
  return called && (rights.onSequence(sequence, 'select') || rights.onSequence(sequence, 'usage'))
    ? BigInt(last)
    : null;
}

/** By `indexColumnKey`. */
export function ownedSequences(context: NameContext): (readonly [number, Value])[] {
  return objectsOf(context).sequences.flatMap(({ sequence }) => {
    const { ownedBy } = sequence;
    return ownedBy
      ? [[indexColumnKey(oidOf(ownedBy.table), ownedBy.column), fullName(context, sequence)] as const]
      : [];
  });
}
