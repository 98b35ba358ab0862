export type { Column, EncodedColumn, RowTest } from './addon.ts';
export { ArrowFile, writeArrowFile } from './arrow/file.ts';
export type { Batch } from './arrow/messages.ts';
export {
  type Field,
  resultSchemaHeader,
  resultType,
  schemaHeader,
  TYPE_KEY,
  textSchemaHeader,
} from './arrow/schema.ts';
export { batchOf, concatenate, encodeBatches, selectColumns, sliceBatch, sliceOf } from './batch.ts';
export { cellAt } from './cell-at.ts';
export { Chunk, chunkOf } from './chunk.ts';
export { textOfBinary } from './codecs.ts';
export { EVALUATOR } from './evaluator.ts';
export { type LinkEvents, Links } from './exchange/links.ts';
export type { LinkOptions } from './exchange/native.ts';
export { SPILL_HINTS } from './exchange/outcome.ts';
export { pipedBatches } from './exchange/pipe.ts';
export { Receiver } from './exchange/receiver.ts';
export { Sender, type SentCounts } from './exchange/sender.ts';
export { exitWithin } from './exit-within.ts';
export { expandedCache } from './expanded-cache.ts';
export { hashColumns, keyTextsOf } from './few-keys.ts';
export { foreignRowReader } from './foreign-rows.ts';
export { ArrowImporter } from './import/importer.ts';
export type { Input, InputChunk, InputColumn } from './input.ts';
export { Kernel, type KernelQuery } from './kernel.ts';
export { diskReads, MappedFile } from './mapped-file.ts';
export { mergeSorted } from './merge.ts';
export { isText } from './native-types.ts';
export { PATH_CONTENTS } from './path-columns.ts';
export { pickRows } from './pick-rows.ts';
export { findPositions, sortPositions } from './positions.ts';
export type { CopyFormat } from './postgres/copy-format.ts';
export { readCopyData } from './postgres/copy-reader.ts';
export { encodeRows, type RowEncoding, type RowRange } from './postgres/encode-rows.ts';
export { spliceRows } from './splice.ts';
export { totalRows } from './total-rows.ts';
export { batchOfColumns, batchOfValues, type Cell, chunkOfValues, integersOf, textsOf } from './values.ts';
