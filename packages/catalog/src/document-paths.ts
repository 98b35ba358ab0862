/** A hidden column that a scan takes from a jsonb column, by these keys of objects. Its id is below that of any other. */
export interface DocumentPath {
  /** The id of the jsonb column. */
  readonly column: number;
  readonly keys: readonly string[];
  /**
   * With a type of `jsonb`, the path gives what `->` does, with `text` what `->>` does, and with an integer type the cast of
   * that. With this, it is NULL unless the value is a JSON string.
   */
  readonly onlyStrings: boolean;
}

export const FIRST_PATH_COLUMN = -16;
