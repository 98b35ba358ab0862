import { positionIn } from '@colonnade/catalog';
import { type Chunk, chunkOfValues } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { typesOf } from '@colonnade/sql';
import { SEQUENCE_COLUMNS, SEQUENCE_ROW } from '../../names/sequences.ts';
import type { ReadContext } from '../../session/contexts.ts';

/** What `SELECT * FROM sequence` reads, if these provided rows are that. */
export function sequenceChunk({ authority, state, positions }: ReadContext, name: string): Chunk | undefined {
  if (!name.startsWith(SEQUENCE_ROW)) return undefined;
  const id = Number(name.slice(SEQUENCE_ROW.length));
  const { last, called } = positionIn(positions, present(authority.sequences.get(id) ?? state.sequences.get(id)));
  return chunkOfValues(typesOf({ columns: SEQUENCE_COLUMNS }), [[BigInt(last), 0n, called]]);
}
