import { FIRST_ADMIN, findRole } from '@colonnade/catalog';
import type { Login } from '@colonnade/coordinator';
import type { CommitLog } from '@colonnade/log';
import {
  ColonnadeError,
  type IncomingCall,
  makeVerifier,
  type query,
  sameSecret,
  scramServer,
  type Verifier,
} from '@colonnade/protocol';
import type { GrpcPort } from '../network/grpc-port.ts';
import type { ClusterSecret } from './cluster-secret.ts';

const TOKEN_LIFETIME_MS = 12 * 3_600_000;

/** Tells who is calling: a user by SCRAM and then a token, which any coordinator accepts; a node by its credential. */
export class Logins {
  readonly #secret: ClusterSecret;
  readonly #log: CommitLog;
  readonly #port: GrpcPort;
  readonly #nodeAuthorization: string;

  constructor(node: string, secret: ClusterSecret, log: CommitLog, port: GrpcPort) {
    this.#secret = secret;
    this.#log = log;
    this.#port = port;
    this.#nodeAuthorization = nodeAuthorization(secret, node);
  }

  async *logIn(next: () => Promise<string>, call: IncomingCall): AsyncGenerator<query.LoginStep> {
    const scram = scramServer(await next(), this.#port.certificateSeenBy(call));
    const role = findRole(await this.#log.head(call.signal), scram.user);
    const own = role?.login ? role.verifier : undefined;
    // A second verifier is made for every user, so that the time taken tells nothing.
    const salt = own?.salt ?? this.#secret.decoySalt(scram.user);
    const directory = await makeVerifier(this.#secret.directoryPassword(), salt);
    const verifiers: [Verifier, ...Verifier[]] = [own ?? directory, ...(role?.id === FIRST_ADMIN ? [directory] : [])];
    const challenge = scram.challenge(verifiers);
    yield { scram: challenge.first, token: '' };
    const final = challenge.finish(await next());
    if (!role || !own || !final)
      throw new ColonnadeError('28P01', `password authentication failed for user "${scram.user}"`);
    yield {
      scram: final,
      token: this.#secret.sign('login', { role: role.id, salt } satisfies Login, TOKEN_LIFETIME_MS),
    };
  }

  requireUser(call: IncomingCall): Login {
    const [scheme, token = ''] = authorizationOf(call).split(' ');
    const login = scheme === 'Bearer' ? this.#secret.verify<Login>('login', token) : undefined;
    if (login) return login;
    throw new ColonnadeError('28000', 'the call has no valid login');
  }

  requireNode(call: IncomingCall): void {
    if (sameSecret(authorizationOf(call), this.#nodeAuthorization)) return;
    throw new ColonnadeError('08004', 'the call was refused: it lacks the credential of this node and cluster');
  }
}

export function nodeAuthorization(secret: ClusterSecret, target: string): string {
  return `Node ${secret.nodeCredential(target)}`;
}

function authorizationOf({ metadata }: IncomingCall): string {
  return String(metadata.get('authorization')[0] ?? '');
}
