// The columns that a segment has for the frequent paths of its jsonb documents.
import type { DocumentPath } from '@colonnade/catalog';

/** What all the values at a path are, JSON's null apart. Numbered as in native/segment/paths.h. */
export const PATH_CONTENTS = ['strings', 'integers', 'numbers', 'booleans', 'mixed'] as const;
export type PathContents = (typeof PATH_CONTENTS)[number];

/** Its values are those of `->>`: as bigints if it holds integers, and otherwise as text. */
export interface EncodedPath {
  /** The position of the jsonb column. */
  readonly document: number;
  readonly keys: string[];
  /** A position in PATH_CONTENTS. */
  readonly holds: number;
  readonly jsonNulls: boolean;
}

/** How a scan computes a path's values, as text, as jsonb, or as text that is cast to an integer. */
export type PathReading = Pick<DocumentPath, 'takes'> &
  /** From documents, or from the path's own column. */
  ({ readonly keys: readonly string[] } | { readonly holds: PathContents });
