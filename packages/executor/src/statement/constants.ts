import { slotsOf } from '@colonnade/catalog';
import { type Batch, batchOfValues } from '@colonnade/kernel';
import type { ConstantRows } from '@colonnade/planner';
import { type node, present } from '@colonnade/protocol';
import type { Branch } from '@colonnade/sql';

/** As the kernel would give them. */
export function constantBatches(
  { columns }: Branch,
  rows: ConstantRows,
  partitioning: node.Partitioning | undefined,
): (Batch & { part: number })[] {
  const types = columns.map(({ type }) => type);
  const parts = new Map<number, ConstantRows[number][]>();
  const slots =
    partitioning &&
    slotsOf(
      partitioning.keys.map((position) => present(types[position])),
      rows.map((row) => partitioning.keys.map((position) => row[position] ?? null)),
    );
  for (const [at, row] of rows.entries()) {
    const part = slots ? present(partitioning.slots[present(slots[at])]) : 0;
    parts.set(part, parts.get(part) ?? []);
    parts.get(part)?.push(row);
  }
  return [...parts].map(([part, some]) => ({ ...batchOfValues(types, some), part }));
}
