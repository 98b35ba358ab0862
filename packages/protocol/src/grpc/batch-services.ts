// The services whose messages carry batches. Their generated serializers would copy a batch four times, and these once.
import { BinaryWriter } from '@bufbuild/protobuf/wire';
import { FlightData, FlightServiceService } from '../generated/arrow/flight/flight.ts';
import { TaskOutputs, WorkerService } from '../generated/colonnade/v1/node.ts';
import { ResultPieces, TablesService } from '../generated/colonnade/v1/query.ts';

/** Lists the pieces of a message, and leaves each field of bytes where it is. */
class PieceWriter extends BinaryWriter {
  pieces: Uint8Array[] = [];
  readonly #outer: Uint8Array[][] = [];

  override bytes(value: Uint8Array): this {
    this.uint32(value.length).flush().pieces.push(value);
    return this;
  }

  override fork(): this {
    this.#outer.push(this.flush().pieces);
    this.pieces = [];
    return this;
  }

  override join(): this {
    const inner = this.flush().pieces;
    this.pieces = this.#outer.pop() ?? [];
    this.uint32(inner.reduce((bytes, piece) => bytes + piece.length, 0)).flush();
    for (const piece of inner) this.pieces.push(piece);
    return this;
  }

  flush(): this {
    this.pieces.push(this.finish());
    return this;
  }
}

interface Encodable<Message> {
  encode(message: Message, writer: BinaryWriter): unknown;
}

function piecesOf<Message>(type: Encodable<Message>, message: Message): Uint8Array[] {
  const writer = new PieceWriter();
  type.encode(message, writer);
  return writer.flush().pieces;
}

function serializer<Message>(type: Encodable<Message>): (message: Message) => Buffer {
  return (message) => Buffer.concat(piecesOf(type, message));
}

export const WORKER_SERVICE = {
  ...WorkerService,
  run: { ...WorkerService.run, responseSerialize: serializer(TaskOutputs) },
};

export const FLIGHT_SERVICE = {
  ...FlightServiceService,
  doGet: { ...FlightServiceService.doGet, responseSerialize: serializer(FlightData) },
  doPut: { ...FlightServiceService.doPut, requestSerialize: serializer(FlightData) },
};

export const TABLES_SERVICE = {
  ...TablesService,
  read: { ...TablesService.read, responseSerialize: serializer(ResultPieces) },
};
