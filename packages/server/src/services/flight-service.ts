import type { ArrowMessage } from '@colonnade/client';
import type { Caller, Coordinator } from '@colonnade/coordinator';
import {
  ColonnadeError,
  commandName,
  FLIGHT_SERVICE,
  flight,
  type IncomingCall,
  insertCommand,
  query,
  queryCommand,
  unsupported,
} from '@colonnade/protocol';
import { Metadata } from '@grpc/grpc-js';
import { ACTION_TYPES, doAction } from '../flight-sql/actions.ts';
import { BoundParameters } from '../flight-sql/bound-parameters.ts';
import * as sql from '../flight-sql/calls.ts';
import type { SqlContext } from '../flight-sql/context.ts';
import { HeldResults } from '../flight-sql/held-results.ts';
import { Successors } from '../flight-sql/successors.ts';
import { OpenTransactions } from '../flight-sql/transactions.ts';
import type { Callers } from './callers.ts';
import type { ServiceContext } from './service-context.ts';

const NO_BYTES = new Uint8Array();

/** The SDK's commands and Flight SQL's share the one service. */
export function serveFlight(context: ServiceContext, coordinator: Coordinator, callers: Callers): void {
  const { server, handlers } = context;
  const transactions = new OpenTransactions(coordinator, callers.idleTimeoutMs);
  context.drain.waitWhile('clients', () => transactions.size > 0);
  const [held, bound, successors] = [new HeldResults(), new BoundParameters(), new Successors()];
  const forSql = (caller: Caller, call: IncomingCall): SqlContext => {
    if (caller.session) throw unsupported('Flight SQL in a session');
    const client = `${call.peer()} ${call.metadata.get('authorization')}`;
    return { caller, client, coordinator, transactions, successors, held, bound };
  };
  server.addService(FLIGHT_SERVICE, {
    handshake: handlers.duplex((requests, call) => handshake(context, requests, call)),
    getFlightInfo: handlers.unary((descriptor, call) => sql.getFlightInfo(forSql(callers.of(call), call), descriptor)),
    getSchema: handlers.unary((descriptor, call) => sql.getSchema(forSql(callers.of(call), call), descriptor)),
    doGet: handlers.stream((ticket, call) => {
      const caller = callers.of(call);
      const own = commandName(ticket.ticket) === queryCommand.name;
      return own ? runQuery(coordinator, caller, ticket) : sql.doGet(forSql(caller, call), ticket);
    }),
    doPut: handlers.upload(async function* (messages, call) {
      const caller = callers.of(call);
      const first = await required(messages);
      const own = commandName(first.flightDescriptor?.cmd ?? NO_BYTES) === insertCommand.name;
      yield await (own
        ? insert(coordinator, caller, first, messages)
        : sql.doPut(forSql(caller, call), first, messages));
    }),
    doAction: handlers.stream((action, call) => doAction(forSql(callers.of(call), call), action)),
    listActions: handlers.stream(async function* (_, call) {
      callers.of(call);
      yield* ACTION_TYPES;
    }),
  } satisfies flight.FlightServiceServer);
}

async function* handshake(
  { logins }: ServiceContext,
  requests: AsyncGenerator<flight.HandshakeRequest>,
  call: IncomingCall,
): AsyncGenerator<flight.HandshakeResponse> {
  const token = await logins.logInBasic(call);
  if (token !== undefined) return call.sendHeaders(Metadata.fromHttp2Headers({ authorization: `Bearer ${token}` }));
  const next = async (): Promise<string> => query.LoginStep.decode((await required(requests)).payload).scram;
  for await (const step of logins.logIn(next, call))
    yield { protocolVersion: 0, payload: query.LoginStep.encode(step).finish() };
}

async function* runQuery(
  coordinator: Coordinator,
  caller: Caller,
  { ticket }: flight.Ticket,
): AsyncGenerator<flight.FlightData> {
  for await (const reply of coordinator.run(caller, queryCommand.unpack(ticket))) {
    if ('header' in reply)
      yield { flightDescriptor: undefined, dataHeader: reply.header, dataBody: reply.body, appMetadata: NO_BYTES };
    else yield flight.FlightData.create({ appMetadata: query.Outcome.encode(reply).finish() });
  }
}

async function insert(
  coordinator: Coordinator,
  caller: Caller,
  first: flight.FlightData,
  messages: AsyncGenerator<flight.FlightData>,
): Promise<flight.PutResult> {
  const command = insertCommand.unpack(first.flightDescriptor?.cmd ?? NO_BYTES);
  async function* batches(): AsyncGenerator<ArrowMessage> {
    for (;;) {
      const { dataHeader, dataBody, appMetadata } = await required(messages);
      if (dataHeader.length > 0) yield { header: dataHeader, body: dataBody };
      else if (query.InsertEnd.decode(appMetadata).commit) return;
    }
  }
  return {
    appMetadata: query.Outcome.encode(await coordinator.insert(caller, command, first.dataHeader, batches())).finish(),
  };
}

async function required<Message>(messages: AsyncGenerator<Message>): Promise<Message> {
  const { done, value } = await messages.next();
  if (done) throw new ColonnadeError('08P01', 'the client stopped before its last message');
  return value;
}
