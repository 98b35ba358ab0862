// A fragment that is only a few constant rows has nothing for the kernel to compute.
import { present } from '@colonnade/protocol';
import { type Branch, type Expression, positionOf } from '@colonnade/sql';
import type { ConstantRows } from '../fragments.ts';

const MAX_ROWS = 1000;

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
