// A file that is fetched whole, and read as `load` does.
import { TEXT } from '@colonnade/catalog';
import { ArrowImporter, type Batch, chunkOf, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Environment } from '@colonnade/sql';
import { converted } from '../conversion.ts';
import { textOrNull } from '../readers/folder-columns.ts';
import { withTypes } from '../readers/read-files.ts';
import { refuseRounding } from '../readers/rounding.ts';
import { messagesOf } from '../readers/stream.ts';
import { type FileShare, folderTexts } from './file-table.ts';
import type { ShareReading } from './node-reading.ts';
import { agreementSql, withRepeated } from './repeated-columns.ts';
import type { StoredFile } from './stores/store.ts';

export async function* readWhole(
  { node, store, signal }: ShareReading,
  share: FileShare,
  file: StoredFile,
): AsyncGenerator<Batch> {
  const { table, timeZone } = share;
  const whole = await node.beginLoad(store, table, table.options, signal);
  try {
    const { load } = whole;
    const folders = folderTexts(table, file.path);
    const read = await whole.read(file);
    const names = share.columns.map(({ id }) => table.columns.find((one) => one.id === id)?.name);
    const needed = { ...read, columns: read.columns.filter(({ name }) => names.includes(name)) };
    const source = present((await withTypes(load, [needed]))[0]);
    await refuseRounding(load, source);
    const repeated = share.columns.flatMap(({ id }, at) =>
      folders.has(id) && source.columns.some(({ name }) => name === names[at]) ? at : [],
    );
    const declared = withRepeated(share, repeated);
    // SQL cannot select no column, so a scan without any has a dummy.
    const columns = (declared.length > 0 ? declared : [{ id: 0 }]).map(({ id }, at) => {
      const own = source.columns.find(({ name }) => name === names[at]);
      const type = own && own.type.kind !== 'json' ? own.type : TEXT;
      return { name: `c${at}`, type, sql: own?.sql ?? textOrNull(folders.get(id) ?? null), spelled: '' };
    });
    const importer = new ArrowImporter(schemaHeader(columns));
    const [from, to] = [columns.map(({ type }) => type), declared.map(({ type }) => type)];
    const conversion = { from, to, kernel: node.kernel, environment: { timeZone } as Environment };
    const agreed = (batch: Batch): Iterable<Batch> | AsyncIterable<Batch> => {
      if (repeated.length === 0) return [batch];
      const inputs = [{ types: to, chunks: [{ chunk: chunkOf(batch, to), columns: [...to.keys()] }] }];
      const output = to.slice(0, share.columns.length);
      return node.kernel.run({ sql: agreementSql(share, repeated), inputs, output }, signal);
    };
    for await (const message of messagesOf(load, { fields: columns, sources: [{ ...source, columns }] }, () => {})) {
      if (!('rows' in message)) continue;
      try {
        importer.read(message.header, message.body);
        for await (const batch of converted(message as Batch, conversion, signal)) yield* agreed(batch);
      } catch (error) {
        if (!(error instanceof ColonnadeError) || signal.aborted) throw error;
        throw new ColonnadeError(error.code, `${source.file}: ${error.message}`, error);
      }
    }
  } finally {
    whole.close();
  }
}
