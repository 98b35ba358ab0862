import { BIGINT } from '@colonnade/catalog';
import { type Batch, type Chunk, type Input, isText, spliceRows } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import {
  type Branch,
  type Column,
  type ColumnMaker,
  type Expression,
  type Plan,
  printPlan,
  typesOf,
} from '@colonnade/sql';
import type { ExecutionContext } from './execution.ts';

export type Convert = (chunks: readonly Chunk[]) => AsyncGenerator<Batch & { part: number }>;

/** As a source of provided rows: the row's place in its lot. */
const PLACE = -1;

/** Runs a plan that reads nothing but provided rows, on this node, over one lot of them at a time. */
export function convertChunks(
  rows: Branch,
  { worker, signal }: ExecutionContext,
  partition?: node.Partitioning,
): Convert {
  const { sql, inputs: leaves } = printPlan(rows, 'kernel');
  const output = typesOf(rows);
  return (chunks) => {
    const inputs = leaves.map((leaf) => ({
      types: typesOf(leaf),
      chunks: leaf.kind === 'provided' ? withSources(chunks, leaf.sources) : [],
    }));
    return worker.kernel.run({ sql, inputs, output, partition }, signal);
  };
}

function withSources(chunks: readonly Chunk[], sources: readonly number[]): Input['chunks'] {
  let place = 0;
  return chunks.map((chunk) => {
    const columns = sources.map((source) => (source === PLACE ? { countFrom: place } : source));
    place += chunk.rows;
    return { chunk, columns };
  });
}

/**
 * As `convertChunks`, but text that the plan only passes on is no part of the query's result, where it would be copied
 * several times. It goes straight from the provided chunks to its part's batch.
 */
export function convertAroundText(
  rows: Branch,
  context: ExecutionContext,
  partition: node.Partitioning | undefined,
  newColumn: ColumnMaker,
): Convert {
  const place = newColumn('place', BIGINT);
  const placed = withPlace(rows.plan, place);
  const sources = rows.columns.map(({ id, type }, at) =>
    isText(type) && !partition?.keys.includes(at) ? placed?.sources.get(id) : undefined,
  );
  const computed = rows.columns.filter((_, at) => sources[at] === undefined);
  if (!placed || computed.length === rows.columns.length) return convertChunks(rows, context, partition);
  const convert = convertChunks({ plan: placed.plan, columns: [...computed, place] }, context);
  const splice = { types: typesOf(rows), sources, partition };
  return async function* (chunks) {
    for await (const batch of convert(chunks)) yield* await spliceRows(splice, chunks, batch);
  };
}

/** `sources` has, by their ids, the columns that are provided ones unchanged. */
function withPlace(plan: Plan, place: Column): { plan: Plan; sources: Map<number, number | undefined> } | undefined {
  if (plan.kind === 'provided') {
    return {
      plan: { ...plan, columns: [...plan.columns, place], sources: [...plan.sources, PLACE] },
      sources: new Map(plan.columns.map(({ id }, at) => [id, plan.sources[at]])),
    };
  }
  if (plan.kind !== 'filter' && plan.kind !== 'project') return undefined;
  const below = withPlace(plan.input, place);
  if (!below) return undefined;
  if (plan.kind === 'filter') return { plan: { ...plan, input: below.plan }, sources: below.sources };
  const sourceOf = (expression: Expression): number | undefined =>
    expression.kind === 'column' ? below.sources.get(expression.id) : undefined;
  return {
    plan: { ...plan, input: below.plan, items: [...plan.items, { column: place, expression: place }] },
    sources: new Map(plan.items.map(({ column, expression }) => [column.id, sourceOf(expression)])),
  };
}
