export type { SortKey } from './addon.ts';
export { type Field, resultSchemaHeader, schemaHeader, textSchemaHeader } from './arrow/schema.ts';
export { type Batch, batchOf, selectColumns, sliceBatch } from './batch.ts';
export { Chunk, chunkOf } from './chunk.ts';
export { ABSENT, type Input, Kernel, type KernelQuery } from './kernel.ts';
export { type MappedFile, mapFile } from './map-file.ts';
export { mergeSorted } from './merge.ts';
export type { KernelOptions } from './settings.ts';
export { chunkOfValues } from './values.ts';
