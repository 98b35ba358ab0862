import { FIRST_ADMIN, findRole } from '@colonnade/catalog';
import type { Login } from '@colonnade/coordinator';
import type { CommitLog } from '@colonnade/log';
import {
  ColonnadeError,
  type IncomingCall,
  makeVerifier,
  type query,
  type ScramServer,
  sameSecret,
  scramClient,
  scramServer,
  type Verifier,
} from '@colonnade/protocol';
import type { GrpcPort } from '../network/grpc-port.ts';
import type { ClusterSecret } from './cluster-secret.ts';
import { FailedLogins } from './failed-logins.ts';

const TOKEN_LIFETIME_MS = 12 * 3_600_000;

/** Tells who is calling: a user by SCRAM and then a token, which any coordinator accepts; a node by its credential. */
export class Logins {
  readonly #secret: ClusterSecret;
  readonly #log: CommitLog;
  readonly #port: GrpcPort;
  readonly #nodeAuthorization: string;
  readonly #failures = new FailedLogins();

  constructor(node: string, secret: ClusterSecret, log: CommitLog, port: GrpcPort) {
    this.#secret = secret;
    this.#log = log;
    this.#port = port;
    this.#nodeAuthorization = nodeAuthorization(secret, node);
  }

  async *logIn(next: () => Promise<string>, call: IncomingCall): AsyncGenerator<query.LoginStep> {
    const scram = scramServer(await next(), this.#port.certificateSeenBy(call));
    const challenge = await this.challenge(scram, call.peer(), call.signal);
    yield { scram: challenge.first, token: '' };
    const { login, final } = challenge.finish(await next());
    yield { scram: final, token: this.#secret.sign('login', login, TOKEN_LIFETIME_MS) };
  }

  /** Every password is checked here, whatever the protocol. `finish` throws unless the client is let in. */
  async challenge(
    scram: ScramServer,
    peer: string,
    signal: AbortSignal,
  ): Promise<{ first: string; finish(clientFinal: string): { login: Login; final: string } }> {
    const role = findRole(await this.#log.head(signal), scram.user);
    const own = role?.login ? role.verifier : undefined;
    // A second verifier is made for every user, so that the time taken tells nothing.
    const salt = own?.salt ?? this.#secret.decoySalt(scram.user);
    const directory = await makeVerifier(this.#secret.directoryPassword(), salt);
    const verifiers: [Verifier, ...Verifier[]] = [own ?? directory, ...(role?.id === FIRST_ADMIN ? [directory] : [])];
    const { first, finish } = scram.challenge(verifiers);
    return {
      first,
      finish: (clientFinal) => {
        const proven = this.#failures.attempt(peer, scram.user, () => {
          const final = finish(clientFinal);
          return role && own && final ? { login: { role: role.id, salt }, final } : undefined;
        });
        this.#port.connections.requireRoom(peer);
        return proven;
      },
    };
  }

  /** Gives nothing if the call has no Basic header. Its password goes through SCRAM, and so meets the same checks. */
  async logInBasic(call: IncomingCall): Promise<string | undefined> {
    const [scheme, encoded = ''] = authorizationOf(call).split(' ');
    if (scheme !== 'Basic') return undefined;
    const [user = '', ...password] = Buffer.from(encoded, 'base64').toString().split(':');
    const scram = scramClient(user, password.join(':'), this.#port.certificateSeenBy(call));
    let last: query.LoginStep | undefined;
    const next = async (): Promise<string> => (last ? (await scram.answer(last.scram)).final : scram.first);
    for await (last of this.logIn(next, call));
    return last?.token;
  }

  /** Who the headers of a call prove that its caller is. */
  identify(call: Pick<IncomingCall, 'metadata'>): 'node' | 'user' | undefined {
    if (sameSecret(authorizationOf(call), this.#nodeAuthorization)) return 'node';
    return this.#loginOf(call) && 'user';
  }

  requireUser(call: Pick<IncomingCall, 'metadata'>): Login {
    const login = this.#loginOf(call);
    if (login) return login;
    throw new ColonnadeError('28000', 'the call has no valid login');
  }

  requireNode(call: IncomingCall): void {
    if (sameSecret(authorizationOf(call), this.#nodeAuthorization)) return;
    throw new ColonnadeError('08004', 'the call was refused: it lacks the credential of this node and cluster');
  }

  #loginOf(call: Pick<IncomingCall, 'metadata'>): Login | undefined {
    const [scheme, token = ''] = authorizationOf(call).split(' ');
    return scheme === 'Bearer' ? this.#secret.verify<Login>('login', token) : undefined;
  }
}

export function nodeAuthorization(secret: ClusterSecret, target: string): string {
  return `Node ${secret.nodeCredential(target)}`;
}

function authorizationOf({ metadata }: Pick<IncomingCall, 'metadata'>): string {
  return String(metadata.get('authorization')[0] ?? '');
}
