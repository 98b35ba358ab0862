// SCRAM-SHA-256 (RFC 5802, RFC 7677), bound to the server's certificate over TLS (RFC 5929).
import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { ColonnadeError } from './error.ts';
import { MAX_PASSWORD_FORMS } from './password-forms.ts';
import { deriveKeys, hmac, sha256, soundIterations, type Verifier } from './verifiers.ts';

export { makeVerifier, stampOf, type Verifier, verifierFor } from './verifiers.ts';

const xor = (a: Uint8Array, b: Uint8Array): Buffer => Buffer.from(a.map((byte, index) => byte ^ (b[index] ?? 0)));
const decode = (base64: string): Buffer => Buffer.from(base64, 'base64');
const newNonce = (): string => randomBytes(18).toString('base64');
const malformed = (): ColonnadeError => new ColonnadeError('08P01', 'malformed SCRAM message');

export function sameSecret(a: Uint8Array | string, b: Uint8Array | string): boolean {
  return timingSafeEqual(sha256(Buffer.from(a)), sha256(Buffer.from(b)));
}

function attribute(message: string, name: string): string {
  const part = message.split(',').find((item) => item.startsWith(`${name}=`));
  if (part === undefined) throw malformed();
  return part.slice(name.length + 1);
}

/** Our own client sends one for each form of the password, since it cannot know which the server has. */
export function proofsIn(clientFinal: string): Buffer[] {
  const proofs = clientFinal.split(',').filter((item) => item.startsWith('p='));
  if (proofs.length === 0 || proofs.length > MAX_PASSWORD_FORMS) throw malformed();
  return proofs.map((proof) => decode(proof.slice(2)));
}

/** The GS2 header, and the `c=` attribute that goes with it. `certificate` is the server's, as DER. */
function binding(
  certificate: Uint8Array | undefined,
  unbound = 'n,,',
  hash = 'SHA-256',
): { header: string; attribute: string } {
  const header = certificate ? 'p=tls-server-end-point,,' : unbound;
  const endPoint = certificate ? createHash(hash).update(certificate).digest() : Buffer.alloc(0);
  const bound = Buffer.concat([Buffer.from(header), endPoint]);
  return { header, attribute: bound.toString('base64') };
}

export interface ScramClient {
  readonly first: string;
  /** `verify` throws unless the server's last message proves that it knows the verifier. */
  answer(serverFirst: string): Promise<{ final: string; verify(serverFinal: string): void }>;
}

export function scramClient(user: string, password: string, certificate?: Uint8Array, nonce = newNonce()): ScramClient {
  const channel = binding(certificate);
  const bare = `n=${user.replaceAll('=', '=3D').replaceAll(',', '=2C')},r=${nonce}`;
  return {
    first: channel.header + bare,
    async answer(serverFirst) {
      const fullNonce = attribute(serverFirst, 'r');
      const iterations = Number(attribute(serverFirst, 'i'));
      if (!soundIterations(iterations) || !fullNonce.startsWith(nonce)) throw malformed();
      const keys = await deriveKeys(password, { salt: attribute(serverFirst, 's'), iterations });
      const unproven = `c=${channel.attribute},r=${fullNonce}`;
      const exchange = `${bare},${serverFirst},${unproven}`;
      const proofs = keys.map(({ clientKey }) => xor(clientKey, hmac(sha256(clientKey), exchange)));
      return {
        final: [unproven, ...proofs.map((proof) => `p=${proof.toString('base64')}`)].join(),
        verify(serverFinal) {
          const signature = decode(attribute(serverFinal, 'v'));
          if (keys.some(({ serverKey }) => sameSecret(signature, hmac(serverKey, exchange)))) return;
          throw new ColonnadeError('28000', 'the server could not prove that it knows this login');
        },
      };
    },
  };
}

export interface ScramServer {
  readonly user: string;
  /** The verifiers share one salt. `finish` gives the last message if the client's proof fits one of them. */
  challenge(verifiers: readonly [Verifier, ...Verifier[]]): {
    first: string;
    finish(clientFinal: string): string | undefined;
  };
}

/** Whether the client says that it would have bound to the certificate, had the server offered that. */
export function wouldBind(clientFirst: string): boolean {
  return clientFirst.startsWith('y,,');
}

/** Given a `certificate`, the client must bind to it, by the `hash` of its signature. */
export function scramServer(
  clientFirst: string,
  certificate?: Uint8Array,
  nonce = newNonce(),
  hash?: string,
): ScramServer {
  const channel = binding(certificate, wouldBind(clientFirst) ? 'y,,' : 'n,,', hash);
  if (!clientFirst.startsWith(channel.header)) {
    throw new ColonnadeError('28000', 'the SCRAM channel binding does not match the connection');
  }
  const bare = clientFirst.slice(channel.header.length);
  const fullNonce = attribute(bare, 'r') + nonce;
  return {
    user: attribute(bare, 'n').replaceAll('=2C', ',').replaceAll('=3D', '='),
    challenge(verifiers) {
      const first = `r=${fullNonce},s=${verifiers[0].salt},i=${verifiers[0].iterations}`;
      // Built from what the server saw, so a proof made for another certificate or nonce fits no verifier.
      const exchange = `${bare},${first},c=${channel.attribute},r=${fullNonce}`;
      return {
        first,
        finish(clientFinal) {
          const proofs = proofsIn(clientFinal);
          const match = verifiers
            .flatMap((verifier) => [verifier, ...(verifier.others ?? [])])
            .find(({ storedKey }) => {
              const signature = hmac(decode(storedKey), exchange);
              return proofs.some((proof) => sameSecret(sha256(xor(proof, signature)), decode(storedKey)));
            });
          return match && `v=${hmac(decode(match.serverKey), exchange).toString('base64')}`;
        },
      };
    },
  };
}
