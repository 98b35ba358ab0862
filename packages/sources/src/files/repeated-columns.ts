// A column that both a file and its folder give has the file's values, as in `load`. Folders prune, so the two must agree.
import { BOOLEAN } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { columnMaker, type Expression, type Plan, printPlan, raise } from '@colonnade/sql';
import type { Share } from '../splits.ts';
import type { FileTable } from './file-table.ts';

/** A share's columns, and after them those at the `repeated` positions once more, for their folders' values. */
export const withRepeated = ({ columns }: Share, repeated: readonly number[]): Share['columns'] => [
  ...columns,
  ...repeated.map((at) => present(columns[at])),
];

/** The kernel's query for the share's own columns, over one input that has those of `withRepeated`. */
export function agreementSql(share: Share<FileTable>, repeated: readonly number[]): string {
  const newColumn = columnMaker();
  const received = withRepeated(share, repeated).map(({ type }) => newColumn('', type));
  const items = share.columns.map(({ id, type }, at) => {
    const own = present(received[at]);
    if (!repeated.includes(at)) return { column: newColumn('', type), expression: own as Expression };
    const { name } = present(share.table.columns.find((column) => column.id === id));
    const problem = `column "${name}" of a file differs from its folder's value: list the folder's key in the table's option ignored_folders`;
    const folder = present(received[share.columns.length + repeated.indexOf(at)]);
    const agrees: Expression = { kind: 'call', name: 'is not distinct from', args: [own, folder], type: BOOLEAN };
    const checked: Expression = {
      kind: 'call',
      name: 'case',
      args: [agrees, own, raise('23514', problem, type)],
      type,
    };
    return { column: newColumn('', type), expression: checked };
  });
  const input: Plan = { kind: 'provided', name: '', columns: received, sources: [...received.keys()] };
  return printPlan({ plan: { kind: 'project', items, input }, columns: items.map(({ column }) => column) }, 'kernel')
    .sql;
}
