import type { SessionServices } from '../services/callers.ts';
import type { ConsoleSessions } from './console-sessions.ts';
import { RequestIds } from './request-ids.ts';
import type { Route } from './route.ts';
import { consoleRoutes, noConsole } from './routes/console.ts';
import { jobRoutes } from './routes/jobs.ts';
import { loginRoutes } from './routes/login.ts';
import { metricsRoute, type Watched } from './routes/metrics.ts';
import { probeRoutes } from './routes/probes.ts';
import { sqlRoutes } from './routes/sql.ts';

export interface RouteContext extends Watched {
  readonly sessions: ConsoleSessions;
  /** Absent on a node that holds data only. */
  readonly services: SessionServices | undefined;
}

/** All that a node serves by HTTP. */
export function httpRoutes({ services, sessions, ...watched }: RouteContext): Route[] {
  const { context } = watched;
  return [
    metricsRoute(watched, services?.coordinator),
    ...jobRoutes(context),
    ...probeRoutes(context),
    ...(services
      ? [
          ...sqlRoutes(services, new RequestIds(context.transactions)),
          ...loginRoutes(context, sessions),
          ...consoleRoutes(context.identity.name),
        ]
      : [noConsole(context.identity)]),
  ];
}
