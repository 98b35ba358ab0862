import type { Batch } from '@colonnade/kernel';
import type { node } from '@colonnade/protocol';
import { type Access, type Export, type ExportWriter, type Sources, sourceError } from '@colonnade/sources';
import { NOTHING_DONE } from './sink.ts';

/** The JSON of a FileSink. */
export interface ExportRecord extends Pick<Export, 'work'> {
  readonly access: Access;
}

/** Writes a task's rows to a foreign server. */
export async function writeFiles(
  sources: Sources,
  sink: node.FileSink,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  signal: AbortSignal,
): Promise<node.TaskSummary> {
  const { access, work } = JSON.parse(sink.json) as ExportRecord;
  const fail = (error: unknown): never => {
    signal.throwIfAborted();
    throw sourceError(access, error);
  };
  const writer: ExportWriter = sources.writeShare(access, work, signal);
  const made = { rows: 0, bytes: 0 };
  for await (const batch of batches) {
    made.rows += batch.rows;
    made.bytes += batch.body.length;
    await writer.add(batch).catch(fail);
  }
  const files = await writer.finish().catch(fail);
  return { ...NOTHING_DONE, ...made, files };
}
