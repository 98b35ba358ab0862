import type { TableColumn } from '@colonnade/catalog';
import type { Chunk, Field } from '@colonnade/kernel';
import { present } from '@colonnade/protocol';
import { bindProvidedInsert, type InsertTarget } from '@colonnade/sql';
import { bindContext } from '../../names/relations.ts';
import type { ReadContext } from '../../session/contexts.ts';
import type { Stage } from '../../session/stages.ts';
import { stageProvided } from '../provided-rows.ts';
import type { Rows } from './change.ts';

/** Rows are applied this many bytes at a time, so that a change of any size needs the same memory. */
const LOT_BYTES = 32 * 2 ** 20;

/** Whatever is staged for one lot is freed before the next. */
export async function* lotsOf(context: ReadContext, { chunks }: Rows): AsyncGenerator<Chunk[]> {
  let lot: Chunk[] = [];
  let size = 0;
  for await (const { chunk, bytes } of chunks) {
    lot.push(chunk);
    size += bytes;
    if (size < LOT_BYTES) continue;
    yield lot;
    await context.stages.finish();
    lot = [];
    size = 0;
  }
  if (lot.length > 0) yield lot;
  await context.stages.finish();
}

/** As the target's rows: fields are cast as COPY would cast them, and other columns take their defaults. */
export function stageRows(
  context: ReadContext,
  target: InsertTarget,
  fields: readonly Field[],
  chunks: readonly Chunk[],
): Promise<Stage> {
  const rows = bindProvidedInsert('rows', fields, target, bindContext(context), { throughText: true });
  return stageProvided(context, rows, [chunks]);
}

/** Each field cast to the type in the same place, with no constraint. Fields may share a name. */
export function stageValues(
  context: ReadContext,
  types: readonly TableColumn['type'][],
  fields: readonly Field[],
  chunks: readonly Chunk[],
): Promise<Stage> {
  const named = fields.map(({ name, type }, at) => ({
    name: fields.findIndex((field) => field.name === name) === at ? name : `${name} (${at})`,
    type,
  }));
  const columns = named.map(({ name }, id) => ({ id, name, type: present(types[id]), notNull: false }));
  return stageRows(context, { name: '', columns }, named, chunks);
}
