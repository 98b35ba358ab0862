// A table that the data nodes read themselves. The coordinator divides it, and each node reads its share.
import type { Bound, SqlType, TableStatistics } from '@colonnade/catalog';
import type { Batch, Input } from '@colonnade/kernel';

/** The SQLSTATE of a node that cannot read its share of a table, which its server could still send whole. */
export const SPLITS_REFUSED = 'HV00N';

/** Plain data, since a task carries it as JSON. A source adds what it needs to read it. */
export interface Split {
  /** Splits with the same one go to the same node where the balance allows, so that its cache serves them. */
  readonly affinity: string;
  /** The work of reading it, in any unit that the table's splits share. */
  readonly weight: number;
}

export interface Division<Table = unknown, Part extends Split = Split> {
  /** Plain data that every split needs. */
  readonly table: Table;
  /** Together they have each row within the bounds once. To read one again in the statement gives the same rows. */
  readonly splits: readonly Part[];
  /** A guess. */
  readonly statistics: TableStatistics;
}

/** What one node reads of a table for one scan. */
export interface Share<Table = unknown, Part extends Split = Split> {
  readonly table: Table;
  readonly splits: readonly Part[];
  /** An id may be repeated. */
  readonly columns: readonly { readonly id: number; readonly type: SqlType }[];
  /** Rows outside these may be left out. */
  readonly bounds: readonly Bound[];
  /** Any rows beyond this many may be left out. */
  readonly wanted: number | undefined;
  readonly timeZone: string;
}

/** A share's rows are those of all its fields, with the columns' declared types. */
export interface ShareRows {
  /** Queries for the node's kernel, which the fragment scans in place. Their columns are c0, c1 and so on. */
  readonly queries: readonly string[];
  /** Rows in memory. It has none if it has a `rest`. */
  readonly input?: Input | undefined;
  /** Taken as the fragment needs them: batches, and more such queries. A query's files stay until the next is taken. */
  readonly rest?: AsyncIterable<Batch | string> | undefined;
  /** Called once the fragment has ended, and the signal has aborted. */
  close(): void;
}

/** Puts other relations in the place of a kernel query's inputs. Quoted text stays as it is. */
export function replaceInputs(sql: string, relationOf: (input: number, own: string) => string): string {
  return sql.replace(/'[^']*'|"[^"]*"|colonnade_input\((\d+)\)/g, (own: string, input: string | undefined) =>
    input === undefined ? own : relationOf(Number(input), own),
  );
}
