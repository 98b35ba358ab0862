import type { Socket } from 'node:net';
import { constantParameters, userOf } from '@colonnade/coordinator';
import { ColonnadeError, toColonnadeError } from '@colonnade/protocol';
import { parseIdentifiers } from '@colonnade/sql';
import { peerOf } from '../network/connections.ts';
import { secretRotated } from '../security/logins.ts';
import type { SessionServices } from '../services/callers.ts';
import { dataOnly } from '../services/client-services.ts';
import type { ServiceContext } from '../services/service-context.ts';
import { Backend } from './backend.ts';
import { CancelRequests } from './cancel-requests.ts';
import { converse } from './converse.ts';
import { type Applicant, authenticate } from './login/authenticate.ts';
import { readGreeting, type Startup } from './login/greeting.ts';
import { Channel } from './wire/channel.ts';
import { backendKey, errorResponse, parameterStatus } from './wire/replies.ts';

export interface PostgresOptions {
  readonly context: ServiceContext;
  readonly version: string;
  /** Is shown each error that a client is sent. */
  readonly report: (error: ColonnadeError) => void;
  /** A node that holds data only has none. */
  readonly services: SessionServices | undefined;
}

/** A server of the PostgreSQL protocol that is handed its connections. */
export class PostgresPort {
  readonly #options: PostgresOptions;
  readonly #cancels: CancelRequests;
  #clients = 0;

  constructor(options: PostgresOptions) {
    this.#options = options;
    this.#cancels = new CancelRequests(options.context);
    options.context.drain.waitWhile('clients', () => this.#clients > 0);
  }

  async serve(socket: Socket, local: boolean): Promise<void> {
    const peer = peerOf(socket);
    const certificate = this.#options.context.certificates.forClients;
    const channel = new Channel(socket);
    try {
      const greeting = await readGreeting(channel, certificate.context);
      // libpq sends a cancel request without TLS, whatever the connection that it cancels has.
      if (greeting.kind === 'cancel') return await this.#cancels.serve(greeting);
      if (!local && !channel.encrypted) {
        throw new ColonnadeError('28000', 'a connection from another machine must use TLS', {
          hint: 'Connect with sslmode=require, or stricter.',
        });
      }
      await this.#serveClient(channel, greeting, { peer, certificate: channel.encrypted ? certificate : undefined });
    } catch (thrown) {
      if (channel.closed.aborted) return;
      const error = toColonnadeError(thrown);
      this.#options.report(error);
      channel.send(errorResponse('FATAL', error));
    } finally {
      channel.close();
    }
  }

  async #serveClient(
    channel: Channel,
    { user, database, settings }: Startup,
    applicant: Omit<Applicant, 'user'>,
  ): Promise<void> {
    const { context, services, version, report } = this.#options;
    if (!services) throw dataOnly(context.identity);
    const login = await authenticate(channel, context.logins, { ...applicant, user });
    const role = userOf(await context.log.head(channel.closed), login);
    const session = await services.callers.open(
      { login, database, session: undefined, signal: channel.closed },
      [],
      applicant.peer,
    );
    const backend = new Backend(services, channel, { login, database }, session);
    const { process } = backend;
    const key = this.#cancels.add(process.id, () => process.cancel());
    const end = (reason: unknown): void => {
      channel.send(errorResponse('FATAL', toColonnadeError(reason)));
      channel.close();
    };
    process.terminated.addEventListener('abort', () => end(process.terminated.reason));
    const unwatch = context.directory.secret.onRetired(() => context.logins.isCurrent(login) || end(secretRotated()));
    this.#clients++;
    try {
      if (!context.logins.isCurrent(login)) throw secretRotated();
      await applySettings(backend, settings);
      for (const [name, value] of Object.entries(constantParameters(version, role)))
        channel.send(parameterStatus(name, value));
      channel.send(backendKey(key.process, key.secret));
      await converse(backend, report, context.drain.closedTo('clients'));
    } finally {
      this.#clients--;
      unwatch();
      this.#cancels.remove(key);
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
  backend.session.startWith(backend.session.settings);
}
