import { admitDataCube, type CallServices, readDataCube, releaseDataCube } from '@colonnade/coordinator';
import { cubes } from '@colonnade/protocol';
import type { ServiceContext } from './service-context.ts';

/** The only calls that a cube cluster's token opens. */
export function serveCubes({ server, handlers, logins }: ServiceContext, services: CallServices): void {
  server.addService(cubes.CubesService, {
    join: handlers.unary(async (request, call) =>
      admitDataCube(services, await logins.requireMember(call), request, call.signal),
    ),
    leave: handlers.unary(async ({ dataCube }, call) => {
      await releaseDataCube(services, await logins.requireMember(call), dataCube, call.signal);
      return {};
    }),
    read: handlers.duplex(async function* (requests, call) {
      yield* readDataCube(services, await logins.requireMember(call), requests, call.signal);
    }),
  } satisfies cubes.CubesServer);
}
