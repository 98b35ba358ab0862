import type { ArrowMessage } from '@colonnade/client';
import type { Caller, Coordinator, RunningQueries } from '@colonnade/coordinator';
import {
  ColonnadeError,
  flight,
  type IncomingCall,
  insertCommand,
  node,
  query,
  queryCommand,
} from '@colonnade/protocol';
import type { Callers } from './callers.ts';
import { forNodes, type ServiceContext } from './service-context.ts';

const NO_BYTES = new Uint8Array();

export function serveClients(
  context: ServiceContext,
  coordinator: Coordinator,
  callers: Callers,
  queries: RunningQueries,
): void {
  const { server, handlers } = context;
  server.addService(flight.FlightServiceService, {
    handshake: handlers.duplex((requests, call) => handshake(context, requests, call)),
    doGet: handlers.stream((ticket, call) => doGet(coordinator, callers.of(call), ticket)),
    doPut: handlers.duplex((messages, call) => doPut(coordinator, callers.of(call), messages)),
  } satisfies flight.FlightServiceServer);
  server.addService(query.SessionsService, {
    open: handlers.stream((request, call) => callers.openSession(request, call)),
  } satisfies query.SessionsServer);
  server.addService(query.TablesService, {
    describe: handlers.unary((request, call) => coordinator.describe(callers.of(call), request)),
  } satisfies query.TablesServer);
  server.addService(node.CoordinatorService, {
    listPins: handlers.unary(forNodes(context, async () => callers.pins())),
    listQueries: handlers.unary(forNodes(context, async () => ({ queries: queries.listHere() }))),
    cancelQuery: handlers.unary(
      forNodes(context, async (cancellation: node.Cancellation) => {
        queries.cancelHere(cancellation.query);
        return {};
      }),
    ),
  } satisfies node.CoordinatorServer);
}

export function dataOnly({ name }: ServiceContext['identity']): ColonnadeError {
  return new ColonnadeError('08004', `node "${name}" holds data only: connect to a coordinator`);
}

/** A node that holds data only still answers clients, to tell them so. */
export function refuseClients({ server, handlers, identity }: ServiceContext): void {
  const refuse = handlers.duplex(() => {
    throw dataOnly(identity);
  });
  server.addService({ handshake: flight.FlightServiceService.handshake }, { handshake: refuse });
}

async function* handshake(
  { logins }: ServiceContext,
  requests: AsyncGenerator<flight.HandshakeRequest>,
  call: IncomingCall,
): AsyncGenerator<flight.HandshakeResponse> {
  const next = async (): Promise<string> => query.LoginStep.decode((await required(requests)).payload).scram;
  for await (const step of logins.logIn(next, call))
    yield { protocolVersion: 0, payload: query.LoginStep.encode(step).finish() };
}

async function* doGet(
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

async function* doPut(
  coordinator: Coordinator,
  caller: Caller,
  messages: AsyncGenerator<flight.FlightData>,
): AsyncGenerator<flight.PutResult> {
  const first = await required(messages);
  const command = insertCommand.unpack(first.flightDescriptor?.cmd ?? NO_BYTES);
  async function* batches(): AsyncGenerator<ArrowMessage> {
    for (;;) {
      const { dataHeader, dataBody, appMetadata } = await required(messages);
      if (dataHeader.length > 0) yield { header: dataHeader, body: dataBody };
      else if (query.InsertEnd.decode(appMetadata).commit) return;
    }
  }
  yield {
    appMetadata: query.Outcome.encode(await coordinator.insert(caller, command, first.dataHeader, batches())).finish(),
  };
}

async function required<Message>(messages: AsyncGenerator<Message>): Promise<Message> {
  const { done, value } = await messages.next();
  if (done) throw new ColonnadeError('08P01', 'the client stopped before its last message');
  return value;
}
