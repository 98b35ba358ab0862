import type { Worker } from '@colonnade/executor';
import manifest from '../../../../package.json' with { type: 'json' };
import type { Settings } from '../directory/settings.ts';
import { ConsoleSessions } from '../http/console-sessions.ts';
import { HttpPort } from '../http/http-port.ts';
import { httpRoutes } from '../http/routes.ts';
import type { GrpcPort } from '../network/grpc-port.ts';
import type { LinkPort } from '../network/link-port.ts';
import { listen, type Protocols } from '../network/listener.ts';
import { PostgresPort } from '../postgres/postgres-port.ts';
import type { SessionServices } from '../services/callers.ts';
import type { ServiceContext } from '../services/service-context.ts';
import type { Closers } from './closers.ts';

interface Parts {
  readonly grpc: GrpcPort;
  readonly linkPort: LinkPort;
  /** A node that holds data only has none. */
  readonly services: SessionServices | undefined;
  readonly worker: Worker;
  readonly settings: Settings;
}

/** Listens for gRPC, PostgreSQL's protocol and other nodes' links on the node's port, and for HTTP on the next. */
export async function openPorts(context: ServiceContext, parts: Parts, closers: Closers): Promise<void> {
  const { grpc, linkPort, services, worker, settings } = parts;
  const { connections, logins, log, certificates, activity } = context;
  const { listenaddr: host, port } = settings;
  const postgres = new PostgresPort({ context, version: manifest.version, report: activity.report, services });
  const protocols: Protocols = {
    opened: (socket) => connections.add(socket),
    tls: (socket) => grpc.tls(socket),
    plain: (socket) => grpc.plain(socket),
    postgres: (socket, local) => void postgres.serve(socket, local),
    link: (socket, request, local) => linkPort.accept(socket, request, local),
    proxies: { trusted: settings.proxies, passedOn: (socket, origin) => connections.proxied(socket, origin) },
  };
  closers.add(await listen({ host, port }, protocols));
  closers.add(() => grpc.takeLeave());
  const sessions = new ConsoleSessions(context.directory.secret);
  const routes = httpRoutes({
    context,
    services,
    sessions,
    worker,
    certificateExpiry: () => certificates.forClients.expires,
  });
  const http = {
    routes,
    logins,
    sessions,
    log,
    certificates,
    loginTimeoutMs: settings.login_timeout,
    report: activity.report,
  };
  closers.add(await listen({ host, port: port + 1 }, new HttpPort(http)));
}
