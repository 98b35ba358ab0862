import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import {
  createSecureContext,
  createServer,
  type SecureContext,
  type Server,
  type TLSSocket,
  type TlsOptions,
} from 'node:tls';
import { ColonnadeError, OWN_SERVER_NAME } from '@colonnade/protocol';
import type { NodeDirectory } from '../directory/node-directory.ts';
import { issueCertificate, signatureHash } from './certificates.ts';

export interface Certificate {
  readonly pair: { readonly cert: string; readonly key: string };
  readonly context: SecureContext;
  readonly der: Buffer;
  /** What a login binds to it by (RFC 5929). A signature that uses no hash, as Ed25519's, allows no binding. */
  readonly hash: string | undefined;
  readonly expires: Date;
}

interface Shown {
  readonly issued: Certificate;
  readonly forClients: Certificate;
}

/**
 * Nodes and the SDK ask by name for the certificate that the cluster's CA has signed. Every other client is shown the
 * operator's own, if there is one. A renewal applies to new connections, and leaves open ones as they are.
 */
export class NodeCertificates {
  readonly #directory: NodeDirectory;
  readonly #advertise: string;
  readonly #servers: Server[] = [];
  #current: Shown;

  private constructor(directory: NodeDirectory, advertise: string, current: Shown) {
    this.#directory = directory;
    this.#advertise = advertise;
    this.#current = current;
  }

  static async open(directory: NodeDirectory, advertise: string): Promise<NodeCertificates> {
    return new NodeCertificates(directory, advertise, await load(directory, advertise));
  }

  get forClients(): Certificate {
    return this.#current.forClients;
  }

  get forNodes(): Certificate {
    return this.#current.issued;
  }

  /** If it throws, nothing has changed. */
  async renew(): Promise<void> {
    this.#show(await load(this.#directory, this.#advertise));
  }

  /** For a new CA. The operator's own certificate stays as it is, whatever has become of its files. */
  async reissue(): Promise<void> {
    const issued = await issue(this.#directory, this.#advertise);
    const { issued: old, forClients } = this.#current;
    this.#show({ issued, forClients: forClients === old ? issued : forClients });
  }

  /** Gives a function that starts TLS on a connection, and hands it to `serve` once the handshake is done. */
  acceptor(protocol: 'h2' | 'http/1.1', serve: (secure: TLSSocket) => void): (socket: Socket) => void {
    const SNICallback: TlsOptions['SNICallback'] = (name, choose) =>
      choose(null, name === OWN_SERVER_NAME ? this.#current.issued.context : undefined);
    const server = createServer({ ...this.forClients.pair, ALPNProtocols: [protocol], SNICallback }, serve);
    this.#servers.push(server);
    return (socket) => server.emit('connection', socket);
  }

  #show(shown: Shown): void {
    this.#current = shown;
    for (const server of this.#servers) server.setSecureContext(shown.forClients.pair);
  }
}

async function load(directory: NodeDirectory, advertise: string): Promise<Shown> {
  const issued = await issue(directory, advertise);
  return { issued, forClients: ownCertificate(directory) ?? issued };
}

async function issue(directory: NodeDirectory, advertise: string): Promise<Certificate> {
  const { identity } = directory;
  const hosts = [advertise, ...directory.settings().tls_names, OWN_SERVER_NAME, 'localhost', '127.0.0.1'];
  return certificateOf(await issueCertificate(identity, identity.name, hosts));
}

/** The certificate that the settings name, if they name one. */
export function ownCertificate(directory: NodeDirectory): Certificate | undefined {
  const { tls_certificate, tls_key } = directory.settings();
  if (!tls_certificate) return undefined;
  const read = (path: string): string => readFileSync(resolve(directory.path, path), 'utf8');
  try {
    return certificateOf({ cert: read(tls_certificate), key: read(tls_key) });
  } catch (cause) {
    throw new ColonnadeError('F0000', `cannot use the certificate ${tls_certificate}: ${(cause as Error).message}`, {
      hint: 'tls_certificate is a PEM file with the chain, leaf first, and tls_key one with its key, not encrypted.',
    });
  }
}

function certificateOf(pair: Certificate['pair']): Certificate {
  const leaf = new X509Certificate(pair.cert);
  // OpenSSL would take a key of another type without a word, and fail every handshake.
  if (!leaf.checkPrivateKey(createPrivateKey(pair.key))) throw new Error('the key does not belong to it');
  const signedWith = signatureHash(leaf.raw);
  return {
    pair,
    context: createSecureContext(pair),
    der: leaf.raw,
    hash: signedWith === 'SHA-1' ? 'SHA-256' : signedWith,
    expires: new Date(leaf.validTo),
  };
}
