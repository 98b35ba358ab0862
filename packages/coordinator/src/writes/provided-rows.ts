import { convertChunks } from '@colonnade/executor';
import type { Batch, Chunk } from '@colonnade/kernel';
import { mapUpwards, operatorsIn } from '@colonnade/planner';
import { present } from '@colonnade/protocol';
import { type Branch, typesOf } from '@colonnade/sql';
import { callsSequences, queryContext, stage } from '../queries/run-query.ts';
import type { ReadContext } from '../session/contexts.ts';
import type { Stage } from '../session/stages.ts';

/** Stages what `rows` makes of a client's chunks, in their order. Each lot is converted by one query. */
export async function stageProvided(
  context: ReadContext,
  rows: Branch,
  lots: AsyncIterable<readonly Chunk[]> | Iterable<readonly Chunk[]>,
): Promise<Stage> {
  const fill = (wanted: Branch): Promise<Stage> => {
    const convert = convertChunks(wanted, queryContext(context));
    async function* converted(): AsyncGenerator<Batch> {
      for await (const lot of lots) yield* convert(lot);
    }
    return context.stages.create(typesOf(wanted)).fill(converted());
  };
  if (!callsSequences(rows.plan)) return fill(rows);
  // Rows must be counted before they can be numbered.
  const leaf = present(operatorsIn(rows.plan).find((operator) => operator.kind === 'provided'));
  const given = await fill({ plan: leaf, columns: leaf.columns });
  const staged = { ...leaf, name: given.name, sources: [...leaf.columns.keys()] };
  return stage(context, {
    ...rows,
    plan: mapUpwards(rows.plan, (operator) => (operator === leaf ? staged : operator)),
  });
}
