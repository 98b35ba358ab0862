// Arrow IPC messages, as Flight's calls carry them.
import type { ArrowMessage } from '@colonnade/client';
import { ColonnadeError, flight, type query } from '@colonnade/protocol';

/** A schema, and the batches that are still to be read. */
export interface ArrowStream {
  readonly schema: Uint8Array;
  readonly batches: AsyncIterable<ArrowMessage>;
}

const CONTINUATION = 0xffffffff;

/** A schema outside FlightData has the prefix and padding that it would have in an IPC stream. */
export function framed(header: Uint8Array): Uint8Array {
  const bytes = Buffer.alloc(8 + Math.ceil(header.length / 8) * 8);
  bytes.writeUInt32LE(CONTINUATION, 0);
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.set(header, 8);
  return bytes;
}

/** Leaves out the outcome, which Flight SQL has no place for. */
export async function* toFlightData(
  replies: AsyncIterable<ArrowMessage | query.Outcome> | Iterable<ArrowMessage>,
): AsyncGenerator<flight.FlightData> {
  for await (const reply of replies) {
    if ('header' in reply) yield flight.FlightData.create({ dataHeader: reply.header, dataBody: reply.body });
  }
}

/** Gives nothing if the client sends no schema. `first` is the message that had the descriptor. */
export async function readStream(
  first: flight.FlightData,
  rest: AsyncIterable<flight.FlightData>,
  signal: AbortSignal,
): Promise<ArrowStream | undefined> {
  async function* messages(): AsyncGenerator<ArrowMessage> {
    if (first.dataHeader.length > 0) yield { header: first.dataHeader, body: first.dataBody };
    for await (const { dataHeader, dataBody } of rest) {
      if (dataHeader.length > 0) yield { header: dataHeader, body: dataBody };
    }
    // Flight SQL has no last message, and a broken connection ends the stream just before it cancels the call.
    await new Promise(setImmediate);
    signal.throwIfAborted();
  }
  const batches = messages();
  const { done, value } = await batches.next();
  return done ? undefined : { schema: value.header, batches };
}

export function requireStream(stream: ArrowStream | undefined): ArrowStream {
  if (stream) return stream;
  throw new ColonnadeError('08P01', 'the client sent no Arrow schema');
}
