/** A hidden column that a scan takes from a jsonb column, by these keys of objects. Its id is below that of any other. */
export interface DocumentPath {
  /** The id of the jsonb column. */
  readonly column: number;
  readonly keys: readonly string[];
  /**
   * With `any` and a type of `jsonb`, the path gives what `->` does, with `text` what `->>` does, and with an integer type the
   * cast of that. Otherwise it is NULL for all but JSON's strings or booleans, as text, or the numbers that equal a `bigint`.
   */
  readonly takes: 'any' | 'string' | 'boolean' | 'number';
}

export const FIRST_PATH_COLUMN = -16;
