import { EventEmitter } from 'node:events';
import { type ClusterState, type CubeCluster, FIRST_ADMIN, findRole } from '@colonnade/catalog';
import { hasExpired, type Login, loginAs, type QueryHistory } from '@colonnade/coordinator';
import type { CommitLog } from '@colonnade/log';
import {
  ColonnadeError,
  cubeLoginOf,
  type IncomingCall,
  makeVerifier,
  present,
  type query,
  type ScramServer,
  sameSecret,
  scramClient,
  scramServer,
} from '@colonnade/protocol';
import type { GrpcPort } from '../network/grpc-port.ts';
import { requireSameProtocol } from '../network/node-protocol.ts';
import type { ClusterSecret } from './cluster-secret.ts';
import { type CubeClaims, challengeMember, clusterOf } from './cube-logins.ts';
import { FailedLogins } from './failed-logins.ts';

const TOKEN_LIFETIME_MS = 12 * 3_600_000;

interface Challenge {
  readonly first: string;
  /** Throws unless the client is let in. */
  finish(clientFinal: string): { login: Login; final: string };
}

/** Tells of each password that is checked, and of each session that is refused after that. */
type LoginEvents = EventEmitter<{ login: Parameters<QueryHistory['recordLogin']> }>;

export interface Credentials {
  readonly user: string;
  readonly password: string;
}

/** Tells who is calling: a user by SCRAM and then a token, which any coordinator accepts; a node by its credential. */
export class Logins {
  readonly events: LoginEvents = new EventEmitter();
  readonly #node: string;
  readonly #secret: ClusterSecret;
  readonly #log: CommitLog;
  readonly #port: GrpcPort;
  readonly #failures = new FailedLogins();

  constructor(node: string, secret: ClusterSecret, log: CommitLog, port: GrpcPort) {
    this.#node = node;
    this.#secret = secret;
    this.#log = log;
    this.#port = port;
  }

  async *logIn(next: () => Promise<string>, call: IncomingCall): AsyncGenerator<query.LoginStep> {
    const scram = scramServer(await next(), this.#port.certificateSeenBy(call));
    const member = cubeLoginOf(scram.user);
    if (member) {
      const attempt = { scram, login: member, peer: call.peer() };
      const { first, finish } = await challengeMember(await this.#log.head(call.signal), attempt, {
        secret: this.#secret,
        failures: this.#failures,
      });
      yield { scram: first, token: '' };
      const { claims, final } = finish(await next());
      this.#port.connections.requireRoom(call.peer());
      return yield { scram: final, token: this.#secret.sign('cube', claims, TOKEN_LIFETIME_MS) };
    }
    const challenge = await this.challenge(scram, call.peer(), call.signal);
    yield { scram: challenge.first, token: '' };
    const { login, final } = challenge.finish(await next());
    yield { scram: final, token: this.#secret.sign('login', login, TOKEN_LIFETIME_MS) };
  }

  /** For a connection to the main port, which must also have room for it. */
  async challenge(scram: ScramServer, peer: string, signal: AbortSignal): Promise<Challenge> {
    const { first, finish } = await this.#challenge(await this.#log.head(signal), scram, peer);
    return {
      first,
      finish: (clientFinal) => {
        const proven = finish(clientFinal);
        this.#port.connections.requireRoom(peer);
        return proven;
      },
    };
  }

  /** A password that was sent as it is goes through SCRAM too, and so meets the same checks. */
  async checkPassword(state: ClusterState, { user, password }: Credentials, peer: string): Promise<Login> {
    const client = scramClient(user, password);
    const { first, finish } = await this.#challenge(state, scramServer(client.first), peer);
    return finish((await client.answer(first)).final).login;
  }

  /** Gives a token, or nothing if the call has no Basic header. */
  async logInBasic(call: IncomingCall): Promise<string | undefined> {
    const credentials = basicCredentials(authorizationOf(call));
    if (!credentials) return undefined;
    const login = await this.checkPassword(await this.#log.head(call.signal), credentials, call.peer());
    this.#port.connections.requireRoom(call.peer());
    return this.#secret.sign('login', login, TOKEN_LIFETIME_MS);
  }

  /** Who the headers of a call prove that its caller is. */
  identify(call: Pick<IncomingCall, 'metadata'>): 'node' | 'user' | undefined {
    if (this.#isNode(call)) return 'node';
    return (this.#loginOf(call) ?? this.#bearerOf('cube', call)) && 'user';
  }

  /** False once a rotation has ended the password that it came from. */
  isCurrent({ secret }: Login): boolean {
    return secret === undefined || this.#secret.accepts(secret);
  }

  requireUser(call: Pick<IncomingCall, 'metadata'>): Login {
    const login = this.#loginOf(call);
    if (login) return login;
    throw new ColonnadeError('28000', 'the call has no valid login');
  }

  async requireMember(call: IncomingCall): Promise<CubeCluster> {
    return clusterOf(await this.#log.head(call.signal), this.#bearerOf<CubeClaims>('cube', call));
  }

  requireNode(call: Pick<IncomingCall, 'metadata'>): void {
    if (!this.#isNode(call))
      throw new ColonnadeError('08004', 'the call was refused: it lacks the credential of this node and cluster');
    requireSameProtocol(this.#node, call);
  }

  /** Every password is checked here, whatever the protocol. */
  async #challenge(state: ClusterState, scram: ScramServer, peer: string): Promise<Challenge> {
    const role = findRole(state, scram.user);
    const own = role?.login ? role.verifier : undefined;
    // A second verifier is made for every user, so that the time taken tells nothing.
    const salt = own?.salt ?? this.#secret.decoySalt(scram.user);
    const derived = await Promise.all(
      this.#secret.accepted.map(async (secret) => ({
        secret: secret.fingerprint,
        verifier: await makeVerifier(secret.directoryPassword(), salt, own?.iterations),
      })),
    );
    const { first, finish } = scram.challenge([own ?? present(derived[0]).verifier]);
    const prove = (clientFinal: string): { final: string | undefined; secret?: string } => {
      const final = finish(clientFinal);
      for (const { secret, verifier } of role?.id === FIRST_ADMIN && !final ? derived : []) {
        const fitting = scram.challenge([verifier]).finish(clientFinal);
        if (fitting && this.#secret.accepts(secret)) return { final: fitting, secret };
      }
      return { final };
    };
    return {
      first,
      finish: (clientFinal) => {
        // A name that is nobody's may be a password that was typed in the wrong place.
        const who = { user: role?.id, username: role?.name, client: peer };
        try {
          const proven = this.#failures.attempt(this.#port.connections.hostOf(peer), scram.user, clientFinal, () => {
            const { final, ...origin } = prove(clientFinal);
            return role && own && final && !hasExpired(role)
              ? { login: { ...loginAs(role), ...origin }, final }
              : undefined;
          });
          this.events.emit('login', who);
          return proven;
        } catch (error) {
          this.events.emit('login', who, error);
          throw error;
        }
      },
    };
  }

  #isNode(call: Pick<IncomingCall, 'metadata'>): boolean {
    const shown = authorizationOf(call);
    return this.#secret.accepted.some((secret) => sameSecret(shown, nodeAuthorization(secret, this.#node)));
  }

  #loginOf(call: Pick<IncomingCall, 'metadata'>): Login | undefined {
    const login = this.#bearerOf<Login>('login', call);
    return login && this.isCurrent(login) ? login : undefined;
  }

  #bearerOf<Claims extends object>(
    purpose: 'login' | 'cube',
    call: Pick<IncomingCall, 'metadata'>,
  ): Claims | undefined {
    const [scheme, token = ''] = authorizationOf(call).split(' ');
    return scheme === 'Bearer' ? this.#secret.verify<Claims>(purpose, token) : undefined;
  }
}

export function secretRotated(): ColonnadeError {
  return new ColonnadeError('28000', "this login is no longer valid: the cluster's secret has been rotated");
}

export function nodeAuthorization(secret: ClusterSecret, target: string): string {
  return `Node ${secret.nodeCredential(target)}`;
}

export function basicCredentials(authorization: string): Credentials | undefined {
  const [scheme = '', encoded = ''] = authorization.split(' ');
  if (scheme.toLowerCase() !== 'basic') return undefined;
  const [user = '', ...password] = Buffer.from(encoded, 'base64').toString().split(':');
  return { user, password: password.join(':') };
}

function authorizationOf({ metadata }: Pick<IncomingCall, 'metadata'>): string {
  return String(metadata.get('authorization')[0] ?? '');
}
