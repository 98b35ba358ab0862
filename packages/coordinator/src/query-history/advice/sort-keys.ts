// Sort keys that would let frequent filters skip batches.
import { counted, formatSize, groupBy, present, quoteText } from '@colonnade/protocol';
import type { Notes } from '../../session/recording/entry.ts';
import { type Advice, columnNames, type Subjects } from './advice.ts';

const LEAST_STATEMENTS = 3;
/** A smaller table has too few batches on a shard to skip any. */
const LEAST_ROWS = 200_000;

export function sortKeyAdvice(history: readonly Notes[], subjects: Subjects): Advice[] {
  const byTable = groupBy(
    history.flatMap(({ filters }) => filters),
    ([table]) => table,
  );
  return [...byTable].flatMap(([id, filters]): Advice[] => {
    const subject = subjects.get(id);
    if (!subject || subject.statistics.rows < LEAST_ROWS) return [];
    const byColumn = groupBy(filters, ([, column]) => column);
    const [column, best] = present([...byColumn].sort(([, a], [, b]) => b.length - a.length)[0]);
    const { sortKey, columns } = subject.table;
    const wasteful = best.filter(([, , bytes]) => bytes > 0);
    // The present key stays unless it serves far fewer.
    const served = byColumn.get(sortKey[0] ?? -1)?.length ?? 0;
    if (wasteful.length < Math.max(LEAST_STATEMENTS, 2 * served) || !columns.some((one) => one.id === column))
      return [];
    const [name, read] = [
      columnNames(subject, [column]),
      formatSize(wasteful.reduce((sum, [, , bytes]) => sum + bytes, 0)),
    ];
    const problem = `${counted(wasteful.length, 'scan')} of ${subject.name} wanted few rows by ${name}, and read ${read} because its rows are in another order.`;
    return [{ problem, remedy: `ALTER TABLE ${subject.name} SET (sort_key = ${quoteText(name)})` }];
  });
}
