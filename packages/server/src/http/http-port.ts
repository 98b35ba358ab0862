import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { CommitLog } from '@colonnade/log';
import { type ColonnadeError, cancelled, toColonnadeError } from '@colonnade/protocol';
import { Connections, peerOf } from '../network/connections.ts';
import type { Protocols } from '../network/listener.ts';
import type { Logins } from '../security/logins.ts';
import type { NodeCertificates } from '../security/node-certificates.ts';
import { readJson } from './body.ts';
import type { ConsoleSessions } from './console-sessions.ts';
import { PROTECTIVE_HEADERS, refuseCrossSite } from './cross-site.ts';
import { errorReply, HttpError, loginRefusal } from './errors.ts';
import type { OpenCall, Reply, Route, Visitor } from './route.ts';
import { schemeFor, Visitors } from './visitors.ts';

/** Counted apart from the main port's, so that a node which is full can still be watched. */
const MAX_CONNECTIONS = 200;
/** Room for the largest body and its headers, which go on arriving while their login is checked. */
const MAX_STRANGER_BYTES = 1152 * 1024;
/** Longer than the usual time between two scrapes. */
const KEEP_ALIVE_MS = 75_000;

export interface HttpOptions {
  readonly routes: readonly Route[];
  readonly logins: Logins;
  readonly sessions: ConsoleSessions;
  readonly log: CommitLog;
  readonly certificates: NodeCertificates;
  /** How long a connection may take to log in, and a body to arrive. Zero is for ever. */
  readonly loginTimeoutMs: number;
  readonly report: (error: ColonnadeError) => void;
}

/** An HTTP server that is handed its connections. */
export class HttpPort implements Protocols {
  readonly tls: (socket: Socket) => void;
  readonly #options: HttpOptions;
  readonly #connections: Connections;
  readonly #visitors: Visitors;
  readonly #server: Server;

  constructor(options: HttpOptions) {
    const { logins, sessions, log, loginTimeoutMs } = options;
    const serve = (request: IncomingMessage, response: ServerResponse): void => void this.#serve(request, response);
    this.#options = options;
    this.#connections = new Connections({
      maxConnections: MAX_CONNECTIONS,
      maxStrangerBytes: MAX_STRANGER_BYTES,
      loginTimeoutMs,
    });
    this.#visitors = new Visitors(logins, sessions, log);
    this.#server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, serve);
    this.tls = options.certificates.acceptor('http/1.1', (secure) => this.#server.emit('connection', secure));
  }

  opened(socket: Socket): void {
    this.#connections.add(socket);
  }

  plain(socket: Socket): void {
    this.#server.emit('connection', socket);
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const left = new AbortController();
    response.once('close', () => left.abort(cancelled()));
    const reply = await this.#answer(request, left.signal).catch((cause) => errorReply(toColonnadeError(cause)));
    if (left.signal.aborted) return;
    if (reply.error) this.#options.report(reply.error);
    // A stranger's connection is dropped before long, and a body that was not read must not be waited for.
    const last = !request.complete || this.#connections.isStranger(peerOf(request.socket));
    response.writeHead(reply.status ?? 200, {
      ...PROTECTIVE_HEADERS,
      ...reply.headers,
      ...(last && { connection: 'close' }),
      'content-type': reply.type,
      'content-length': Buffer.byteLength(reply.body),
    });
    response.end(reply.body);
  }

  async #answer(request: IncomingMessage, signal: AbortSignal): Promise<Reply> {
    const route = findRoute(this.#options.routes, request);
    if (route.method !== 'GET') refuseCrossSite(request.headers);
    const call: OpenCall = {
      request,
      signal,
      json: (schema) => readJson(request, schema, this.#options.loginTimeoutMs),
    };
    if (route.access === 'anyone') return route.answer(call);
    let visitor: Visitor;
    try {
      visitor = await this.#visitors.of(request, route, signal);
    } catch (error) {
      return loginRefusal(error, schemeFor(request));
    }
    if (!this.#connections.admitUser(peerOf(request.socket)))
      throw new HttpError(503, '53300', `this node takes at most ${MAX_CONNECTIONS} HTTP connections`);
    return route.answer({ ...call, ...visitor });
  }
}

function findRoute(routes: readonly Route[], { url = '', method }: IncomingMessage): Route {
  const [path] = url.split('?');
  const here = routes.filter((route) => route.path === path);
  const route = here.find((candidate) => candidate.method === (method === 'HEAD' ? 'GET' : method));
  if (route) return route;
  if (here.length === 0) throw new HttpError(404, '42704', 'this node serves no such path');
  const allow = here.map((other) => other.method).join(', ');
  throw new HttpError(405, '0A000', `this path takes only ${allow}`, { allow });
}
