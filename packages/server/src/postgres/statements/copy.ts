import { TEXT } from '@colonnade/catalog';
import type { Caller } from '@colonnade/coordinator';
import { type CopyFormat, chunkOfValues, encodeRows, readCopyData, schemaHeader } from '@colonnade/kernel';
import { ColonnadeError, MAX_MESSAGE_BYTES, present } from '@colonnade/protocol';
import type { ConnectionCommand, CopyOptions } from '@colonnade/sql';
import type { Backend } from '../backend.ts';
import { BrokenStream, type Channel } from '../wire/channel.ts';
import { COPY_DONE, copyResponse } from '../wire/replies.ts';
import { readBinaryCopy, sendBinaryCopy, sentType } from './binary-copy.ts';
import { type BoundStatement, noRows, type Rows } from './rows.ts';
import { sendRows } from './send-rows.ts';

export async function copyFrom(
  { coordinator, channel }: Backend,
  caller: Caller,
  { table, columns, options }: ConnectionCommand & { kind: 'copyFrom' },
): Promise<Rows> {
  const { rowCount, notices } = await coordinator.copy(caller, table, (all) => {
    const chosen = columns.map((name) => {
      const column = all.find((known) => known.name === name);
      if (column) return column;
      throw new ColonnadeError('42703', `column "${name}" of relation "${table.name}" does not exist`);
    });
    const { binary, header } = options;
    const filled = chosen.length > 0 ? chosen : all.filter(({ generated }) => !generated);
    const fields = filled.map(({ name, type }) => ({
      name,
      type: binary ? sentType(type) : TEXT,
    }));
    const names = fields.map(({ name }) => name);
    const data = copyData(channel, copyResponse('in', names.length, binary), caller.signal);
    const batches = binary
      ? readBinaryCopy(
          data,
          filled.map(({ type }) => type),
        )
      : readCopyData(data, { format: formatOf(options, names), names, header });
    return { schema: schemaHeader(fields), batches, mayBeShaped: binary };
  });
  return noRows(`COPY ${rowCount}`, notices);
}

/** The client is asked for its data only when the insert is ready to read it. */
async function* copyData(channel: Channel, request: Buffer, signal: AbortSignal): AsyncGenerator<Uint8Array> {
  channel.send(request);
  await channel.flush();
  for (;;) {
    const { type, body } = await channel.read(MAX_MESSAGE_BYTES, signal);
    if (type === 'c') return;
    if (type === 'd') yield body.rest();
    else if (type === 'f') throw new ColonnadeError('57014', `COPY from stdin failed: ${body.string()}`);
    // A driver may send Flush or Sync after any statement, not knowing that it was a COPY.
    else if (type !== 'H' && type !== 'S') throw new BrokenStream('unexpected message type during COPY from stdin');
  }
}

export async function copyTo(
  backend: Backend,
  caller: Caller,
  source: BoundStatement,
  options: CopyOptions,
): Promise<Rows> {
  const { channel } = backend;
  const rows = await backend.start(caller, source);
  try {
    const names = present(rows.fields).map(({ name }) => name);
    const copy = formatOf(options, names);
    channel.send(copyResponse('out', names.length, options.binary));
    if (options.header) channel.send(headerOf(names, copy));
    const count = options.binary
      ? await sendBinaryCopy(backend, rows, copy, caller.signal)
      : await sendRows(backend, rows, { copy }, Number.POSITIVE_INFINITY, caller.signal);
    channel.send(COPY_DONE);
    return noRows(`COPY ${count}`, rows.outcome(count).notices);
  } finally {
    await rows.close();
  }
}

function headerOf(names: readonly string[], format: CopyFormat): Uint8Array {
  const types = names.map(() => TEXT);
  const copy = { ...format, forceQuote: names.map(() => false) };
  return encodeRows({ chunk: chunkOfValues(types, [names]), start: 0, end: 1 }, { types, timeZone: 'UTC', copy });
}

function formatOf(options: CopyOptions, names: readonly string[]): CopyFormat {
  const flags = (chosen: 'all' | readonly string[]): boolean[] => {
    const stray = chosen === 'all' ? undefined : chosen.find((name) => !names.includes(name));
    if (stray !== undefined) throw new ColonnadeError('42P10', `column "${stray}" is not referenced by COPY`);
    return names.map((name) => chosen === 'all' || chosen.includes(name));
  };
  const { forceQuote, forceNotNull, forceNull } = options;
  return { ...options, forceQuote: flags(forceQuote), forceNotNull: flags(forceNotNull), forceNull: flags(forceNull) };
}
