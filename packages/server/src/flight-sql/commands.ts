import { type Codec, type Command, command, commandName, flightSql, handles, unsupported } from '@colonnade/protocol';

type Messages = typeof flightSql;
type MessageOf<Name extends keyof Messages> = Messages[Name] extends Codec<infer Message> ? Message : never;

/** A message of Flight SQL, as it is packed. */
export function sqlCommand<Name extends keyof Messages>(name: Name): Command<MessageOf<Name>> {
  return command(`arrow.flight.protocol.sql.${name}`, flightSql[name] as unknown as Codec<MessageOf<Name>>);
}

export const statementHandle: Command<handles.StatementHandle> = command(
  'colonnade.v1.StatementHandle',
  handles.StatementHandle,
);
export const heldResultHandle: Command<handles.HeldResultHandle> = command(
  'colonnade.v1.HeldResultHandle',
  handles.HeldResultHandle,
);
export const savepointHandle: Command<handles.SavepointHandle> = command(
  'colonnade.v1.SavepointHandle',
  handles.SavepointHandle,
);

/** What to make of one kind of packed message. */
export type Case<Result> = readonly [name: string, read: (bytes: Uint8Array) => Result];

export function on<Name extends keyof Messages, Result>(
  name: Name,
  read: (message: MessageOf<Name>) => Result,
): Case<Result> {
  const packed = sqlCommand(name);
  return [packed.name, (bytes) => read(packed.unpack(bytes))];
}

export function dispatch<Result>(rpc: string, bytes: Uint8Array, cases: readonly Case<Result>[]): Result {
  const name = commandName(bytes);
  const found = cases.find(([known]) => known === name);
  if (found) return found[1](bytes);
  throw unsupported(`${rpc} with ${name}`);
}
