import { FIRST_PATH_COLUMN, hasSegments } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { ColumnMaker, Plan, Scan } from '@colonnade/sql';
import { outputsOf } from '../analysis/columns.ts';
import type { PathRead } from '../analysis/document-paths.ts';
import { passOn } from '../compose/operators.ts';
import { type WithColumn, widenInput } from '../compose/providing.ts';

const PASSES_COLUMNS: readonly Plan['kind'][] = ['filter', 'join', 'sort', 'window', 'barrier'];

/**
 * The plan with one more column, which the scan of the document gives. Undefined if that is no stored column. With no
 * keys, `document` may be a path's text, and the same path is then read as another type.
 */
export function withPathColumn(plan: Plan, read: PathRead, newColumn: ColumnMaker): WithColumn | undefined {
  if (!outputsOf(plan).has(read.document.id)) return undefined;
  if (plan.kind === 'scan') return inScan(plan, read, newColumn);
  if (plan.kind !== 'project')
    return PASSES_COLUMNS.includes(plan.kind)
      ? widenInput(plan, read.document, (input) => withPathColumn(input, read, newColumn))
      : undefined;
  const { expression } = present(plan.items.find(({ column }) => column.id === read.document.id));
  const below =
    expression.kind === 'column' && withPathColumn(plan.input, { ...read, document: expression }, newColumn);
  if (!below) return undefined;
  const { column } = below;
  const items = outputsOf(plan).has(column.id) ? plan.items : [...plan.items, passOn(column)];
  return { plan: { ...plan, input: below.plan, items }, column };
}

function inScan(scan: Scan, read: PathRead, newColumn: ColumnMaker): WithColumn | undefined {
  const { columns, sources, paths = [] } = scan;
  const source = present(sources[columns.findIndex(({ id }) => id === read.document.id)]);
  const start = paths.find(({ id }) => id === source)?.path;
  if (!hasSegments(scan.table) || (start ? start.takes !== 'any' : read.keys.length === 0)) return undefined;
  const { type, takes } = read;
  const path = { column: start?.column ?? source, keys: [...(start?.keys ?? []), ...read.keys], takes };
  const known = paths.find((other) => JSON.stringify([other.path, other.type]) === JSON.stringify([path, type]));
  if (known) return { plan: scan, column: present(columns[sources.indexOf(known.id)]) };
  const [id, column] = [FIRST_PATH_COLUMN - paths.length, newColumn('path', type)];
  const added = { columns: [...columns, column], sources: [...sources, id], paths: [...paths, { id, type, path }] };
  return { plan: { ...scan, ...added }, column };
}
