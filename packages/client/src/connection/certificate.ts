// The client trusts no CA. It takes whatever certificate a server shows, talks only to the holder of that one, and
// binds the SCRAM login to it: the login then succeeds only if that holder also knows the user's verifier.
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { connect, createSecureContext, type SecureContextOptions } from 'node:tls';
import { type Address, CONNECT_TIMEOUT_MS, ColonnadeError, formatAddress } from '@colonnade/protocol';
import { ChannelCredentials } from '@grpc/grpc-js';

/** The server's certificate, as DER. */
export async function fetchCertificate(address: Address, signal: AbortSignal): Promise<Buffer> {
  const socket = connect({ ...address, servername: 'colonnade', ALPNProtocols: ['h2'], rejectUnauthorized: false });
  const timer = setTimeout(
    () => socket.destroy(new Error(`timed out after ${CONNECT_TIMEOUT_MS / 1000} s`)),
    CONNECT_TIMEOUT_MS,
  );
  try {
    await once(socket, 'secureConnect', { signal });
    return socket.getPeerCertificate().raw;
  } catch (error) {
    signal.throwIfAborted();
    throw new ColonnadeError('08001', `cannot reach the server at ${formatAddress(address)}: ${reasonOf(error)}`, {
      hint: 'A node accepts other machines only if its listenaddr is not a loopback address.',
    });
  } finally {
    clearTimeout(timer);
    socket.destroy();
  }
}

function reasonOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ECONNREFUSED') return 'it is not accepting connections';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'its name cannot be resolved';
  if (code === 'ECONNRESET' || code?.startsWith('ERR_SSL')) return 'it does not answer in TLS';
  return code ?? message;
}

export function pinnedTo(certificate: Buffer): ChannelCredentials {
  // Node checks identity only once the chain verifies, so the certificate is made its own root.
  const trust = { ca: new X509Certificate(certificate).toString(), allowPartialTrustChain: true };
  return ChannelCredentials.createFromSecureContext(createSecureContext(trust as SecureContextOptions), {
    checkServerIdentity: (_host, shown) =>
      shown.raw.equals(certificate) ? undefined : new Error('the certificate has changed'),
  });
}
