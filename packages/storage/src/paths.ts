// Where a scan finds the values at a path of a segment's documents.
import { Codec, type DocumentPath, type Infer, type SqlType } from '@colonnade/catalog';
import { type InputColumn, PATH_CONTENTS } from '@colonnade/kernel';
import { z } from 'zod';

const storedPathRecord = z.object({
  column: z.number(),
  keys: z.array(z.string()),
  holds: z.enum(PATH_CONTENTS),
  /** Whether some document has JSON's null there. In the column, that is NULL, as a missing key is. */
  jsonNulls: z.boolean(),
});
export type StoredPath = Infer<typeof storedPathRecord>;

/** One for each of a segment's last fields. */
export const SEGMENT_PATHS = new Codec(z.array(storedPathRecord));

const INTEGERS: readonly SqlType['kind'][] = ['smallint', 'integer', 'bigint'];

export const pathName = ({ column, keys }: Pick<DocumentPath, 'column' | 'keys'>): string =>
  JSON.stringify([column, ...keys]);

interface Wanted {
  readonly path: DocumentPath;
  readonly type: SqlType;
}

interface Found extends StoredPath {
  readonly position: number;
  readonly type: SqlType;
}

/** Whether the column can be read as it is, so that its ranges and counts hold too. */
export function servesAsItIs({ holds, type: stored }: Found, { path, type }: Wanted): boolean {
  if (holds === 'integers') return INTEGERS.indexOf(type.kind) >= INTEGERS.indexOf(stored.kind);
  return type.kind === 'text' && (path.takes === 'any' || holds === `${path.takes}s`);
}

/** For a path that no column serves as it is. The documents are read only if its column does not tell enough. */
export function computedPath(found: Found | undefined, { path, type }: Wanted, documents: InputColumn): InputColumn {
  const { keys, takes } = path;
  const tellsKinds = found?.holds !== 'mixed';
  if (found && tellsKinds && takes !== 'any' && found.holds !== `${takes}s`) return { constant: null };
  const needsKinds = takes !== 'any' || type.kind === 'jsonb';
  if (found && (tellsKinds || !needsKinds) && !(found.jsonNulls && type.kind === 'jsonb'))
    return { from: found.position, reading: { holds: found.holds, takes } };
  return { from: documents, reading: { keys, takes } };
}
