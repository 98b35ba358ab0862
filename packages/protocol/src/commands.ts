// Flight carries a command as a google.protobuf.Any, so that ours and Flight SQL's can share its calls.

import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import { AnySchema } from '@bufbuild/protobuf/wkt';
import { ColonnadeError } from './error.ts';
import { Insert, Query } from './generated/colonnade/v1/query.ts';

export interface Command<Message> {
  /** The message's full name. */
  readonly name: string;
  pack(message: Message): Uint8Array;
  unpack(bytes: Uint8Array): Message;
}

export interface Codec<Message> {
  encode(message: Message): { finish(): Uint8Array };
  decode(bytes: Uint8Array): Message;
}

export function command<Message>(name: string, codec: Codec<Message>): Command<Message> {
  const typeUrl = `type.googleapis.com/${name}`;
  return {
    name,
    pack: (message) => toBinary(AnySchema, create(AnySchema, { typeUrl, value: codec.encode(message).finish() })),
    unpack(bytes) {
      try {
        const any = fromBinary(AnySchema, bytes);
        if (any.typeUrl === typeUrl) return codec.decode(any.value);
      } catch {
        // Bytes that are no message at all get the same answer.
      }
      throw new ColonnadeError('08P01', `the command is not a ${name}`);
    },
  };
}

/** The full name of the message that is packed in these bytes. */
export function commandName(bytes: Uint8Array): string {
  try {
    const [, name] = fromBinary(AnySchema, bytes).typeUrl.split('/');
    if (name) return name;
  } catch {
    // As above.
  }
  throw new ColonnadeError('08P01', 'the command is not a google.protobuf.Any');
}

export const queryCommand: Command<Query> = command('colonnade.v1.Query', Query);
export const insertCommand: Command<Insert> = command('colonnade.v1.Insert', Insert);
