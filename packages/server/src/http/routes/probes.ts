import { removalOf } from '@colonnade/catalog';
import type { ServiceContext } from '../../services/service-context.ts';
import type { Reply, Route } from '../route.ts';

const READY_TIMEOUT_MS = 2000;

const say = (status: number, text: string): Reply => ({ status, type: 'text/plain', body: `${text}\n` });

/** `/health` says that the process answers, and `/ready` that it reaches the commit log too, and is not draining. */
export function probeRoutes({ log, drain, identity }: ServiceContext): Route[] {
  const ready = (): Promise<Reply> =>
    log.head(AbortSignal.timeout(READY_TIMEOUT_MS)).then(
      (head) => (removalOf(head, identity.name) ? say(503, 'removed from its cluster') : say(200, 'ready')),
      () => say(503, 'the commit log is out of reach'),
    );
  return [
    { method: 'GET', path: '/health', access: 'anyone', answer: () => say(200, 'ok') },
    {
      method: 'GET',
      path: '/ready',
      access: 'anyone',
      answer: () => (drain.begun.aborted ? say(503, 'draining') : ready()),
    },
  ];
}
