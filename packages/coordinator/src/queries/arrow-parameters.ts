import { typeName } from '@colonnade/catalog';
import { decodeBatch, decodeSchema } from '@colonnade/client';
import { convertChunks } from '@colonnade/executor';
import { type Chunk, type Field, textSchemaHeader } from '@colonnade/kernel';
import { ColonnadeError, type query } from '@colonnade/protocol';
import type { ReadContext } from '../session/contexts.ts';
import { presented, queryContext } from './run-query.ts';

/** The rows must keep their order, which the kernel promises only for so many. */
const MAX_ROWS = 65_536;

/** Each row of a client's Arrow batch, as parameters. Text has no type, so that it serves for any, as a literal does. */
export async function parametersOf(
  context: ReadContext,
  fields: readonly Field[],
  chunk: Chunk,
): Promise<query.Parameter[][]> {
  if (chunk.rows > MAX_ROWS) {
    throw new ColonnadeError('54000', `a batch of parameters can have at most ${MAX_ROWS} rows`);
  }
  const types = fields.map(({ type }) =>
    (type.kind === 'array' ? type.element : type).kind === 'text' ? '' : typeName(type),
  );
  const branch = context.stages.create(fields.map(({ type }) => type)).branch(context.newColumn);
  const schema = decodeSchema(textSchemaHeader(fields.map(({ type }, at) => ({ name: `c${at}`, type }))));
  const convert = convertChunks(presented(context, branch, true), queryContext(context));
  const rows: query.Parameter[][] = [];
  for await (const batch of convert([chunk])) {
    for (const row of decodeBatch(schema, batch)) {
      const texts: (string | null)[] = row.toArray();
      rows.push(types.map((type, at) => ({ text: texts[at] ?? undefined, type })));
    }
  }
  return rows;
}
