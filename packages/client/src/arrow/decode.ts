import { Message, type MessageHeader, makeData, RecordBatch, type Schema, Struct } from 'apache-arrow';
import { VectorLoader } from 'apache-arrow/visitor/vectorloader';

/** One Arrow IPC message, as Flight carries it. A schema has an empty body. */
export interface ArrowMessage {
  readonly header: Uint8Array;
  readonly body: Uint8Array;
}

export function decodeSchema(header: Uint8Array): Schema {
  return (Message.decode(header) as Message<MessageHeader.Schema>).header();
}

export function decodeBatch(schema: Schema, { header, body }: ArrowMessage): RecordBatch {
  const { length, nodes, buffers } = (Message.decode(header) as Message<MessageHeader.RecordBatch>).header();
  // Typed arrays need their alignment, which a field of a protobuf message has only by chance.
  const aligned = body.byteOffset % 8 === 0 ? body : new Uint8Array(body);
  const children = new VectorLoader(aligned, nodes, buffers, new Map()).visitMany(schema.fields);
  const batch = new RecordBatch(schema, makeData({ type: new Struct(schema.fields), length, children }));
  // The constructor merges the fields that share a name, and the columns of a result often do.
  return Object.assign(batch, { schema });
}
