import { BIGINT } from '@colonnade/catalog';
import { sliceBatch } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { COUNT_ROWS, type Column, type Expression, type Plan } from '@colonnade/sql';
import { ownQuery } from '../queries/own-query.ts';
import { stage, textRows } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

/** Deals staged rows out by a number that is computed from their columns. Each part keeps their order. */
export async function splitStage(
  context: ReadContext,
  rows: Stage,
  partOf: (columns: readonly Column[]) => Expression,
): Promise<Map<number, Stage>> {
  const given = ownQuery(context, 'SELECT * FROM given', { given: rows.relation() });
  const expression = partOf(given.columns);
  const part = context.newColumn('part', expression.type);
  const items = [...given.columns.map((column) => ({ column, expression: column })), { column: part, expression }];
  const input: Plan = { kind: 'project', input: given.plan, items };
  const sizes = await sizesOfParts(context, input, part);
  if (sizes.length < 2) return new Map(sizes.map(([number]) => [number, rows]));
  const keys = [part, present(given.columns.at(-1))].map((column) => ({
    column,
    descending: false,
    nullsFirst: false,
  }));
  const sorted = await stage(context, { plan: { kind: 'sort', input, keys }, columns: given.columns.slice(0, -1) });
  return cut(context, sorted, sizes);
}

type Sizes = readonly (readonly [part: number, rows: number])[];

async function sizesOfParts(context: ReadContext, input: Plan, part: Column): Promise<Sizes> {
  const size = context.newColumn('size', BIGINT);
  const plan: Plan = { kind: 'aggregate', input, groups: [part], aggregates: [{ column: size, call: COUNT_ROWS }] };
  const counted = await textRows(context, { plan, columns: [part, size] });
  return counted.map(([number, rows]) => [Number(number), Number(rows)] as const).sort(([a], [b]) => a - b);
}

function cut(context: ReadContext, sorted: Stage, sizes: Sizes): Map<number, Stage> {
  let [at, offset] = [0, 0];
  return new Map(
    sizes.map(([number, size]) => {
      const part = context.stages.create(sorted.types);
      while (part.rows < size) {
        const batch = present(sorted.batches[at]);
        const slice = sliceBatch(batch, sorted.types, offset, size - part.rows);
        part.add([slice]);
        offset += slice.rows;
        if (offset === batch.rows) [at, offset] = [at + 1, 0];
      }
      return [number, part];
    }),
  );
}
