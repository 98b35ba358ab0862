import { quoteIdentifier } from '@colonnade/sql';
import { LocalKernel } from '../local/kernel.ts';
import { OpenFiles } from '../local/open-files.ts';
import { spool } from '../local/parquet-spool.ts';
import { withChecksums } from '../parquet/checksums.ts';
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
