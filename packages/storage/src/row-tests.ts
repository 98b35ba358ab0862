import { type Bound, compareValues, isEnforced, isWhole } from '@colonnade/catalog';
import type { RowTest } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import type { ScannedColumn } from './scan.ts';

const [LEAST, GREATEST] = [-(2n ** 63n), 2n ** 63n - 1n];

/** How the kernel enforces a scan's bounds. */
export function rowTestsOf(columns: readonly ScannedColumn[], bounds: readonly Bound[]): RowTest[] {
  return bounds.flatMap((bound): RowTest[] => {
    const column = columns.findIndex(({ id }) => id === bound.column);
    const type = columns[column]?.type;
    if (!type || !isEnforced(bound, type)) return [];
    const cast = columns[column]?.path && { mayFail: true };
    if (bound.kind === 'range')
      return [{ column, ...cast, low: BigInt(bound.low ?? LEAST), high: BigInt(bound.high ?? GREATEST) }];
    const values = bound.kind === 'in' ? bound.values.filter((value) => value !== null) : [];
    if (!isWhole(type)) return [{ column, words: values.map(String) }];
    const numbers = values.map(BigInt).sort(compareValues);
    return [{ column, ...cast, low: present(numbers[0]), high: present(numbers.at(-1)), numbers }];
  });
}
