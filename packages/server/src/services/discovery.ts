// gRPC's standard services, by which tools and load balancers learn about a node.
import { createRequire } from 'node:module';
import { userOf } from '@colonnade/coordinator';
import { toColonnadeError, toStatus } from '@colonnade/protocol';
import type { handleBidiStreamingCall, ServiceDefinition, UntypedServiceImplementation } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { protoPath as HEALTH_PROTO, HealthImplementation } from 'grpc-health-check';
import type { ServiceContext } from './service-context.ts';

type Duplex = handleBidiStreamingCall<unknown, unknown>;

const PUBLIC_PROTOS = [
  'arrow/flight/flight.proto',
  'arrow/flight/sql.proto',
  'colonnade/v1/admin.proto',
  'colonnade/v1/query.proto',
];

/** Health is the one call that needs no login. */
export function serveHealth({ server, identity }: ServiceContext): void {
  new HealthImplementation({
    '': 'SERVING',
    'arrow.flight.protocol.FlightService': identity.role === 'data' ? 'NOT_SERVING' : 'SERVING',
  }).addToServer(server);
}

export function serveReflection(context: ServiceContext): void {
  const { resolve } = createRequire(import.meta.url);
  const files = [...PUBLIC_PROTOS.map((file) => resolve(`#proto/${file}`)), HEALTH_PROTO];
  new ReflectionService(loadSync(files, { keepCase: true })).addToServer({
    addService(service: ServiceDefinition, methods: UntypedServiceImplementation): void {
      const guarded = Object.entries(methods).map(([name, handle]) => [name, forUsers(context, handle as Duplex)]);
      context.server.addService(service, Object.fromEntries(guarded));
    },
  });
}

function forUsers({ logins, log }: ServiceContext, handle: Duplex): Duplex {
  return async (call) => {
    try {
      const login = logins.requireUser(call);
      userOf(await log.head(), login);
      handle(call);
    } catch (error) {
      call.emit('error', toStatus(toColonnadeError(error)));
    }
  };
}
