import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import type { CommitLog } from '@colonnade/log';
import type { Protocols } from './listener.ts';

const READY_TIMEOUT_MS = 2000;

/** `/health` says that the process answers, and `/ready` that it reaches the commit log too. */
export function httpProtocols(log: CommitLog, certificate: { cert: string; key: string }): Protocols {
  const statusOf = async (path: string | undefined): Promise<[number, string]> => {
    if (path === '/health') return [200, 'ok'];
    if (path !== '/ready') return [404, 'not found'];
    return log.head(AbortSignal.timeout(READY_TIMEOUT_MS)).then(
      () => [200, 'ready'],
      () => [503, 'the commit log is out of reach'],
    );
  };
  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [status, text] = await statusOf(request.url?.split('?')[0]);
    response.writeHead(status, { 'content-type': 'text/plain' }).end(`${text}\n`);
  };
  const plain = createServer(answer);
  const tls = createTlsServer(certificate, answer);
  return { plain: (socket) => plain.emit('connection', socket), tls: (socket) => tls.emit('connection', socket) };
}
