// The client trusts no CA. It takes whatever certificate a server shows, talks only to the holder of that one, and
// binds the SCRAM login to it: the login then succeeds only if that holder also knows the user's verifier.
import type { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP } from 'node:net';
import { connect, createSecureContext, type SecureContextOptions, type TLSSocket } from 'node:tls';
import { type Address, CONNECT_TIMEOUT_MS, ColonnadeError, formatAddress, OWN_SERVER_NAME } from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';

/** A machine that is there answers at once, however busy its programs are. This allows for one lost packet. */
const MACHINE_MS = 1500;

export async function connectToAnyone(address: Address, signal: AbortSignal, isPatient: boolean): Promise<TLSSocket> {
  const socket = connect({ ...address, servername: OWN_SERVER_NAME, ALPNProtocols: ['h2'], rejectUnauthorized: false });
  const timer = setTimeout(
    () => socket.destroy(new Error(`timed out after ${CONNECT_TIMEOUT_MS / 1000} s`)),
    CONNECT_TIMEOUT_MS,
  );
  // The answer may have come while this program was busy, so it gets one more turn.
  const giveUp = (): unknown =>
    setImmediate(() => socket.connecting && socket.destroy(new Error('its machine does not answer')));
  let hurry: NodeJS.Timeout | undefined;
  const startHurry = (): void => {
    if (!isPatient) hurry ??= setTimeout(giveUp, MACHINE_MS);
  };
  if (isIP(address.host)) startHurry();
  else socket.once('lookup', startHurry);
  try {
    await once(socket, 'secureConnect', { signal });
    return socket.setNoDelay().on('error', () => socket.destroy());
  } catch (error) {
    socket.destroy();
    signal.throwIfAborted();
    throw new ColonnadeError('08001', `cannot reach the server at ${formatAddress(address)}: ${reasonOf(error)}`, {
      hint: 'A node accepts other machines only if its listenaddr is not a loopback address.',
    });
  } finally {
    clearTimeout(timer);
    clearTimeout(hurry);
  }
}

function reasonOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ECONNREFUSED') return 'it is not accepting connections';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'its name cannot be resolved';
  if (code === 'ECONNRESET' || code?.startsWith('ERR_SSL')) return 'it does not answer in TLS';
  return code ?? message;
}

/**
 * Credentials for the server at the other end of `first`. That connection is the one that gRPC gets, since a load
 * balancer might give a second to another server.
 */
export function pinnedTo(first: TLSSocket, certificate: X509Certificate): ChannelCredentials {
  // Node checks identity only once the chain verifies, so the certificate is made its own root.
  const trust = { ca: certificate.toString(), allowPartialTrustChain: true };
  const credentials = ChannelCredentials.createFromSecureContext(createSecureContext(trust as SecureContextOptions), {
    checkServerIdentity: (_host, shown) =>
      shown.raw.equals(certificate.raw) ? undefined : new Error('the certificate has changed'),
  });
  const makeConnector = credentials._createSecureConnector.bind(credentials);
  let unused = true;
  credentials._createSecureConnector = (...given) => {
    const connector = makeConnector(...given);
    const connectAgain = connector.connect.bind(connector);
    connector.connect = async (socket) => {
      if (!unused) return connectAgain(socket);
      unused = false;
      socket.destroy();
      return { socket: first, secure: true };
    };
    return connector;
  };
  return credentials;
}
