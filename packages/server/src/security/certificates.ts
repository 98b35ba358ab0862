import 'reflect-metadata';
import { createPrivateKey, KeyObject, webcrypto } from 'node:crypto';
import { isIP } from 'node:net';
import * as x509 from '@peculiar/x509';

const KEY_ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256' };
const SIGNING_ALGORITHM = { name: 'ECDSA', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

export interface Authority {
  readonly caCertificate: string;
  readonly caKey: string;
}

const newKeys = (): Promise<webcrypto.CryptoKeyPair> =>
  webcrypto.subtle.generateKey(KEY_ALGORITHM, true, ['sign', 'verify']);
const pemOf = (key: webcrypto.CryptoKey): string =>
  KeyObject.from(key).export({ type: 'pkcs8', format: 'pem' }).toString();

/** From yesterday, for machines whose clocks differ. */
function validity(years: number): { notBefore: Date; notAfter: Date } {
  return { notBefore: new Date(Date.now() - DAY_MS), notAfter: new Date(Date.now() + years * 365 * DAY_MS) };
}

export async function makeAuthority(cluster: string): Promise<Authority> {
  const keys = await newKeys();
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: `CN=Colonnade ${cluster}`,
    ...validity(50),
    signingAlgorithm: SIGNING_ALGORITHM,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, 0, true),
      new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
      await x509.SubjectKeyIdentifierExtension.create(keys.publicKey),
    ],
  });
  return { caCertificate: certificate.toString('pem'), caKey: pemOf(keys.privateKey) };
}

/** A node makes itself a certificate at each start, so it always fits the node's settings. */
export async function issueCertificate(
  authority: Authority,
  node: string,
  hosts: readonly string[],
  { alsoClient = false } = {},
): Promise<{ cert: string; key: string }> {
  const issuer = new x509.X509Certificate(authority.caCertificate);
  const caKey = createPrivateKey(authority.caKey).export({ type: 'pkcs8', format: 'der' });
  const keys = await newKeys();
  const names = [...new Set(hosts)].map((value) => ({ type: isIP(value) ? ('ip' as const) : ('dns' as const), value }));
  const certificate = await x509.X509CertificateGenerator.create({
    subject: `CN=${node}`,
    issuer: issuer.subject,
    ...validity(10),
    signingAlgorithm: SIGNING_ALGORITHM,
    publicKey: keys.publicKey,
    signingKey: await webcrypto.subtle.importKey('pkcs8', caKey, KEY_ALGORITHM, false, ['sign']),
    extensions: [
      new x509.SubjectAlternativeNameExtension(names),
      new x509.ExtendedKeyUsageExtension([
        x509.ExtendedKeyUsage.serverAuth,
        ...(alsoClient ? [x509.ExtendedKeyUsage.clientAuth] : []),
      ]),
      await x509.AuthorityKeyIdentifierExtension.create(issuer.publicKey),
    ],
  });
  return { cert: certificate.toString('pem'), key: pemOf(keys.privateKey) };
}

export function signatureHash(der: Uint8Array): string | undefined {
  return new x509.X509Certificate(Buffer.from(der)).signatureAlgorithm.hash?.name;
}
