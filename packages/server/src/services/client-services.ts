import type { CallServices, Coordinator } from '@colonnade/coordinator';
import { ColonnadeError, flight, node, query } from '@colonnade/protocol';
import type { Callers } from './callers.ts';
import { serveReflection } from './discovery.ts';
import { serveFlight } from './flight-service.ts';
import { forNodes, type ServiceContext } from './service-context.ts';
import { serveTables } from './tables-service.ts';

export function serveClients(
  context: ServiceContext,
  coordinator: Coordinator,
  callers: Callers,
  { queries, processes, history }: Pick<CallServices, 'queries' | 'processes' | 'history'>,
): void {
  const { server, handlers } = context;
  serveFlight(context, coordinator, callers);
  serveTables(context, coordinator, callers);
  serveReflection(context);
  server.addService(query.SessionsService, {
    open: handlers.stream((request, call) => callers.openSession(request, call)),
  } satisfies query.SessionsServer);
  server.addService(node.CoordinatorService, {
    listPins: handlers.unary(forNodes(context, async () => callers.pins())),
    listQueries: handlers.unary(forNodes(context, async () => ({ queries: queries.listHere() }))),
    listProcesses: handlers.unary(forNodes(context, async () => ({ processes: processes.listHere() }))),
    readHistory: handlers.stream(forNodes(context, history.serve.bind(history))),
    signalProcess: handlers.unary(
      forNodes(context, async (signal: node.ProcessSignal) => {
        processes.signalHere(signal);
        return {};
      }),
    ),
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
