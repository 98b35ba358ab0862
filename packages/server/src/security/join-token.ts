import { X509Certificate } from 'node:crypto';
import { ColonnadeError } from '@colonnade/protocol';
import type { Identity } from '../directory/node-directory.ts';
import { ClusterSecret } from './cluster-secret.ts';

const LIFETIME_MS = 3_600_000;
const PREFIX = 'join1';

export interface JoinToken {
  /** The keeper's. */
  readonly address: string;
  readonly caCertificate: string;
  /** What the keeper checks. */
  readonly pass: string;
}

export function makeJoinToken({ secret, caCertificate }: Identity, keeperAddress: string): string {
  const parts = [Buffer.from(keeperAddress), new X509Certificate(caCertificate).raw].map((part) =>
    part.toString('base64url'),
  );
  return [PREFIX, ...parts, new ClusterSecret(secret).sign('join', {}, LIFETIME_MS)].join('.');
}

export function readJoinToken(token: string): JoinToken {
  const [prefix, address = '', certificate = '', ...pass] = token.trim().split('.');
  if (prefix !== PREFIX || pass.length !== 2) throw malformed();
  try {
    const caCertificate = new X509Certificate(Buffer.from(certificate, 'base64url')).toString();
    return { address: Buffer.from(address, 'base64url').toString(), caCertificate, pass: pass.join('.') };
  } catch {
    throw malformed();
  }
}

function malformed(): ColonnadeError {
  return new ColonnadeError('22023', 'this is not a whole join token', { hint: 'Get one with: colonnade token' });
}
