import { type ClusterState, hasSegments, type StoredTable, type TableColumn } from '@colonnade/catalog';
import { conjunctsOf } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Call, isInteger, type Literal, type Plan, type Scan } from '@colonnade/sql';

/** A value for each column of a unique key, so that one row at most can match. */
export interface SoughtKey {
  readonly scan: Scan;
  readonly table: StoredTable;
  readonly columns: readonly TableColumn[];
  /** As `keyTextsOf` has them. */
  readonly texts: readonly string[];
  readonly tests: readonly Call[];
}

/** `above` are the operators over the scan, from the lowest. */
export function soughtKey(state: ClusterState, scan: Scan, above: readonly Plan[]): SoughtKey | undefined {
  const table = state.tables.get(scan.table.id);
  if (!hasSegments(table) || table.partitionBy || !readsAsStored(scan, table)) return undefined;
  const sorted = above.findIndex(({ kind }) => kind === 'sort');
  const conditions = above
    .slice(0, sorted < 0 ? undefined : sorted)
    .flatMap((step) => (step.kind === 'filter' ? conjunctsOf(step.condition) : []));
  const equalities = new Map<number | undefined, { test: Call; text: string }>();
  for (const test of conditions) {
    if (test.kind !== 'call' || test.name !== '=') continue;
    const [column, constant] = test.args[0]?.kind === 'column' ? test.args : test.args.toReversed();
    if (column?.kind !== 'column' || constant?.kind !== 'literal') continue;
    const text = keyText(constant);
    if (text !== undefined && keyText({ ...constant, type: column.type }) === text)
      equalities.set(scan.sources[scan.columns.findIndex(({ id }) => id === column.id)], { test, text });
  }
  const index = table.indexes.find(
    ({ kind, columns, where, deferral }) =>
      kind !== 'index' && !where && !deferral && columns.length > 0 && columns.every((id) => equalities.has(id)),
  );
  if (!index) return undefined;
  const parts = index.columns.map((id) => present(equalities.get(id)));
  const columns = index.columns.map((id) => present(table.columns.find((column) => column.id === id)));
  return { scan, table, columns, texts: parts.map(({ text }) => text), tests: parts.map(({ test }) => test) };
}

/** A scan's table may have the hidden columns. With any other difference it stands for other rows than the stored ones. */
function readsAsStored(
  { kind: _, table: read, columns: __, sources: ___, ...rest }: Scan,
  table: StoredTable,
): boolean {
  const isSame = ([field, value]: [string, unknown]): boolean =>
    field === 'columns' || value === table[field as keyof StoredTable];
  return Object.values(rest).every((value) => value === undefined) && Object.entries(read).every(isSame);
}

function keyText({ type, value }: Literal): string | undefined {
  if (value === null || type.domain || type.collation) return undefined;
  if (type.kind === 'uuid') return String(value).replaceAll('-', '');
  return isInteger(type) || type.kind === 'text' || type.kind === 'varchar' ? String(value) : undefined;
}
