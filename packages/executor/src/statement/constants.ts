// A fragment that is only a few constant rows has nothing for the kernel to compute.
import { slotsOf, type Value } from '@colonnade/catalog';
import { type Batch, batchOfValues } from '@colonnade/kernel';
import { type node, present } from '@colonnade/protocol';
import type { Branch, Expression } from '@colonnade/sql';
import { positionOf } from './tasks.ts';

const MAX_ROWS = 1000;

export type ConstantRows = readonly (readonly Value[])[];

export function constantRows(branch: Branch, most: number = MAX_ROWS): ConstantRows | undefined {
  const rows = expressionsOf(branch, most);
  return rows?.every((row) => row.every((item) => item.kind === 'literal'))
    ? rows.map((row) => row.map(({ value }) => value))
    : undefined;
}

function expressionsOf({ plan, columns }: Branch, most: number): (readonly Expression[])[] | undefined {
  if (plan.kind === 'values' && plan.rows.length <= most) {
    const positions = columns.map(({ id }) => positionOf(plan, id));
    return plan.rows.map((row) => positions.map((position) => present(row[position])));
  }
  if (plan.kind !== 'project' || plan.input.kind !== 'values') return undefined;
  const { input } = plan;
  const items = columns.map(({ id }) => present(plan.items.find(({ column }) => column.id === id)).expression);
  return expressionsOf({ plan: input, columns: input.columns }, most)?.map((row) =>
    items.map((item) => (item.kind === 'column' ? present(row[positionOf(input, item.id)]) : item)),
  );
}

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
