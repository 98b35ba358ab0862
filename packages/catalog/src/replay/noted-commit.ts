import type { FormerObject, FormerProgress, PastCommit, RowChange } from '../history/records.ts';

type Changing<T> = { -readonly [Key in keyof T]: T[Key] };

/** What an entry changes, as it is being replayed. */
export class NotedCommit {
  readonly at: number;
  readonly rows = new Map<number, Changing<RowChange>>();
  objects: Map<number, Changing<FormerObject>> | undefined;
  progress: FormerProgress[] | undefined;

  constructor(at: number) {
    this.at = at;
  }

  rowsOf(table: number): Changing<RowChange> {
    const change = this.rows.get(table) ?? { table };
    this.rows.set(table, change);
    return change;
  }

  /** Whether no earlier moment has the rows that the table now has: this entry has made it, or emptied it. */
  beganEra(table: number): boolean {
    const former = this.objects?.get(table);
    return (former !== undefined && !former.was) || this.rows.get(table)?.emptied === true;
  }

  /** Nothing if it changed nothing that has a history. */
  finished(version: number, user: string | undefined): PastCommit | undefined {
    const { at, rows, objects, progress } = this;
    if (rows.size === 0 && !objects && !progress) return undefined;
    return {
      version,
      at,
      ...(user !== undefined && { user }),
      rows: [...rows.values()],
      ...(objects && { objects: [...objects.values()] }),
      ...(progress && { progress }),
    };
  }
}
