import { type ClusterState, dataOf, type StoredTable, summarize, type TableStatistics } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';

export interface Advice {
  readonly problem: string;
  /** A statement. */
  readonly remedy: string;
}

/** A table whose layout ALTER TABLE can change. */
export interface Subject {
  readonly table: StoredTable;
  /** As SQL. */
  readonly name: string;
  readonly bytes: number;
  readonly statistics: TableStatistics;
}

export type Subjects = ReadonlyMap<number, Subject>;

export function subjectsAmong(state: ClusterState, database: number, ids: readonly number[]): Subjects {
  const subjects = new Map<number, Subject>();
  for (const id of new Set(ids)) {
    const table = state.tables.get(id);
    const schema = table && state.schemas.get(table.schema);
    if (table?.kind !== 'stored' || schema?.database !== database || schema.session) continue;
    if (table.materialized || table.partitionBy || table.parents?.length) continue;
    const { segments } = dataOf(state, id);
    const name = `${quoteIfNeeded(schema.name)}.${quoteIfNeeded(table.name)}`;
    const bytes = segments.reduce((sum, segment) => sum + segment.bytes, 0);
    subjects.set(id, { table, name, bytes, statistics: summarize(segments) });
  }
  return subjects;
}

export function columnNames({ table }: Subject, ids: readonly number[]): string {
  return ids.map((id) => quoteIfNeeded(present(table.columns.find((column) => column.id === id)).name)).join(', ');
}
