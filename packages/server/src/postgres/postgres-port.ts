import { randomInt, X509Certificate } from 'node:crypto';
import type { Socket } from 'node:net';
import { createSecureContext, type SecureContext } from 'node:tls';
import { constantParameters, userOf } from '@colonnade/coordinator';
import { ColonnadeError, isLoopback, toColonnadeError } from '@colonnade/protocol';
import { parseIdentifiers } from '@colonnade/sql';
import { peerOf } from '../network/connections.ts';
import { dataOnly } from '../services/client-services.ts';
import type { ServiceContext } from '../services/service-context.ts';
import { Backend, type BackendServices } from './backend.ts';
import { converse } from './converse.ts';
import { authenticate } from './login/authenticate.ts';
import { readGreeting, type Startup } from './login/greeting.ts';
import { Channel } from './wire/channel.ts';
import { backendKey, errorResponse, parameterStatus } from './wire/replies.ts';

export interface PostgresOptions {
  readonly context: ServiceContext;
  readonly certificate: { readonly cert: string; readonly key: string };
  readonly version: string;
  /** Is shown each error that a client is sent. */
  readonly report: (error: ColonnadeError) => void;
  /** A node that holds data only has none. */
  readonly services: BackendServices | undefined;
}

/** A server of the PostgreSQL protocol that is handed its connections. */
export class PostgresPort {
  readonly #options: PostgresOptions;
  readonly #secureContext: SecureContext;
  readonly #certificate: Buffer;
  /** By the two numbers that a cancel request must give. Both are random, so together they are hard to guess. */
  readonly #backends = new Map<string, Backend>();

  constructor(options: PostgresOptions) {
    this.#options = options;
    this.#secureContext = createSecureContext(options.certificate);
    this.#certificate = new X509Certificate(options.certificate.cert).raw;
  }

  async serve(socket: Socket): Promise<void> {
    const [peer, local] = [peerOf(socket), isLoopback(socket.remoteAddress ?? '')];
    const channel = new Channel(socket);
    try {
      const greeting = await readGreeting(channel, this.#secureContext);
      // libpq sends a cancel request without TLS, whatever the connection that it cancels has.
      if (greeting.kind === 'cancel') return this.#backends.get(`${greeting.process} ${greeting.secret}`)?.cancel();
      if (!local && !channel.encrypted) {
        throw new ColonnadeError('28000', 'a connection from another machine must use TLS', {
          hint: 'Connect with sslmode=require, or stricter.',
        });
      }
      await this.#serveClient(channel, greeting, peer);
    } catch (thrown) {
      if (channel.closed.aborted) return;
      const error = toColonnadeError(thrown);
      this.#options.report(error);
      channel.send(errorResponse('FATAL', error));
    } finally {
      channel.close();
    }
  }

  async #serveClient(channel: Channel, { user, database, settings }: Startup, peer: string): Promise<void> {
    const { context, services, version, report } = this.#options;
    if (!services) throw dataOnly(context.identity);
    const certificate = channel.encrypted ? this.#certificate : undefined;
    const login = await authenticate(channel, context.logins, { user, peer, certificate });
    const role = userOf(await context.log.head(channel.closed), login);
    const session = await services.callers.open({ login, database, session: undefined, signal: channel.closed }, []);
    const backend = new Backend(services, channel, { login, database }, session);
    const [process, secret] = [randomInt(1, 2 ** 31), randomInt(2 ** 31)];
    this.#backends.set(`${process} ${secret}`, backend);
    try {
      await applySettings(backend, settings);
      for (const [name, value] of Object.entries(constantParameters(version, role)))
        channel.send(parameterStatus(name, value));
      channel.send(backendKey(process, secret));
      await converse(backend, report);
    } finally {
      this.#backends.delete(`${process} ${secret}`);
      await backend.close();
    }
  }
}

async function applySettings(backend: Backend, settings: Startup['settings']): Promise<void> {
  for (const [given, value] of settings) {
    const name = given.toLowerCase();
    const values = name === 'search_path' ? parseIdentifiers(value) : [value];
    await backend.step((caller) => backend.run(caller, { kind: 'set', name, values }));
  }
  backend.session.defaults = backend.session.settings;
}
