import { LocalKernel, OpenFiles, spool, withChecksums } from '@colonnade/sources';
import { quoteIdentifier } from '@colonnade/sql';
import type { Output, Result } from './format.ts';

export async function* parquet({ schema, batches }: Result): AsyncGenerator<Output> {
  const [kernel, files] = [await LocalKernel.open(), new OpenFiles()];
  try {
    const { fields, relation } = await spool(kernel, files, schema, batches);
    const columns = fields.map(({ name }, position) => `c${position} AS ${quoteIdentifier(name)}`);
    const written = files.scratch('');
    await kernel.writeParquet(`SELECT ${columns} FROM ${relation}`, written.path);
    yield* withChecksums(written);
  } finally {
    await kernel.close();
    files.close();
  }
}
