import { type CallServices, Coordinator } from '@colonnade/coordinator';
import { Slots } from '@colonnade/replication';
import { loadParser } from '@colonnade/sql';
import { serveAdmin } from './admin-service.ts';
import { serveBackups } from './backup-service.ts';
import type { Callers } from './callers.ts';
import { serveClients } from './client-services.ts';
import { serveCubes } from './cube-service.ts';
import { servePublisher } from './publisher-service.ts';
import type { ServiceContext } from './service-context.ts';

/** Serves all that a node which holds data only does not. */
export async function serveAsCoordinator(
  context: ServiceContext,
  services: CallServices,
  callers: Callers,
): Promise<Coordinator> {
  await loadParser();
  const { worker } = services;
  const coordinator = new Coordinator(services);
  servePublisher(context, new Slots(services), callers);
  serveClients(context, coordinator, callers, services);
  serveAdmin(context, services);
  serveBackups(context, worker);
  serveCubes(context, services);
  return coordinator;
}
